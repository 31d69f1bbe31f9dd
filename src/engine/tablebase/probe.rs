//! A tablebase's answer.

use super::formation::Aim;

/// What a tablebase knows about one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    /// The chance after each move that it has, by direction number. A move that meets the aim has 1.
    pub chances: [Option<f32>; 4],
    /// What they are chances of. `None` when they are bridged, or the walls have other sizes or another
    /// order than those that were solved: the figures then only rank the moves.
    pub aim: Option<Aim>,
    /// The rank of the smallest wall, if it is under the goal.
    pub small_wall: Option<u8>,
}

impl Probe {
    /// The number of the best move: the first of equals, as a bot chooses.
    pub fn best(&self) -> Option<usize> {
        let known = (0..4).filter_map(|way| Some((way, self.chances[way]?)));
        known.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(way, _)| way)
    }
}
