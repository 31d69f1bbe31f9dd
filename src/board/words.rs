//! A board of up to 8x8, with each line in one word.
//!
//! It is held twice, by rows and by columns, so that an evaluator can look any line up whole. To slide
//! up and down, all columns move at once and without branches, each in a byte lane of its own:
//!
//! ```text
//!              low 8 lanes   high 8 lanes
//! lanes[0]     first row     last row        <- the wall of each slide
//! lanes[1]     second row    last but one
//! ```

use bytemuck::cast;
use wide::{CmpEq, CmpGt, i8x16, u8x16};

use super::searchable::SetBits;
use super::{Board, Cell, Grid, Size, Symmetry};
use crate::board::rules::MAX_RANK;
use crate::cpu::{Cpu, compiled_for};
use crate::seed::draw;

/// The lowest bit of each byte, and the highest.
pub const LOWS: u64 = 0x0101_0101_0101_0101;
pub const TOPS: u64 = LOWS << 7;

/// A row with its first cell in the lowest byte, when it is read from the left or, if reversed, from the right.
#[inline(always)]
pub fn along(row: u64, is_reversed: bool, width: usize) -> u64 {
    if is_reversed { row.swap_bytes() >> (8 * (8 - width)) } else { row }
}

/// The top bit of each byte that is at least `rank`.
#[inline(always)]
pub fn at_least(ranks: u64, rank: u8) -> u64 {
    (ranks + u64::from(128 - rank) * LOWS) & TOPS
}

/// The bytes of the first `count` cells.
#[inline(always)]
pub fn first(count: usize) -> u64 {
    ((1u64 << (4 * count)) << (4 * count)).wrapping_sub(1)
}

/// A board of up to `N` rows and columns, at most 8. A line's first cell is its lowest byte.
#[derive(Clone, Copy, Debug)]
pub struct Words<const N: usize> {
    rows: [u64; N],
    columns: [u64; N],
    size: Size,
}

impl<const N: usize> Words<N> {
    /// A copy of the grid, if it fits.
    #[inline]
    pub fn new(grid: &Grid) -> Option<Self> {
        let size = Some(grid.size()).filter(|size| size.rows().max(size.columns()) <= N)?;
        let mut rows = [0; N];
        for (row, ranks) in rows.iter_mut().zip(grid.ranks().chunks(size.columns())) {
            *row = ranks.iter().rfold(0, |row, &rank| row << 8 | u64::from(rank));
        }
        Some(Self::from_rows(rows, size))
    }

    /// The board with these rows, which must be 0 past its edges.
    #[inline(always)]
    pub fn from_rows(rows: [u64; N], size: Size) -> Self {
        let [columns, _] = transposed(&rows.map(|row| cast([row, 0])));
        Self { rows, columns: std::array::from_fn(|at| columns[at]), size }
    }

    /// The same board as a grid.
    pub fn to_grid(self) -> Grid {
        let mut grid = Grid::empty(self.size);
        grid.ranks_mut().copy_from_slice(&self.ranks()[..self.size.cells()]);
        grid
    }

    /// The board as it looks this way.
    #[inline(always)]
    pub fn turned(&self, way: Symmetry) -> Self {
        let mirrored =
            |lines: &[u64; N], count: usize, length: usize, is_flipped: bool, is_reversed: bool| {
                let from = |at: usize| if is_flipped { count.wrapping_sub(at + 1) } else { at };
                std::array::from_fn(|at| {
                    along(lines.get(from(at)).copied().unwrap_or(0), is_reversed, length)
                })
            };
        let (height, width, size) = (self.size.rows(), self.size.columns(), self.size);
        let rows = mirrored(&self.rows, height, width, way.mirrors_rows(), way.mirrors_columns());
        let columns = mirrored(&self.columns, width, height, way.mirrors_columns(), way.mirrors_rows());
        if way.transposes() {
            Self { rows: columns, columns: rows, size: size.transposed() }
        } else {
            Self { rows, columns, size }
        }
    }

    /// The board's shape.
    #[inline(always)]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The rows, from the top; those past the board are 0.
    #[inline(always)]
    pub fn rows(&self) -> &[u64; N] {
        &self.rows
    }

    /// The columns, from the left; those past the board are 0.
    #[inline(always)]
    pub fn columns(&self) -> &[u64; N] {
        &self.columns
    }

    /// Each cell's rank, row by row, and then zeros.
    #[inline(always)]
    pub fn ranks(&self) -> [u8; 64] {
        let mut ranks = [0; 64];
        for (index, row) in self.rows.iter().enumerate() {
            ranks[index * self.size.columns()..][..8].copy_from_slice(&row.to_le_bytes());
        }
        ranks
    }

    /// Bit `8 * row + column` is set for each empty cell.
    #[inline(always)]
    pub fn empty_bits(&self) -> u64 {
        let mut empty = 0;
        for (index, row) in self.rows.iter().enumerate() {
            // Ranks are under 128, so no byte borrows from the next. The product gathers the top bits.
            let zeros = (TOPS - row) & TOPS;
            empty |= (zeros.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
        }
        let first_column = TOPS >> (7 + 8 * (8 - self.size.rows()));
        empty & (first_column * ((1 << self.size.columns()) - 1))
    }
}

impl<const N: usize> PartialEq for Words<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.rows.iter().zip(&other.rows).fold(0, |differences, (a, b)| differences | a ^ b) == 0
    }
}

/// A cell is `8 * row + column`.
impl<const N: usize> Board for Words<N> {
    #[inline(always)]
    fn key(&self) -> u64 {
        self.rows.iter().fold(self.size.key(), |key, &row| draw(key, row))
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
        let (row, column, mut board) = (cell as usize / 8, cell as usize % 8, *self);
        // Choosing among the words keeps them in registers, which an index would not.
        for at in 0..N {
            board.rows[at] |= if at == row { u64::from(rank) << (8 * column) } else { 0 };
            board.columns[at] |= if at == column { u64::from(rank) << (8 * row) } else { 0 };
        }
        board
    }

    /// Too long to be copied into every caller.
    #[inline(always)]
    fn slides(&self) -> [Self; 4] {
        compiled_for!(
            Cpu::detect(),
            #[inline(always)]
            || self.slide_all(),
        )
    }
}

impl<const N: usize> Words<N> {
    #[inline(always)]
    fn slide_all(&self) -> [Self; 4] {
        let ([right, left], [up, down]) = (self.right_and_left(), self.up_and_down());
        [right, up, left, down]
    }

    /// Two of its [slides](Board::slides).
    #[inline(always)]
    pub fn right_and_left(&self) -> [Self; 2] {
        let (size, [left, right]) = (self.size, slide_across(&self.columns, self.size.columns()));
        [Self { columns: right.0, rows: right.1, size }, Self { columns: left.0, rows: left.1, size }]
    }

    /// The other two.
    #[inline(always)]
    pub fn up_and_down(&self) -> [Self; 2] {
        let (size, [up, down]) = (self.size, slide_across(&self.rows, self.size.rows()));
        [Self { rows: up.0, columns: up.1, size }, Self { rows: down.0, columns: down.1, size }]
    }
}

/// Slides the tiles toward the first of `count` lines, and toward the last. Each result is those
/// lines, and the lines that cross them.
#[inline(always)]
fn slide_across<const N: usize>(lines: &[u64; N], count: usize) -> [([u64; N], [u64; N]); 2] {
    // Seen from the far end, the lines past the board come first. They are empty, so tiles pass them.
    let mut lanes = [i8x16::ZERO; N];
    for (at, lanes) in lanes.iter_mut().enumerate() {
        *lanes = cast([lines[at], lines[N - 1 - at]]);
    }
    slide_lanes(&mut lanes);
    let [forward, backward] = transposed(&lanes);
    let mut slid = [([0; N], [0; N]); 2];
    for at in 0..N {
        slid[0].0[at] = cast::<_, [u64; 2]>(lanes[at])[0];
        slid[0].1[at] = forward[at];
        slid[1].0[at] = lanes.get(count.wrapping_sub(at + 1)).map_or(0, |&both| cast::<_, [u64; 2]>(both)[1]);
        slid[1].1[at] = backward[at].swap_bytes() >> (8 * (8 - count));
    }
    slid
}

/// [`crate::board::rules::slide_line`] in every byte lane at once, toward `lanes[0]`.
#[inline(always)]
fn slide_lanes<const N: usize>(lanes: &mut [i8x16; N]) {
    for at in (0..N - 1).rev() {
        close_up(lanes, at, lanes[at].cmp_eq(i8x16::ZERO));
    }
    for at in 0..N - 1 {
        let can_merge = lanes[at].cmp_gt(i8x16::ZERO) & i8x16::splat(MAX_RANK as i8).cmp_gt(lanes[at]);
        let merges = lanes[at].cmp_eq(lanes[at + 1]) & can_merge;
        // A lane that is true holds -1.
        lanes[at] -= merges;
        close_up(lanes, at + 1, merges);
    }
}

/// In the chosen lanes, drops the cell at `gap` and moves up those behind it.
#[inline(always)]
fn close_up<const N: usize>(lanes: &mut [i8x16; N], gap: usize, chosen: i8x16) {
    for at in gap..N {
        lanes[at] = chosen.blend(if at + 1 < N { lanes[at + 1] } else { i8x16::ZERO }, lanes[at]);
    }
}

/// Transposes two 8x8 blocks of bytes that lie side by side. Each perfect shuffle rotates the bits of
/// a byte's address by one, so three of them bring the row number to the bottom.
#[inline(always)]
fn transposed<const N: usize>(lanes: &[i8x16; N]) -> [[u64; 8]; 2] {
    let mut bytes = [u8x16::ZERO; 8];
    bytes[..N].copy_from_slice(bytemuck::cast_slice(lanes));
    for _ in 0..3 {
        let before = bytes;
        for at in 0..4 {
            bytes[2 * at] = u8x16::unpack_low(before[at], before[at + 4]);
            bytes[2 * at + 1] = u8x16::unpack_high(before[at], before[at + 4]);
        }
    }
    cast(bytes)
}
