//! The animation of one move. The game has moved on already: this only says where to draw the tiles.

use std::time::{Duration, Instant};

use slide2048::session::{LastMove, Path, Place, paths};

const SLIDE: Duration = Duration::from_millis(85);
const POP: Duration = Duration::from_millis(60);

#[derive(Debug)]
pub struct Motion {
    pub paths: Vec<Path>,
    pub merged: Vec<Place>,
    pub spawned: Place,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug)]
pub enum Phase {
    /// How far the tiles have come, from 0 to 1.
    Sliding(f32),
    /// Merged tiles swell, and the new one appears.
    Popping,
}

impl Motion {
    /// `None` once it is over.
    pub fn at(&LastMove { ref before, turn, at }: &LastMove, now: Instant) -> Option<Self> {
        let time = Some(now.saturating_duration_since(at)).filter(|&time| time < SLIDE + POP)?;
        // The first frame has moved already, so that the key is seen to work at once.
        let left = 0.9 * (1.0 - time.div_duration_f32(SLIDE));
        let phase = if time < SLIDE { Phase::Sliding(1.0 - left * left) } else { Phase::Popping };
        let paths = paths(before, turn.direction);
        let merged =
            paths.windows(2).filter(|pair| pair[0].to == pair[1].to).map(|pair| pair[0].to).collect();
        Some(Self { paths, merged, spawned: (turn.spawn.row.into(), turn.spawn.column.into()), phase })
    }
}
