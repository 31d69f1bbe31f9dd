//! Who is at the keys, and the bot's moves on their way to the board. It starts no thread: a front end takes its
//! [orders](Driver::order) to wherever the bot thinks, and brings the moves back.

use std::collections::VecDeque;

use web_time::Instant;

use super::pace::{Clock, Meter, Speed, Tally};
use crate::bot::play::StopRule;
use crate::formats::replay::History;
use crate::session::Session;
use crate::{Direction, Grid, Spawn, SpecError, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Player,
    Bot,
    Paused,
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

#[derive(Debug)]
pub struct Driver {
    /// The name that the bot's moves are credited to.
    pub bot: String,
    pub(super) rule: StopRule,
    control: Control,
    clock: Clock,
    meter: Meter,
    /// After a failure nothing is ordered, until the player asks again.
    pub(super) failed: bool,
    /// Whether moves have been ordered, and the last of them has not come.
    is_waiting: bool,
    /// Moves that are made but not yet shown. A pause keeps them, so that it cannot change the game.
    ahead: VecDeque<(Direction, Spawn)>,
    steps: u32,
}

impl Driver {
    pub fn new(bot: String, speed: Speed, rule: StopRule) -> Self {
        Self {
            bot,
            rule,
            control: Control::Player,
            clock: Clock::new(speed, Instant::now()),
            meter: Meter::default(),
            failed: false,
            is_waiting: false,
            ahead: VecDeque::new(),
            steps: 0,
        }
    }

    pub fn control(&self) -> Control {
        self.control
    }

    pub fn speed(&self) -> Speed {
        self.clock.speed
    }

    /// Moves a second, of late.
    pub fn rate(&self) -> Option<f64> {
        self.meter.rate()
    }

    /// What this bot has played of this game.
    pub fn total(&self) -> Tally {
        self.meter.total
    }

    /// Whether an order is still wanted. Once it is not, its moves must not be brought.
    pub fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    /// Whether the bot should play on without being asked, and send its moves in batches.
    pub fn is_racing(&self) -> bool {
        self.control == Control::Bot && self.clock.speed == Speed::Unthrottled
    }

    /// Whether the bot is to make no move for now.
    pub fn is_idle(&self) -> bool {
        self.control != Control::Bot && self.steps == 0
    }

    pub fn wants_moves(&self, session: &Session) -> bool {
        !self.is_idle() && !self.failed && !session.is_finished()
    }

    pub fn set_control(&mut self, control: Control) {
        if control == Control::Player {
            self.forget();
        }
        (self.control, self.failed, self.steps) = (control, false, 0);
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.clock.speed = speed;
    }

    /// Pauses the bot after one more move.
    pub fn step(&mut self) {
        (self.control, self.failed, self.steps) = (Control::Paused, false, self.steps + 1);
    }

    /// Drops the order, and the moves that are not yet shown.
    pub fn forget(&mut self) {
        self.ahead.clear();
        (self.is_waiting, self.steps) = (false, 0);
    }

    /// The player has changed the board: the bot pauses, and what it had in mind is void.
    pub fn interrupt(&mut self) {
        self.forget();
        if self.control == Control::Bot {
            self.control = Control::Paused;
        }
    }

    /// Another game, or another bot: its speed is measured afresh.
    pub fn begin_game(&mut self) {
        self.forget();
        self.meter = Meter::default();
    }

    /// If it is time to set the bot thinking about the session's game, how far it may play.
    pub fn order(&mut self, session: &Session) -> Option<StopRule> {
        (self.wants_moves(session) && !self.is_waiting && self.ahead.is_empty()).then(|| {
            self.is_waiting = true;
            // The time that counts is the meter's, which stands still in a pause.
            StopRule { time_limit: None, ..session.within_memory(self.rule) }
        })
    }

    /// Takes some moves of the order.
    pub fn accept(&mut self, moves: History, is_last: bool, session: &mut Session) -> Option<Outcome> {
        self.is_waiting = !is_last;
        if self.is_racing() && self.ahead.is_empty() && !moves.is_empty() {
            self.meter.count(moves.len() as u64);
            session.follow_all(&self.bot, moves);
            return Some(Outcome::Raced);
        }
        self.ahead.extend((0..).map_while(|place| moves.turn(place)));
        None
    }

    /// Makes the moves that are due, and tells of the last.
    pub fn show_moves(&mut self, session: &mut Session, now: Instant) -> Option<Outcome> {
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
                session.follow(&self.bot, direction, Some(spawn)).map(|turn| Outcome::Moved(before, turn));
        }
        shown
    }

    /// Pauses the bot if it has reached a limit, and says whether it has.
    pub fn stop_at_limit(&mut self, session: &Session) -> bool {
        let rule = session.within_memory(self.rule);
        let out_of_time = rule.time_limit.is_some_and(|limit| self.meter.total.time >= limit);
        let is_reached = self.wants_moves(session) && (out_of_time || rule.ending(session.game()).is_some());
        if is_reached {
            self.interrupt();
            // The limit has done its job, and the player may let the bot go on.
            self.rule = StopRule::default();
        }
        is_reached
    }

    /// Counts the time toward the bot's speed, while it plays. One that is still being loaded is not `ready`.
    pub fn keep_time(&mut self, ready: bool, session: &Session, now: Instant) {
        self.meter.run(ready && self.control == Control::Bot && self.wants_moves(session), now);
    }

    /// When the next move or the time limit is due.
    pub fn due(&self, session: &Session) -> Option<Instant> {
        let next = (self.wants_moves(session) && !self.ahead.is_empty()).then(|| self.clock.due());
        next.into_iter().chain(self.rule.time_limit.and_then(|limit| self.meter.reaches(limit))).min()
    }
}
