//! What ends a search early.

use std::time::{Duration, Instant};

use crate::Stop;

/// The search was cut short, and has no result.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

/// The limits of one move.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    stop: &'a Stop,
    deadline: Option<Instant>,
}

impl<'a> Limits<'a> {
    /// Starts the clock, if there is a time.
    #[inline]
    pub fn new(stop: &'a Stop, time: Option<Duration>) -> Self {
        Self { stop, deadline: time.and_then(|time| Instant::now().checked_add(time)) }
    }

    /// Called for each batch of nodes: every few microseconds on 4x4, and every millisecond on 64x64.
    #[inline(always)]
    pub fn check(&self) -> Result<(), Stopped> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.stop.is_requested() { Err(Stopped) } else { Ok(()) }
    }
}
