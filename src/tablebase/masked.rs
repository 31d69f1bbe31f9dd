//! Boards as a formation sees them: packed, with one rank for all the walls whose size does not matter.
//!
//! The large tiles of such a board, walls included, are its *pattern*. The small tiles and empty cells
//! between them are its *filling*.

use std::sync::LazyLock;

use crate::board::Packed;
use crate::rules::{MAX_RANK, row, slide_line};

/// The rank of a wall that never merges.
pub const WALL: u8 = 15;
/// The least rank that is part of a pattern.
pub const LARGE: u8 = 6;
/// The lowest bit of every cell.
pub const CELL_BITS: u64 = 0x1111_1111_1111_1111;

/// The lowest bit of each cell that holds this rank or more.
#[inline(always)]
pub fn cells_from(board: u64, rank: u8) -> u64 {
    const BYTES: u64 = 0x0101_0101_0101_0101;
    let carries = |cells: u64| ((cells & (0xf * BYTES)) + u64::from(16 - rank) * BYTES) & BYTES << 4;
    carries(board) >> 4 | carries(board >> 4)
}

/// The board with only its tiles of this rank or more.
#[inline(always)]
pub fn tiles_from(board: u64, rank: u8) -> u64 {
    board & (cells_from(board, rank) * 0xf)
}

/// The same as `tiles_from(board, LARGE)`, in half the instructions.
#[inline(always)]
pub fn pattern_of(board: u64) -> u64 {
    board & (((board >> 3 | board >> 2 & board >> 1) & CELL_BITS) * 0xf)
}

/// A bit for each cell that holds a [`WALL`], column by column.
#[inline(always)]
pub fn wall_cells(board: u64) -> u16 {
    let pairs = board & board >> 2;
    let cells = pairs & pairs >> 1 & CELL_BITS;
    let halves = cells | cells >> 30;
    (halves | halves >> 15) as u16
}

/// The place of each set bit, from the lowest.
#[inline(always)]
pub fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// A slide leaves an empty cell, and all tiles against one side. Most boards fail that.
#[inline(always)]
pub fn can_follow_a_slide(board: u64) -> bool {
    let empty = Packed(board).empty_bits();
    let full = !empty & CELL_BITS;
    let gaps =
        [empty << 4 & 0x1110_1110_1110_1110, empty >> 4 & 0x0111_0111_0111_0111, empty << 16, empty >> 16];
    gaps.iter().fold(false, |packed, gaps| packed | (gaps & full == 0)) & (empty != 0)
}

/// Every row slid left, and 32 bits higher slid right, with walls that do not merge.
pub struct Slides(Box<[u64; row::ROWS]>);

impl Slides {
    pub fn get() -> &'static Self {
        static SLIDES: LazyLock<Slides> = LazyLock::new(|| {
            let both = |row: u16| match cells_from(row.into(), WALL).count_ones() {
                0 | 1 => Packed::slide_row(row),
                _ => slide_walls(row::unpack(row)),
            };
            let rows = (0..=u16::MAX).map(both).map(|[left, right]| u64::from(left) | u64::from(right) << 32);
            Slides(rows.collect::<Box<[u64]>>().try_into().expect("there is an entry for each row"))
        });
        &SLIDES
    }

    /// The board after each slide, by direction number. A move that changes nothing gives `board`.
    #[inline(always)]
    pub fn of(&self, board: u64) -> [u64; 4] {
        let [left, right] = self.of_rows(board);
        let [up, down] = self.of_rows(Packed(board).transposed().0);
        [right, Packed(up).transposed().0, left, Packed(down).transposed().0]
    }

    /// The board slid left, and slid right.
    #[inline(always)]
    pub fn of_rows(&self, board: u64) -> [u64; 2] {
        let row = |shift: u32| self.0[usize::from((board >> shift) as u16)];
        let (top, bottom) = (row(0) | row(16) << 16, row(32) | row(48) << 16);
        [top & 0xffff_ffff | bottom << 32, top >> 32 | bottom & !0xffff_ffff]
    }
}

/// By the rules, the largest rank does not merge.
fn slide_walls(ranks: [u8; 4]) -> [u16; 2] {
    let mut left = ranks.map(|rank| if rank == WALL { MAX_RANK } else { rank });
    let mut right = left;
    slide_line(&mut left);
    right.reverse();
    slide_line(&mut right);
    right.reverse();
    [left, right].map(|ranks| ranks.iter().rev().fold(0, |row, &rank| row << 4 | u16::from(rank.min(WALL))))
}
