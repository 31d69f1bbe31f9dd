//! A board of up to 9 cells as a problem for the solver. It needs no guide, since a wide pass keeps every board.

use super::Frame;
use super::likely::{Estimate, Problem};
use crate::board::{Fours, Packed};

/// Making a tile on a small board.
pub struct Small {
    pub frame: Frame,
    /// The tile's rank.
    pub goal: u8,
}

impl Problem for Small {
    fn fours(&self) -> Fours {
        self.frame.fours
    }

    #[inline(always)]
    fn empty_bits(&self, after: Packed) -> u64 {
        self.frame.empty_bits(after)
    }

    #[inline(always)]
    fn slides(&self, position: Packed) -> [Packed; 4] {
        self.frame.slides(position)
    }

    #[inline(always)]
    fn canonical(&self, after: Packed) -> Packed {
        self.frame.least_image(after)
    }

    fn estimate(&self, afters: &[Packed], _: u32, estimates: &mut [Estimate]) {
        for (estimate, after) in estimates.iter_mut().zip(afters) {
            let has_won = after.ranks().iter().any(|&rank| rank >= self.goal);
            *estimate = if has_won { Estimate::settled(1.0) } else { Estimate::guess(1.0, false) };
        }
    }
}
