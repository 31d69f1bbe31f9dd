//! Boards as a phase or a formation sees them: packed, with one rank for all the walls whose size does not matter.
//!
//! The large tiles of such a board, walls included, are its *pattern*. The small tiles and empty cells
//! between them are its *filling*.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::board::rules::{MAX_RANK, row, slide_line};
use crate::board::{Packed, Size, Symmetry};

/// The rank of a wall that never merges.
pub const WALL: u8 = 15;
/// The least rank that is part of a pattern.
pub const LARGE: u8 = 6;
/// The lowest bit of every cell.
pub const CELL_BITS: u64 = 0x1111_1111_1111_1111;

/// The lowest bit of each cell that holds this rank or more.
#[inline(always)]
pub fn cells_from(board: u64, rank: u8) -> u64 {
    Packed(board).cells_from(rank)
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
fn wall_cells(board: u64) -> u16 {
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

/// The board with real tiles for its walls. `ranks` falls, and the first goes in the corner that the walls are nearest.
/// The next fill the 2x2 block there, and then the blocks beside it, as the network builds them.
#[inline]
pub fn unmasked(Packed(board): Packed, ranks: &[u8]) -> Packed {
    let (cells, order) = (cells_from(board, WALL), wall_order(wall_cells(board)));
    let change =
        |place: u32| u64::from(WALL ^ ranks.get((order >> place & 15) as usize).unwrap_or(&WALL)) << place;
    Packed(set_bits(cells).fold(board, |board, place| board ^ change(place)))
}

/// For the [`wall_cells`] of a board, each wall's place in that order. Each is worked out when it is first needed.
#[inline]
fn wall_order(cells: u16) -> u64 {
    const BLOCKS: [usize; 16] = [0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15];
    static KNOWN: [AtomicU64; 1 << 16] = [const { AtomicU64::new(0) }; 1 << 16];
    let known = KNOWN[usize::from(cells)].load(Ordering::Relaxed);
    if known != 0 {
        return known;
    }
    let is_wall = |cell: usize| cells >> (cell % 4 * 4 + cell / 4) & 1 == 1;
    let images = Symmetry::ALL.map(|symmetry| BLOCKS.map(|cell| symmetry.source(Size::CLASSIC, cell)));
    let image = images.into_iter().max_by_key(|image| image.map(is_wall)).unwrap_or(BLOCKS);
    let walls = image.into_iter().filter(|&cell| is_wall(cell));
    let order = walls.zip(0_u64..).fold(0, |order, (cell, place)| order | place << (4 * cell));
    KNOWN[usize::from(cells)].store(order, Ordering::Relaxed);
    order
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
    fn of_rows(&self, board: u64) -> [u64; 2] {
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
