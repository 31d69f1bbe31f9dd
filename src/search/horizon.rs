//! How far a search looks.

use super::cache::Tag;

/// Where the lines of play end: at a depth, or sooner when they have become too unlikely.
///
/// Chances are counted in whole bits, as a budget that each new tile draws on. That keeps them out
/// of floating point, so the budget can be part of a cache key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon {
    depth: u8,
    budget: u8,
}

const UNLIMITED: u8 = u8::MAX;

impl Horizon {
    /// The deepest search.
    pub const MAX_DEPTH: u8 = 40;
    /// A look at the boards after one slide.
    pub const GLANCE: Self = Self::depth(1);

    /// Every line of `depth` moves by the player, the one being chosen included.
    pub const fn depth(depth: u8) -> Self {
        Self { depth, budget: UNLIMITED }
    }

    /// The same cutoff with another depth.
    pub const fn with_depth(self, depth: u8) -> Self {
        Self { depth, ..self }
    }

    /// Ends a line once its chance is under 2^-`bits`.
    pub const fn with_budget(self, bits: u8) -> Self {
        Self { budget: bits, ..self }
    }

    /// Ends a line once its chance is under `cutoff`, to the nearest bit. Zero ends none.
    pub fn with_cutoff(self, cutoff: f64) -> Self {
        // Counting doublings needs no logarithm, which would differ between platforms.
        let doubled = std::iter::successors(Some(cutoff), |chance| Some(2.0 * chance));
        let bits =
            doubled.take(UNLIMITED.into()).take_while(|&chance| chance < std::f64::consts::FRAC_1_SQRT_2);
        self.with_budget(bits.count() as u8)
    }

    /// The most moves in a line.
    pub const fn moves(self) -> u8 {
        self.depth
    }

    /// A guess at the size of the search, on a board with this many empty cells.
    pub(super) fn rough_nodes(self, empty: u32) -> f32 {
        // A slide frees about one cell, and transpositions take back most of the moves' branching.
        let empty = empty + 2;
        let horizons = std::iter::successors(Some(self), |horizon| Some(horizon.after_spawn(empty)[0]));
        horizons.take_while(|horizon| !horizon.is_glance()).fold(3.0, |nodes, _| nodes * 2.0 * empty as f32)
    }

    /// Whether the board after the move is judged as it stands.
    #[inline(always)]
    pub(super) fn is_glance(self) -> bool {
        self.depth <= 1
    }

    /// The horizons for the reply to a new 2, and to a new 4, in one of `empty` cells.
    #[inline(always)]
    pub(super) fn after_spawn(self, empty: u32) -> [Self; 2] {
        // log2(empty / 0.9) to the nearest bit; a 4 is about three bits rarer still.
        let two = ((empty * 1609) >> 10).max(1).ilog2() as u8;
        [self.spend(two), self.spend(two + 3)]
    }

    #[inline(always)]
    fn spend(self, bits: u8) -> Self {
        match self.budget.checked_sub(if self.budget == UNLIMITED { 0 } else { bits }) {
            Some(budget) if self.depth > 2 => Self { depth: self.depth - 1, budget },
            _ => Self::GLANCE,
        }
    }

    /// Horizons with the same replies search the same tree, so they share a tag.
    #[inline(always)]
    pub(super) fn tag([two, _]: [Self; 2]) -> Tag {
        Tag::from(two.depth) | Tag::from(two.budget) << 8
    }
}
