//! What ends a bot's thinking early: the stop flag, the game's time and the move's.

use std::time::Duration;

use web_time::Instant;

use crate::Stop;

/// The search was cut short, and has no result.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// One bot's limits.
#[derive(Clone, Debug)]
pub struct Limits {
    stop: Stop,
    end_of_game: Option<Instant>,
    /// The sooner of that and the end of the move's own time.
    deadline: Option<Instant>,
}

impl Limits {
    /// With no clock running.
    pub fn new(stop: Stop) -> Self {
        Self { stop, end_of_game: None, deadline: None }
    }

    /// Starts the game's clock, or with `None` takes it away.
    pub fn set_time_left(&mut self, time: Option<Duration>) {
        self.end_of_game = from_now(time);
        self.deadline = self.end_of_game;
    }

    /// Starts the move's clock, if it has a time.
    #[inline]
    pub fn start_move(&mut self, time: Option<Duration>) {
        self.deadline = from_now(time).into_iter().chain(self.end_of_game).min();
    }

    /// Whether thinking must end. It reads the clock only while one runs.
    #[inline(always)]
    pub fn are_reached(&self) -> bool {
        self.stop.is_requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The same, for `?`.
    #[inline(always)]
    pub(super) fn check(&self) -> Result<(), Stopped> {
        if self.are_reached() { Err(Stopped) } else { Ok(()) }
    }
}

/// A time too long for the clock is no limit.
#[inline]
fn from_now(time: Option<Duration>) -> Option<Instant> {
    time.and_then(|time| Instant::now().checked_add(time))
}
