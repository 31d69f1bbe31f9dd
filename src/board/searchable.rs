//! What a search needs of a board.

use super::packed::{FIRST_COLUMN, Packed};

/// Names one cell of a board, in that board's own way.
pub type Cell = u32;

/// A board that is copied rather than allocated.
pub trait Board: Copy + PartialEq + Send + Sync + 'static {
    /// Tells this board from every other in the search's cache. A board of more than 64 bits gives a
    /// well-mixed fingerprint, which two boards share about once in 10^19 comparisons.
    fn key(&self) -> u64;

    /// The number of empty cells.
    fn empty_count(&self) -> u32;

    /// The empty cells, row by row.
    fn empty_cells(&self) -> impl Iterator<Item = Cell>;

    /// The board with a tile of this rank in an empty cell.
    fn with_tile(&self, cell: Cell, rank: u8) -> Self;

    /// The board after each slide, by direction number. A move that changes nothing gives `self`.
    fn slides(&self) -> [Self; 4];
}

/// A cell is the position of its lowest bit.
impl Board for Packed {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn empty_count(&self) -> u32 {
        self.empty_bits().count_ones()
    }

    #[inline(always)]
    fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        SetBits(self.empty_bits())
    }

    #[inline(always)]
    fn with_tile(&self, cell: Cell, rank: u8) -> Self {
        Self(self.0 | u64::from(rank) << cell)
    }

    #[inline(always)]
    fn slides(&self) -> [Self; 4] {
        Packed::slides(*self)
    }
}

impl Packed {
    /// The slides of this board with one new tile, given its cell and its rank. The tile changes one row and
    /// one column, so only those two are slid again.
    #[inline(always)]
    pub fn slides_after_tile(&self) -> impl Fn(Cell, u8) -> [Self; 4] {
        let (rows, columns, [right, up, left, down]) = (self.0, self.transposed().0, Packed::slides(*self));
        #[inline(always)]
        move |cell, rank| {
            let (row_at, column_at) = (cell & 48, cell & 12);
            let row = (rows >> row_at) as u16 | u16::from(rank) << column_at;
            let column = (columns >> (4 * column_at)) as u16 | u16::from(rank) << (row_at / 4);
            let ([row_left, row_right], [column_up, column_down]) =
                (Self::slide_row(row), Self::slide_row(column));
            let with_row =
                |slid: Self, row: u16| Self(slid.0 & !(0xffff << row_at) | u64::from(row) << row_at);
            let with_column = |slid: Self, column| {
                Self(slid.0 & !(FIRST_COLUMN << column_at) | upright(column) << column_at)
            };
            [
                with_row(right, row_right),
                with_column(up, column_up),
                with_row(left, row_left),
                with_column(down, column_down),
            ]
        }
    }
}

/// An otherwise empty board with this line as its first column.
#[inline(always)]
fn upright(line: u16) -> u64 {
    // Copies of more than three cells would overlap in the product, so the fourth moves alone.
    let line = u64::from(line);
    (((line & 0x0fff) * 0x0100_1001) & FIRST_COLUMN) | (line >> 12) << 48
}

/// The positions of a word's set bits, from the lowest.
pub(super) struct SetBits(pub u64);

impl Iterator for SetBits {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let lowest = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
