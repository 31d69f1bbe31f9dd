//! The large tiles, as a chain that winds through the rows from the top.
//!
//! ```text
//! 8192  4096  1024   512      Walls: each is at least 256, and as large as every tile after it.
//!    4    16    64   256      The head, here the 64, is the cell after the last wall.
//!    2     .     8     .
//! ```
//!
//! A chain with a fault is still a chain, which only wastes some cells:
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
    has_walls(board.size()) && at_least(board.rows()[0], LEAST_WALL + 2) != 0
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

    /// Reads each row in the direction that wastes less.
    #[inline(always)]
    pub fn of<const N: usize>(board: &Words<N>) -> Self {
        if !has_walls(board.size()) {
            return Self::default();
        }
        let (rows, width) = (board.rows(), board.size().columns());
        let rows_with = |rank| rows.iter().rposition(|&row| at_least(row, rank) != 0).unwrap_or(0);
        let (last_loose, last_fixed) = (rows_with(LEAST_WALL + 1), rows_with(LEAST_WALL + 2));
        let is_reversed = rows[0] >> (8 * (width - 1)) > rows[0] & 0xff;
        let (mut chain, mut above) = (Self { is_reversed, ..Self::default() }, 0);
        for (number, &ranks) in rows.iter().enumerate().take(board.size().rows()) {
            let below = LEAST_WALL + u8::from(number < last_loose) + u8::from(number < last_fixed);
            let row = |is_reversed| Row {
                ranks: along(ranks, is_reversed, width),
                above: (number > 0).then(|| along(above, is_reversed, width)),
                winds: is_reversed == chain.is_reversed,
                width,
            };
            let (mut waste, mut walls) = row(chain.is_reversed).read(below);
            if waste > 0 {
                let other = row(!chain.is_reversed).read(below);
                if other.0 < waste {
                    ((waste, walls), chain.is_reversed) = (other, !chain.is_reversed);
                }
            }
            chain.waste += waste;
            if walls < width {
                return Self { head: (number, walls), ..chain };
            }
            (chain.is_reversed, above) = (!chain.is_reversed, ranks);
        }
        Self { head: (board.size().rows(), 0), ..chain }
    }
}

/// One row, read in one direction.
struct Row {
    ranks: u64,
    above: Option<u64>,
    /// Whether it starts where the row above ends.
    winds: bool,
    width: usize,
}

impl Row {
    /// Its waste, and how many of its cells count as walls. `below` is the largest rank in the later rows, from that
    /// of the least wall to two more.
    #[inline(always)]
    fn read(&self, below: u8) -> (u32, usize) {
        let (ranks, walls) = (self.ranks, self.walls(below));
        let cells = first(walls) & TOPS;
        let rises = !((ranks | TOPS) - (ranks >> 8)) & cells >> 8;
        let is_in_order = at_least(ranks, LEAST_WALL) & cells == cells && rises == 0;
        let fits = |above: u64| self.winds && (walls == 0 || ranks as u8 <= above as u8);
        (if is_in_order && self.above.is_none_or(fits) { 0 } else { self.waste(walls) }, walls)
    }

    #[inline(always)]
    fn walls(&self, below: u8) -> usize {
        let (ranks, loose) = (self.ranks, LEAST_WALL + 1);
        if below > loose {
            return self.width;
        }
        let run = |from: usize, rank| {
            (!at_least(ranks, rank) & TOPS & !first(from)).trailing_zeros() as usize / 8 - from
        };
        let mut walls = through_last(at_least(ranks, loose + 1));
        walls += run(walls, loose);
        if below < loose && at_least(ranks & !first(walls), loose) == 0 {
            walls += run(walls, LEAST_WALL);
        }
        walls
    }

    #[inline(never)]
    fn waste(&self, walls: usize) -> u32 {
        let width = self.width as u32;
        let (mut cells, mut tiles, mut previous, mut leader) = (0, 0, 0, None);
        for rank in self.ranks.to_le_bytes().into_iter().take(walls).filter(|&rank| rank > 0) {
            if rank < LEAST_WALL {
                cells += 1;
            } else if rank > previous {
                cells += u32::from(previous >= LEAST_WALL);
                leader = Some((tiles, rank));
            }
            (previous, tiles) = (rank, tiles + 1);
        }
        if let Some((above, (place, rank))) = self.above.zip(leader) {
            // The tiles that come after the one above the leader must wait until it has merged.
            cells += if self.winds { place } else { width - 1 - place };
            // A leader that has outgrown that tile never will, and all above it is lost.
            cells += if rank > (above >> (8 * place)) as u8 { width + 3 } else { 0 };
        }
        match (walls, tiles) {
            (0, _) => CELL * width,
            (_, 0) => CELL * 2 * width,
            _ => CELL * cells + if (tiles as usize) < walls { GAP } else { 0 },
        }
    }
}
