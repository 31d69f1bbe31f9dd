//! What a search needs of a board.

use super::Packed;

/// A board that is copied rather than allocated.
pub trait Board: Copy + PartialEq + Send + Sync {
    /// Names one cell.
    type Cell: Copy + Send + Sync;

    /// Tells this board from every other in the search's cache.
    fn key(&self) -> u64;

    /// The number of empty cells.
    fn empty_count(&self) -> u32;

    /// The empty cells, row by row.
    fn empty_cells(&self) -> impl Iterator<Item = Self::Cell>;

    /// The board with a tile of this rank in an empty cell.
    fn with_tile(&self, cell: Self::Cell, rank: u8) -> Self;

    /// The board after each slide, by direction number. A move that changes nothing gives `self`.
    fn slides(&self) -> [Self; 4];
}

impl Board for Packed {
    /// The position of the cell's lowest bit.
    type Cell = u32;

    #[inline(always)]
    fn key(&self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn empty_count(&self) -> u32 {
        self.empty_bits().count_ones()
    }

    #[inline(always)]
    fn empty_cells(&self) -> impl Iterator<Item = u32> {
        SetBits(self.empty_bits())
    }

    #[inline(always)]
    fn with_tile(&self, cell: u32, rank: u8) -> Self {
        Self(self.0 | u64::from(rank) << cell)
    }

    #[inline(always)]
    fn slides(&self) -> [Self; 4] {
        Packed::slides(*self)
    }
}

struct SetBits(u64);

impl Iterator for SetBits {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let lowest = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
