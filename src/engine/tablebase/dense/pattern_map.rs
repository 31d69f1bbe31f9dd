//! Finding a board's pattern in a list, however the board is turned.

use crate::board::{Packed, Symmetry};
use crate::engine::tablebase::masked::set_bits;

/// The most patterns of one formation. Their map then takes half a gigabyte.
pub const MOST_PATTERNS: usize = 1 << 21;

/// A pattern's place in the list, and how to turn a board so that it shows that pattern.
#[derive(Clone, Copy, Debug, Default)]
pub struct Match {
    image: u64,
    /// From 1. It is 0 for a pattern that is not listed.
    pub number: u32,
    /// A bit for each of [`Symmetry::ALL`] that does it. A symmetric pattern has several.
    symmetries: u8,
}

impl Match {
    /// Whether the board must be turned to show the listed pattern.
    #[inline(always)]
    pub fn is_turned(self) -> bool {
        self.symmetries & !1 != 0
    }

    /// The least image of the board that shows the listed pattern.
    #[inline(always)]
    pub fn turn(self, board: u64) -> u64 {
        if !self.is_turned() {
            return board;
        }
        let image = |at: u32| Symmetry::ALL[at as usize].packed(Packed(board)).0;
        set_bits(self.symmetries.into()).map(image).min().unwrap_or(board)
    }
}

/// Open addressing, over all eight images of each pattern, so that a lookup turns no board.
#[derive(Debug)]
pub struct PatternMap {
    slots: Vec<Match>,
    shift: u32,
    count: u32,
}

impl PatternMap {
    /// With two slots for each image.
    pub fn new(patterns: usize) -> Self {
        let slots = (16 * patterns).clamp(2, 16 * MOST_PATTERNS).next_power_of_two();
        Self { slots: vec![Match::default(); slots], shift: 64 - slots.ilog2(), count: 0 }
    }

    /// Gives a pattern the next number, unless an image of it has one. Says whether it did.
    pub fn insert(&mut self, pattern: u64) -> bool {
        if pattern == 0 || self.get(pattern).number != 0 {
            return false;
        }
        self.count += 1;
        for image in Symmetry::ALL.map(|symmetry| symmetry.packed(Packed(pattern))) {
            let leads_back = |at: usize| u8::from(Symmetry::ALL[at].packed(image).0 == pattern) << at;
            let (slot, symmetries) = (self.slot(image.0), (0..8).map(leads_back).sum());
            self.slots[slot] = Match { image: image.0, number: self.count, symmetries };
        }
        true
    }

    #[inline(always)]
    pub fn get(&self, pattern: u64) -> Match {
        self.slots[self.slot(pattern)]
    }

    /// The pattern's own slot, or an empty one.
    #[inline(always)]
    fn slot(&self, pattern: u64) -> usize {
        // The walls make the low bits alike, so the high half is folded in before the multiply.
        let mut slot = ((pattern ^ pattern >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> self.shift) as usize;
        loop {
            let image = self.slots[slot].image;
            // One branch, nearly always taken, whether or not the pattern is there.
            if image.min(image ^ pattern) == 0 {
                return slot;
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }
}
