//! Where a line of play ends.

use std::hint::select_unpredictable;

/// What is left of a line of play: it ends at a depth, or sooner when it has become too unlikely.
///
/// Chances are counted in whole bits, as a budget that each new tile draws on. That keeps them out of
/// floating point, so the budget can be part of a cache key. The low byte is the depth less two, and the
/// next the budget. One subtraction spends both, and a part that has run out turns negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon(u32);

const UNLIMITED: u8 = u8::MAX;
const SIGNS: u32 = 0x8000_0080;
/// A 4 is about three bits rarer than a 2.
const PRICE_OF_FOUR: u32 = 3 << 8;

impl Horizon {
    /// The deepest search.
    pub const MAX_DEPTH: u8 = 40;
    /// Depth 1: each move gets the static evaluation of its afterstate.
    pub const LEAF: Self = Self(0xffff);
    /// No horizon of a search. In the cache, it marks a static evaluation.
    pub(super) const EVALUATION: Self = Self(0xfffe);

    const fn new(depth: u8, budget: u8) -> Self {
        if depth < 2 { Self::LEAF } else { Self((budget as u32) << 8 | (depth as u32 - 2)) }
    }

    /// Every line of `depth` moves by the player, the one being chosen included.
    pub const fn full_width(depth: u8) -> Self {
        Self::new(depth, UNLIMITED)
    }

    /// The same cutoff with another depth.
    pub const fn with_depth(self, depth: u8) -> Self {
        Self::new(depth, self.budget())
    }

    /// Ends a line once its chance is under 2^-`bits`.
    pub const fn with_budget(self, bits: u8) -> Self {
        Self::new(self.depth(), bits)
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
    pub const fn depth(self) -> u8 {
        (self.0 as u8).wrapping_add(2)
    }

    const fn budget(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// A guess at the size of the search, on a board with this many empty cells.
    pub(super) fn rough_nodes(self, empty: u32) -> f32 {
        // A slide frees about one cell, and transpositions take back most of the moves' branching.
        let empty = empty + 2;
        let horizons = std::iter::successors(Some(self), |horizon| Some(horizon.after_two(empty)));
        horizons.take_while(|horizon| !horizon.is_leaf()).fold(3.0, |nodes, _| nodes * 2.0 * empty as f32)
    }

    #[inline(always)]
    pub(super) fn is_leaf(self) -> bool {
        self == Self::LEAF
    }

    /// What is left after a move and a new 2 in one of `empty` cells.
    #[inline(always)]
    pub(super) fn after_two(self, empty: u32) -> Self {
        let Self(left) = self.spend(price_of_two(empty) << 8 | 1);
        // On the last move, the budget decides only whether a 4 can be paid for. Forgetting the rest
        // lets more lines share a cache entry.
        let last = if left < PRICE_OF_FOUR { 0 } else { PRICE_OF_FOUR };
        Self(select_unpredictable(left & 0xff == 0, last, left))
    }

    /// From what is left after a new 2, what is left after a new 4.
    #[inline(always)]
    pub(super) fn for_four(self) -> Self {
        self.spend(PRICE_OF_FOUR)
    }

    #[inline(always)]
    fn spend(self, price: u32) -> Self {
        let left = self.0.wrapping_sub(price & if self.budget() == UNLIMITED { 0xff } else { u32::MAX });
        select_unpredictable(left & SIGNS == 0, Self(left), Self::LEAF)
    }

    /// A number under 2^16 that tells it from every other.
    #[inline(always)]
    pub(super) fn bits(self) -> u32 {
        self.0
    }
}

/// log2(`empty` / 0.9) in whole bits. Five cells cost 2.47 bits, which counts as 3: with that one
/// choice, the tree is about as large as an exact cutoff would make it.
#[inline(always)]
fn price_of_two(empty: u32) -> u32 {
    const FEW: [u8; 17] = [0, 0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4];
    FEW.get(empty as usize).map_or_else(|| ((empty * 1609) >> 10).ilog2(), |&bits| bits.into())
}
