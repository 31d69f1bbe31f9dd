//! The widths of a solve's passes, so that they fill its time.

use std::time::{Duration, Instant};

use super::PositionJob;
use crate::engine::solve::SolveError;
use crate::engine::solve::likely::check_boards;

/// The boards of the first pass, which takes about a second.
const FIRST_BOARDS: usize = 300_000;
/// The boards of the widest pass, unless a width is asked for. It then takes up to 4 GB.
const USUAL_MOST_BOARDS: usize = 20_000_000;

pub(super) struct Pace {
    /// For the next pass.
    pub width: usize,
    most: usize,
    /// Each pass is this much wider than the last.
    growth: f32,
    passes: u32,
    started: Instant,
    time: Option<Duration>,
    /// When the last pass ended, from the start.
    last_end: Duration,
}

impl Pace {
    pub fn new(job: &PositionJob, layers: usize, growth: f32) -> Result<Self, SolveError> {
        let most = job.width.unwrap_or(USUAL_MOST_BOARDS / layers);
        // The last pass is kept while the next is made.
        check_boards(most.saturating_mul(2 * layers))?;
        let (width, started) = ((FIRST_BOARDS / layers).min(most), Instant::now());
        Ok(Self { width, most, growth, passes: 0, started, time: job.time, last_end: Duration::ZERO })
    }

    /// Notes that a pass has ended, and says whether another should follow.
    pub fn goes_on(&mut self) -> bool {
        let now = self.started.elapsed();
        let took = now - std::mem::replace(&mut self.last_end, now);
        let affordable =
            self.time.map_or(f32::INFINITY, |time| time.saturating_sub(now).div_duration_f32(took));
        // What is left after a pass of the usual width would be wasted unless it holds another.
        let growth = if affordable < self.growth * (1.0 + self.growth) { affordable } else { self.growth };
        let next = ((self.width as f32 * growth).ceil() as usize).min(self.most);
        self.passes += 1;
        next > std::mem::replace(&mut self.width, next)
    }

    /// Later lessons only refine the first ones.
    pub fn learning_rate(&self) -> f32 {
        1.0 / (1.0 + 0.2 * self.passes as f32)
    }
}
