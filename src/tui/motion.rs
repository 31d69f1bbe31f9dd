//! The animation of one move. The game has moved on already: this only says where to draw the tiles.

use std::time::{Duration, Instant};

use slide2048::internal::coach::{Path, Place, paths};
use slide2048::{Grid, Turn};

const SLIDE: Duration = Duration::from_millis(85);
const POP: Duration = Duration::from_millis(60);

#[derive(Debug)]
pub struct Motion {
    pub paths: Vec<Path>,
    pub merged: Vec<Place>,
    pub spawned: Place,
    started: Instant,
}

#[derive(Clone, Copy, Debug)]
pub enum Phase {
    /// How far the tiles have come, from 0 to 1.
    Sliding(f32),
    /// Merged tiles swell, and the new one appears.
    Popping,
}

impl Motion {
    pub fn new(before: &Grid, turn: Turn, started: Instant) -> Self {
        let paths = paths(before, turn.direction);
        let merged =
            paths.windows(2).filter(|pair| pair[0].to == pair[1].to).map(|pair| pair[0].to).collect();
        Self { paths, merged, spawned: (turn.spawn.row.into(), turn.spawn.column.into()), started }
    }

    /// `None` once it is over.
    pub fn phase(&self, now: Instant) -> Option<Phase> {
        let time = now.saturating_duration_since(self.started);
        if time < SLIDE {
            // The first frame has moved already, so that the key is seen to work at once.
            let left = 0.9 * (1.0 - time.div_duration_f32(SLIDE));
            Some(Phase::Sliding(1.0 - left * left))
        } else {
            (time < SLIDE + POP).then_some(Phase::Popping)
        }
    }
}
