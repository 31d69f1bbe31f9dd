//! The bot's moves and its hints, from a thread of its own, so that no command waits for it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::driver::{Control, Driver, Outcome};
use super::pace::{Speed, Tally};
use super::worker::{Report, Task, Worker};
use crate::bot::play::StopRule;
use crate::bot::{KINDS, Method, Player};
use crate::session::Session;
use crate::session::coach::Advice;
use crate::{BotSpec, Effort, Size};

/// How often an unthrottled bot shows its board.
const REPORT_INTERVAL: Duration = Duration::from_millis(40);
/// A bot that the player only steps past in the list is never loaded.
const SETTLING_TIME: Duration = Duration::from_millis(300);
/// A hint that comes this soon is in the same frame as the move before it, so that it does not flicker.
const HINT_WAIT: Duration = Duration::from_millis(10);

/// Called from another thread when there is news, so that the front end lets the controller work.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Debug)]
pub enum Hint {
    Wanted,
    Asked,
    Given(Box<Advice>),
}

pub struct Pilot {
    driver: Driver,
    /// The bots that the key goes through, the present one first.
    roster: VecDeque<Player>,
    effort: Option<Effort>,
    hint: Option<Hint>,
    /// Whether each position gets a hint.
    keeps_hints: bool,
    /// Whether a hint keeps its best move as it narrows. The player may have made that move elsewhere already.
    pub holds_best: bool,
    worker: Option<Worker>,
    wake: Wake,
    ready: bool,
    /// When to start a new bot, or to ask a running one for its board.
    next_call: Instant,
}

impl Pilot {
    pub fn new(spec: BotSpec, size: Size, speed: Speed, rule: StopRule, wake: Wake) -> Self {
        let name = spec.to_string();
        let others = KINDS.iter().filter(|kind| (kind.plays)(size) && kind.name != name);
        let specs = std::iter::once(spec).chain(others.map(|kind| kind.spec()));
        Self {
            roster: specs.map(|spec| Player::new(spec, size)).collect(),
            driver: Driver::new(name, speed, rule),
            effort: None,
            hint: None,
            keeps_hints: false,
            holds_best: false,
            worker: None,
            wake,
            ready: false,
            next_call: Instant::now(),
        }
    }

    pub fn player(&self) -> &Player {
        &self.roster[0]
    }

    pub fn spec(&self) -> &BotSpec {
        &self.player().spec
    }

    pub fn control(&self) -> Control {
        self.driver.control()
    }

    pub fn speed(&self) -> Speed {
        self.driver.speed()
    }

    pub fn effort(&self) -> Option<Effort> {
        self.effort
    }

    pub fn rate(&self) -> Option<f64> {
        self.driver.rate()
    }

    /// What this bot has played of this game.
    pub fn total(&self) -> Tally {
        self.driver.total()
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    pub fn is_ready(&self) -> bool {
        self.ready
    }

    pub fn has_failed(&self) -> bool {
        self.driver.failed
    }

    pub fn set_control(&mut self, control: Control) {
        if control == Control::Player || (control == Control::Bot && self.hint.is_some()) {
            self.forget();
        }
        self.driver.set_control(control);
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.driver.set_speed(speed);
    }

    /// Pauses the bot after one more move.
    pub fn step(&mut self) {
        if self.hint.is_some() {
            self.forget();
        }
        self.driver.step();
    }

    pub fn ask_for_hint(&mut self) {
        self.interrupt();
        (self.hint, self.driver.failed) = (Some(Hint::Wanted), false);
    }

    pub fn keeps_hints(&self) -> bool {
        self.keeps_hints
    }

    pub fn keep_hints(&mut self, keep: bool) {
        self.keeps_hints = keep;
        if !keep && self.hint.is_some() {
            self.forget();
        }
    }

    /// The same bot, for a board of another size.
    pub fn change_board(&mut self, size: Size) {
        self.dismiss(Duration::ZERO);
        *self = Self::new(self.spec().clone(), size, self.speed(), self.driver.rule, self.wake.clone());
    }

    /// The player has changed the board: the bot pauses, and what it had in mind is void.
    pub fn interrupt(&mut self) {
        self.forget();
        self.driver.interrupt();
    }

    pub fn begin_game(&mut self) {
        self.forget();
        self.driver.begin_game();
    }

    pub fn next_bot(&mut self, now: Instant) {
        let hint = self.hint.as_ref().map(|_| Hint::Wanted);
        self.begin_game();
        self.dismiss(Duration::ZERO);
        self.roster.rotate_left(1);
        self.driver.bot = self.spec().to_string();
        (self.hint, self.effort, self.ready, self.driver.failed) = (hint, None, false, false);
        self.next_call = now + SETTLING_TIME;
    }

    /// Loads a preset that is quick to load, so that the first hint need not wait for it.
    pub fn warm_up(&mut self, session: &Session) {
        let (player, is_stock) = (self.player(), self.spec().settings().next().is_none());
        if self.worker.is_none() && is_stock && player.is_preset() && player.kind.method != Method::Perfect {
            // A thread that cannot start is reported when it is needed.
            self.worker = Worker::start(self.spec().clone(), self.wake.clone()).ok();
            self.worker.iter().for_each(|worker| worker.ask(session.game(), Task::Prepare));
        }
    }

    pub fn dismiss(&mut self, patience: Duration) {
        if let Some(worker) = self.worker.take() {
            worker.dismiss(patience);
        }
    }

    fn forget(&mut self) {
        let is_narrowing = matches!(&self.hint, Some(Hint::Given(advice)) if !advice.is_settled);
        if self.driver.is_waiting() || is_narrowing || matches!(self.hint, Some(Hint::Asked)) {
            self.worker.iter().for_each(Worker::cancel);
        }
        self.driver.forget();
        self.hint = None;
    }

    /// When [`work`](Self::work) must run again, even if nothing happens before.
    pub fn due(&self, session: &Session) -> Option<Instant> {
        let (moves, hint) = (self.driver.wants_moves(session), matches!(self.hint, Some(Hint::Wanted)));
        let call = if hint && self.worker.is_some() {
            Some(Instant::now())
        } else {
            let calls = (self.worker.is_none() && (moves || hint)) || (moves && self.driver.is_racing());
            calls.then_some(self.next_call)
        };
        call.into_iter().chain(self.driver.due(session)).min()
    }

    /// Takes what the bot has found, makes the moves that are due, and sets the bot thinking again.
    pub fn work(&mut self, session: &mut Session, now: Instant) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.driver.keep_time(self.ready, session, now);
        while let Some(report) = self.worker.as_ref().and_then(|worker| worker.report(Duration::ZERO)) {
            outcomes.extend(self.receive(report, session));
        }
        outcomes.extend(self.driver.show_moves(session, now));
        if self.driver.stop_at_limit(session) {
            self.worker.iter().for_each(Worker::cancel);
            self.hint = None;
            outcomes.push(Outcome::AtLimit);
        }
        let is_idle = self.driver.is_idle() && !self.driver.failed;
        if self.keeps_hints && self.hint.is_none() && is_idle && !session.is_finished() {
            self.ask_for_hint();
        }
        let asks_now = self.ready && matches!(self.hint, Some(Hint::Wanted));
        if let Err(error) = self.set_thinking(session, now) {
            outcomes.push(self.fail(Outcome::Failed(format!("cannot start a thread: {error}"))));
        }
        if let Some(report) =
            self.worker.as_ref().filter(|_| asks_now).and_then(|worker| worker.report(HINT_WAIT))
        {
            outcomes.extend(self.receive(report, session));
        }
        self.driver.keep_time(self.ready, session, now);
        outcomes
    }

    fn receive(&mut self, report: Report, session: &mut Session) -> Option<Outcome> {
        match report {
            Report::Ready => self.ready = true,
            Report::Refused(error) => return Some(self.fail(Outcome::Refused(error))),
            Report::Failed(error) => return Some(self.fail(Outcome::Failed(error.to_string()))),
            Report::Advice(advice) => {
                self.hint = Some(Hint::Given(advice));
                session.mark_aided();
            }
            Report::Moves { moves, effort, last } => {
                self.effort = effort;
                return self.driver.accept(moves, last, session);
            }
        }
        None
    }

    fn fail(&mut self, outcome: Outcome) -> Outcome {
        self.forget();
        self.driver.failed = true;
        outcome
    }

    fn set_thinking(&mut self, session: &Session, now: Instant) -> std::io::Result<()> {
        let analyze = matches!(self.hint, Some(Hint::Wanted));
        if self.worker.is_none() && (self.driver.wants_moves(session) || analyze) && self.next_call <= now {
            self.worker = Some(Worker::start(self.spec().clone(), self.wake.clone())?);
        }
        let Some(worker) = &self.worker else { return Ok(()) };
        worker.run_on(self.driver.is_racing());
        if self.next_call <= now {
            worker.want_report();
            self.next_call = now + REPORT_INTERVAL;
        }
        if analyze {
            worker.ask(session.game(), Task::Advise { holds_best: self.holds_best });
            self.hint = Some(Hint::Asked);
        } else if let Some(rule) = self.driver.order(session) {
            worker.ask(session.game(), Task::Play(rule));
        }
        Ok(())
    }
}
