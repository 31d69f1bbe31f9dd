//! The large tiles, as a chain that winds through the rows from the top.
//!
//! ```text
//! 8192  4096  1024   512      Walls: each is at least 256, and as large as every tile after it.
//!    4    16    64   256      The head, here the 64, is the cell after the last wall.
//!    2     .     8     .
//! ```
//!
//! A chain with a fault is still a chain. It wastes the cells before its head that no run of merges from there can
//! reach:
//!
//! ```text
//! 16384 8192  4096  2048      The 2 is stuck, and counts as a wall. The 2048 above it waits.
//!   16    64  1024     2      The row's leader, the 1024, grows until it merges with the 4096 above it.
//!    8     4     .     .      That frees the 2, and the chain is whole again.
//! ```

use crate::Size;
use crate::board::Words;
use crate::board::words::{TOPS, along, at_least, first};

/// The rank of the smallest wall, 256. It and the next may also lie loose after the head, which can soon catch up.
pub const LEAST_WALL: u8 = 8;

/// From this rank up, a tile is a wall wherever it lies.
const FIXED: u8 = LEAST_WALL + 2;

/// The waste of one cell.
pub const CELL: u32 = 4;
/// The waste of a row whose walls have slid from their end. Most slide back before a new tile gets in.
const GAP: u32 = 1;
/// More than any chain can waste.
const UPROOTED: u32 = 1 << 16;

/// How the large tiles lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    /// The row and the place in it of the head, counted along the chain. The row may be past the board.
    pub head: (usize, usize),
    /// Whether the head's row runs from right to left.
    pub is_reversed: bool,
    /// The cells that its faults cost, times [`CELL`].
    pub waste: u32,
}

/// Whether a board is played with a chain. On 4x3 the large tiles must move too often, so it has an empty one.
#[inline(always)]
pub fn has_walls(size: Size) -> bool {
    size.cells() > 12
}

/// Whether the first row has a wall that is too large to lie loose.
#[inline(always)]
pub fn is_anchored<const N: usize>(board: &Words<N>) -> bool {
    has_walls(board.size()) && at_least(board.rows()[0], FIXED) != 0
}

/// A bit for each cell whose tile is too large to lie loose.
#[inline(always)]
pub fn fixed_walls<const N: usize>(board: &Words<N>) -> u64 {
    board.rows().iter().fold(0, |bits, &row| bits >> 1 | at_least(row, FIXED))
}

/// The count of cells up to the last one that is marked.
#[inline(always)]
fn through_last(marks: u64) -> usize {
    8 - marks.leading_zeros() as usize / 8
}

impl Chain {
    /// The chain of a board that play has reached from one that was anchored, or not. Nearly every move down takes the
    /// walls out of the first row, which is too common to be worth reading.
    #[inline(always)]
    pub fn after<const N: usize>(was_anchored: bool, board: &Words<N>) -> Self {
        if was_anchored && !is_anchored(board) {
            Self { waste: UPROOTED, ..Self::default() }
        } else {
            Self::of(board)
        }
    }

    /// Reads the last row that has a fixed wall in the direction that wastes less.
    #[inline(always)]
    pub fn of<const N: usize>(board: &Words<N>) -> Self {
        if !has_walls(board.size()) {
            return Self::default();
        }
        let (rows, width) = (board.rows(), board.size().columns());
        let last_with = |rank| rows.iter().rposition(|&row| at_least(row, rank) != 0).unwrap_or(0);
        let reader = Reader { board, last_fixed: last_with(FIXED), last_loose: last_with(FIXED - 1) };
        let row = rows[reader.last_fixed];
        let is_reversed = row >> (8 * (width - 1)) > row & 0xff;
        let chain = reader.read(is_reversed);
        if chain.waste == 0 {
            return chain;
        }
        let other = reader.read(!is_reversed);
        if other.waste < chain.waste { other } else { chain }
    }
}

/// A board, with the numbers of its last rows that have a fixed wall and a 512.
struct Reader<'a, const N: usize> {
    board: &'a Words<N>,
    last_fixed: usize,
    last_loose: usize,
}

impl<const N: usize> Reader<'_, N> {
    #[inline(always)]
    fn read(&self, mut is_reversed: bool) -> Chain {
        let (mut number, width) = (self.last_fixed, self.board.size().columns());
        let mut walls = self.walls(number, is_reversed);
        let waste = if walls == 0 { 0 } else { self.waste(walls, is_reversed) };
        // Any walls in later rows are a plain run, with no fault.
        while walls == width {
            (number, is_reversed) = (number + 1, !is_reversed);
            walls = self.walls(number, is_reversed);
        }
        Chain { head: (number, walls), is_reversed, waste }
    }

    /// How many cells of a row count as walls.
    #[inline(always)]
    fn walls(&self, number: usize, is_reversed: bool) -> usize {
        let row = self.board.rows().get(number).copied().unwrap_or(0);
        let (ranks, loose) = (along(row, is_reversed, self.board.size().columns()), FIXED - 1);
        let run = |from: usize, rank| {
            (!at_least(ranks, rank) & TOPS & !first(from)).trailing_zeros() as usize / 8 - from
        };
        let mut walls = through_last(at_least(ranks, FIXED));
        walls += run(walls, loose);
        if number >= self.last_loose && at_least(ranks & !first(walls), loose) == 0 {
            walls += run(walls, LEAST_WALL);
        }
        walls
    }

    /// The waste up to the last of so many `walls` in the last fixed row.
    #[inline(always)]
    fn waste(&self, walls: usize, is_reversed: bool) -> u32 {
        let (mut row, width) = (self.board.rows()[self.last_fixed], self.board.size().columns());
        let ranks = along(row, is_reversed, width);
        let tiles = (at_least(ranks, 1) & first(walls)).count_ones() as usize;
        if tiles < walls {
            row = along(closed_up(ranks), is_reversed, width);
        }
        let linked = self.linked(row, if is_reversed { width - tiles } else { tiles - 1 });
        let cells = (self.last_fixed * width + tiles - linked) as u32;
        // An empty cell in an earlier row counts twice, so that the walls go back up at once after a move down.
        let sunk =
            if cells > 0 { (self.board.empty_bits() & first(self.last_fixed)).count_ones() } else { 0 };
        CELL * (cells + sunk) + if tiles < walls { GAP } else { 0 }
    }

    /// How many tiles can merge one into the next, from the one in this column of the last fixed row. They rise along
    /// each row to its leader, which must be no larger than the tile above it.
    #[inline(always)]
    fn linked(&self, mut ranks: u64, mut column: usize) -> usize {
        let mut count = 0;
        for number in (0..=self.last_fixed).rev() {
            let smaller = |neighbours: u64| !((neighbours | TOPS) - ranks) & TOPS;
            let left = (smaller(ranks << 8) << (56 - 8 * column)).leading_zeros() as usize / 8;
            let right = (smaller(ranks >> 8) >> (8 * column)).trailing_zeros() as usize / 8;
            column = if left >= right { column - left } else { column + right };
            count += 1 + left.max(right);
            let above = self.board.rows().get(number.wrapping_sub(1)).copied().unwrap_or(0);
            if above >> (8 * column) & 0xff < ranks >> (8 * column) & 0xff {
                break;
            }
            ranks = above;
        }
        count
    }
}

/// A row with its tiles slid to the start, and none merged.
#[inline(never)]
fn closed_up(ranks: u64) -> u64 {
    ranks.to_le_bytes().into_iter().filter(|&rank| rank > 0).rfold(0, |row, rank| row << 8 | u64::from(rank))
}
