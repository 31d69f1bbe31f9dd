//! Who is at the keys, and the bot's moves on their way to the board. It thinks on a thread of its own, so that no
//! command waits for it.

mod errand;
mod pace;
mod worker;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::bot::play::StopRule;
use crate::bot::{KINDS, Player};
use crate::formats::replay::History;
use crate::session::coach::Advice;
use crate::{BotSpec, Direction, Effort, Grid, Size, Spawn, SpecError, Turn};

pub use self::errand::Errand;
pub use self::pace::{Clock, Speed};
use self::pace::{Meter, Tally};
use self::worker::{Report, Task, Worker};
use crate::session::Session;

/// How often an unthrottled bot shows its board.
const REPORT_INTERVAL: Duration = Duration::from_millis(40);
/// A bot that the player only steps past in the list is never loaded.
const SETTLING_TIME: Duration = Duration::from_millis(300);
/// A hint that comes this soon is in the same frame as the move before it, so that it does not flicker.
const HINT_WAIT: Duration = Duration::from_millis(10);

/// Called from another thread when there is news, so that the front end lets the controller work.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Player,
    Bot,
    Paused,
}

#[derive(Debug)]
pub enum Hint {
    Wanted,
    Asked,
    Given(Box<Advice>),
}

/// What came of a round of the bot's work.
#[derive(Debug)]
pub enum Outcome {
    /// One move, with the board before it.
    Moved(Grid, Turn),
    /// Too many moves to show one by one.
    Raced,
    AtLimit,
    Refused(SpecError),
    Failed(String),
}

pub struct Pilot {
    /// The bots that the key goes through, the present one first.
    roster: VecDeque<Player>,
    name: String,
    rule: StopRule,
    control: Control,
    clock: Clock,
    meter: Meter,
    effort: Option<Effort>,
    hint: Option<Hint>,
    /// Whether each position gets a hint.
    keeps_hints: bool,
    worker: Option<Worker>,
    wake: Wake,
    ready: bool,
    failed: bool,
    /// Whether the worker has been asked for moves, and has not sent the last of them.
    playing: bool,
    /// Moves that are made but not yet shown. A pause keeps them, so that it cannot change the game.
    ahead: VecDeque<(Direction, Spawn)>,
    steps: u32,
    /// When to start a new bot, or to ask a running one for its board.
    next_call: Instant,
}

impl Pilot {
    pub fn new(spec: BotSpec, size: Size, speed: Speed, rule: StopRule, wake: Wake) -> Self {
        let (name, now) = (spec.to_string(), Instant::now());
        let others = KINDS.iter().filter(|kind| (kind.plays)(size) && kind.name != name);
        let specs = std::iter::once(spec).chain(others.map(|kind| kind.spec()));
        Self {
            roster: specs.map(|spec| Player::new(spec, size)).collect(),
            name,
            rule,
            control: Control::Player,
            clock: Clock::new(speed, now),
            meter: Meter::default(),
            effort: None,
            hint: None,
            keeps_hints: false,
            worker: None,
            wake,
            ready: false,
            failed: false,
            playing: false,
            ahead: VecDeque::new(),
            steps: 0,
            next_call: now,
        }
    }

    pub fn player(&self) -> &Player {
        &self.roster[0]
    }

    pub fn spec(&self) -> &BotSpec {
        &self.player().spec
    }

    pub fn control(&self) -> Control {
        self.control
    }

    pub fn speed(&self) -> Speed {
        self.clock.speed
    }

    pub fn effort(&self) -> Option<Effort> {
        self.effort
    }

    pub fn rate(&self) -> Option<f64> {
        self.meter.rate()
    }

    /// What this bot has played of this game.
    pub fn total(&self) -> Tally {
        self.meter.total
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    pub fn is_ready(&self) -> bool {
        self.ready
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    pub fn set_control(&mut self, control: Control) {
        if control == Control::Player || (control == Control::Bot && self.hint.is_some()) {
            self.forget();
        }
        (self.control, self.failed, self.steps) = (control, false, 0);
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.clock.speed = speed;
    }

    /// Pauses the bot after one more move.
    pub fn step(&mut self) {
        if self.hint.is_some() {
            self.forget();
        }
        (self.control, self.failed, self.steps) = (Control::Paused, false, self.steps + 1);
    }

    pub fn ask_for_hint(&mut self) {
        self.interrupt();
        (self.hint, self.failed) = (Some(Hint::Wanted), false);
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
        *self = Self::new(self.spec().clone(), size, self.speed(), self.rule, self.wake.clone());
    }

    /// The player has changed the board: the bot pauses, and what it had in mind is void.
    pub fn interrupt(&mut self) {
        self.forget();
        if self.control == Control::Bot {
            self.control = Control::Paused;
        }
    }

    pub fn begin_game(&mut self) {
        self.forget();
        self.meter = Meter::default();
    }

    pub fn next_bot(&mut self, now: Instant) {
        let hint = self.hint.as_ref().map(|_| Hint::Wanted);
        self.begin_game();
        self.dismiss(Duration::ZERO);
        self.roster.rotate_left(1);
        self.name = self.spec().to_string();
        (self.hint, self.effort, self.ready, self.failed) = (hint, None, false, false);
        self.next_call = now + SETTLING_TIME;
    }

    pub fn dismiss(&mut self, patience: Duration) {
        if let Some(worker) = self.worker.take() {
            worker.dismiss(patience);
        }
    }

    fn forget(&mut self) {
        if self.playing || matches!(self.hint, Some(Hint::Asked)) {
            self.worker.iter().for_each(Worker::cancel);
        }
        self.ahead.clear();
        (self.hint, self.playing, self.steps) = (None, false, 0);
    }

    fn is_racing(&self) -> bool {
        self.control == Control::Bot && self.clock.speed == Speed::Unthrottled
    }

    fn wants_moves(&self, session: &Session) -> bool {
        (self.control == Control::Bot || self.steps > 0) && !self.failed && !session.is_finished()
    }

    /// When [`work`](Self::work) must run again, even if nothing happens before.
    pub fn due(&self, session: &Session) -> Option<Instant> {
        let (moves, hint) = (self.wants_moves(session), matches!(self.hint, Some(Hint::Wanted)));
        let next = if hint && self.worker.is_some() {
            Some(Instant::now())
        } else if (self.worker.is_none() && (moves || hint)) || (moves && self.is_racing()) {
            Some(self.next_call)
        } else {
            (moves && !self.ahead.is_empty()).then(|| self.clock.due())
        };
        next.into_iter().chain(self.rule.time_limit.and_then(|limit| self.meter.reaches(limit))).min()
    }

    /// Takes what the bot has found, makes the moves that are due, and sets the bot thinking again.
    pub fn work(&mut self, session: &mut Session, now: Instant) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        self.meter.run(self.ready && self.control == Control::Bot && self.wants_moves(session), now);
        while let Some(report) = self.worker.as_ref().and_then(|worker| worker.report(Duration::ZERO)) {
            outcomes.extend(self.receive(report, session));
        }
        outcomes.extend(self.show_moves(session, now));
        let rule = session.within_memory(self.rule);
        let out_of_time = rule.time_limit.is_some_and(|limit| self.meter.total.time >= limit);
        if self.wants_moves(session) && (out_of_time || rule.ending(session.game()).is_some()) {
            self.interrupt();
            // The limit has done its job, and the player may let the bot go on.
            self.rule = StopRule::default();
            outcomes.push(Outcome::AtLimit);
        }
        let is_idle = self.control != Control::Bot && self.steps == 0 && !self.failed;
        if self.keeps_hints && self.hint.is_none() && is_idle && !session.is_finished() {
            self.ask_for_hint();
        }
        let asks_now = self.ready && matches!(self.hint, Some(Hint::Wanted));
        if let Err(error) = self.set_thinking(session, rule, now) {
            outcomes.push(self.fail(Outcome::Failed(format!("cannot start a thread: {error}"))));
        }
        if let Some(report) =
            self.worker.as_ref().filter(|_| asks_now).and_then(|worker| worker.report(HINT_WAIT))
        {
            outcomes.extend(self.receive(report, session));
        }
        self.meter.run(self.ready && self.control == Control::Bot && self.wants_moves(session), now);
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
                (self.effort, self.playing) = (effort, !last);
                return self.accept(moves, session);
            }
        }
        None
    }

    fn accept(&mut self, moves: History, session: &mut Session) -> Option<Outcome> {
        if self.is_racing() && self.ahead.is_empty() && !moves.is_empty() {
            self.meter.count(moves.len() as u64);
            session.follow_all(&self.name, moves);
            return Some(Outcome::Raced);
        }
        self.ahead.extend((0..).map_while(|place| moves.turn(place)));
        None
    }

    fn fail(&mut self, outcome: Outcome) -> Outcome {
        self.forget();
        self.failed = true;
        outcome
    }

    fn show_moves(&mut self, session: &mut Session, now: Instant) -> Option<Outcome> {
        let mut shown = None;
        while let Some(&(direction, spawn)) = self.ahead.front() {
            if self.steps > 0 {
                self.steps -= 1;
            } else if self.control == Control::Bot && self.clock.tick(now) {
                self.meter.count(1);
            } else {
                break;
            }
            self.ahead.pop_front();
            let before = session.game().grid().clone();
            shown =
                session.follow(&self.name, direction, Some(spawn)).map(|turn| Outcome::Moved(before, turn));
        }
        shown
    }

    fn set_thinking(&mut self, session: &Session, rule: StopRule, now: Instant) -> std::io::Result<()> {
        let play = self.wants_moves(session) && !self.playing && self.ahead.is_empty();
        let analyze = matches!(self.hint, Some(Hint::Wanted));
        if self.worker.is_none() && (play || analyze) && self.next_call <= now {
            self.worker = Some(Worker::start(self.spec().clone(), self.wake.clone())?);
        }
        let Some(worker) = &self.worker else { return Ok(()) };
        worker.run_on(self.is_racing());
        if self.next_call <= now {
            worker.want_report();
            self.next_call = now + REPORT_INTERVAL;
        }
        if analyze {
            worker.ask(session.game(), Task::Advise);
            self.hint = Some(Hint::Asked);
        } else if play {
            // The time that counts is the meter's, which stands still in a pause.
            worker.ask(session.game(), Task::Play(StopRule { time_limit: None, ..rule }));
            self.playing = true;
        }
        Ok(())
    }
}
