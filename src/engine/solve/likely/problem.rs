//! What the solver needs to know of a board and of its goal.

use crate::board::{Fours, Packed};

/// A game on a board of up to 16 cells, with four bits for each. The rules are those of 4x4 unless it
/// gives others. Those are called in the hot loops, so it should inline them.
pub trait Problem: Sync {
    /// The chance that a new tile is a 4.
    fn fours(&self) -> Fours;

    /// The lowest bit of each empty cell.
    #[inline(always)]
    fn empty_bits(&self, after: Packed) -> u64 {
        after.empty_bits()
    }

    /// The board after each slide, by direction number. A move that changes nothing gives `position`.
    #[inline(always)]
    fn slides(&self, position: Packed) -> [Packed; 4] {
        position.slides()
    }

    /// The one board that stands for all mirror images of this one. The empty board stands for itself.
    #[inline(always)]
    fn canonical(&self, after: Packed) -> Packed {
        after.canonical()
    }

    /// What is known of some afterstates without a search. All have this tile sum.
    fn estimate(&self, afters: &[Packed], sum: u32, estimates: &mut [Estimate]);
}

/// A chance of reaching the goal, and how far to believe it.
///
/// It is a float whose lowest five bits hold other things: two for the kind, and three that the solver borrows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Estimate(pub(super) u32);

impl Estimate {
    /// The kinds are the two groups of guesses, and then this.
    pub(super) const SETTLED: usize = 2;

    /// The value of a board at which the problem ends: it is won, lost, or handed on.
    #[inline(always)]
    pub fn settled(chance: f32) -> Self {
        Self(chance.to_bits() & !31 | Self::SETTLED as u32)
    }

    /// An evaluator's guess. If it errs in two different ways on boards of one tile sum, `group` tells them apart.
    #[inline(always)]
    pub fn guess(chance: f32, group: bool) -> Self {
        Self(chance.to_bits() & !31 | u32::from(group))
    }

    /// From 0 to 1.
    #[inline(always)]
    pub fn chance(self) -> f32 {
        f32::from_bits(self.0 & !31)
    }

    /// Whether it is no guess.
    #[inline(always)]
    pub fn is_settled(self) -> bool {
        self.kind() == Self::SETTLED
    }

    #[inline(always)]
    pub(super) fn kind(self) -> usize {
        self.0 as usize & 3
    }
}
