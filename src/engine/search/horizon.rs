//! Where a line of play ends.

use std::hint::select_unpredictable;

use crate::Fours;

/// What is left of a line of play: it ends at a depth, or sooner when it has become too unlikely.
///
/// Chances are counted in whole bits, as a budget that each new tile draws on. That keeps them out of
/// floating point, so the budget can be part of a cache key. The low byte is the depth less two, and the
/// next the budget. One subtraction spends both, and a part that has run out turns negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon(u32);

const UNLIMITED: u8 = u8::MAX;
const SIGNS: u32 = 0x8000_0080;
/// A tile that is rarer than this many bits costs no more.
const RAREST: usize = 16;

/// What the new tiles count for in a mean, and what they cost of a horizon's budget.
#[derive(Clone, Copy, Debug)]
pub struct NewTiles {
    pub fours: Fours,
    /// The chances of a 2 and of a 4.
    chances: [f32; 2],
    /// Beside the price of its cell, a 2 costs this: a move, and a bit unless 2s are most of the tiles.
    price_of_two: u32,
    /// What a 4 costs more than a 2: three bits at the classic chance. It never costs less.
    price_of_four: u32,
}

impl NewTiles {
    pub fn new(fours: Fours) -> Self {
        let [two, four] = fours.tiles().map(|(_, chance)| chance);
        let (surcharge, rarity) = (bits_of(two / 0.9, 1), bits_of(four / two, RAREST));
        let chances = [two as f32, four as f32];
        Self {
            fours,
            chances,
            price_of_two: u32::from(surcharge) << 8 | 1,
            price_of_four: u32::from(rarity) << 8,
        }
    }

    /// The mean over all new tiles, from the sums over the `empty` cells for a new 2 and for a new 4.
    #[inline(always)]
    pub(super) fn mean(&self, [twos, fours]: [f32; 2], empty: u32) -> f32 {
        // The division need not wait for the sums.
        let share = 1.0 / empty as f32;
        self.chances[0] * share * twos + self.chances[1] * share * fours
    }
}

/// -log2 of a chance, to the nearest bit and up to `most`. Counting doublings needs no logarithm, which would differ
/// between platforms.
fn bits_of(chance: f64, most: usize) -> u8 {
    let doubled = std::iter::successors(Some(chance), |chance| Some(2.0 * chance));
    doubled.take(most).take_while(|&chance| chance < std::f64::consts::FRAC_1_SQRT_2).count() as u8
}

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
        self.with_budget(bits_of(cutoff, UNLIMITED.into()))
    }

    /// The most moves in a line.
    pub const fn depth(self) -> u8 {
        (self.0 as u8).wrapping_add(2)
    }

    const fn budget(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// A guess at the size of the search, on a board with this many empty cells.
    pub(super) fn rough_nodes(self, empty: u32, tiles: &NewTiles) -> f32 {
        // A slide frees about one cell, and transpositions take back most of the moves' branching.
        let empty = empty + 2;
        let horizons = std::iter::successors(Some(self), |horizon| Some(horizon.after_two(empty, tiles)));
        horizons.take_while(|horizon| !horizon.is_leaf()).fold(3.0, |nodes, _| nodes * 2.0 * empty as f32)
    }

    #[inline(always)]
    pub(super) fn is_leaf(self) -> bool {
        self == Self::LEAF
    }

    /// What is left after a move and a new 2 in one of `empty` cells.
    #[inline(always)]
    pub(super) fn after_two(self, empty: u32, tiles: &NewTiles) -> Self {
        let Self(left) = self.spend((price_of_cell(empty) << 8) + tiles.price_of_two);
        // On the last move, the budget decides only whether a 4 can be paid for. Forgetting the rest
        // lets more lines share a cache entry.
        let last = select_unpredictable(left < tiles.price_of_four, 0, tiles.price_of_four);
        Self(select_unpredictable(left & 0xff == 0, last, left))
    }

    /// From what is left after a new 2, what is left after a new 4.
    #[inline(always)]
    pub(super) fn for_four(self, tiles: &NewTiles) -> Self {
        self.spend(tiles.price_of_four)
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
fn price_of_cell(empty: u32) -> u32 {
    const FEW: [u8; 17] = [0, 0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4];
    FEW.get(empty as usize).map_or_else(|| ((empty * 1609) >> 10).ilog2(), |&bits| bits.into())
}
