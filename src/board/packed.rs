//! A 4x4 board in one `u64`.
//!
//! Each cell is the four bits of its rank, numbered from the lowest:
//!
//! ```text
//!  0  1  2  3      bits  0..16
//!  4  5  6  7      bits 16..32
//!  8  9 10 11      bits 32..48
//! 12 13 14 15      bits 48..64
//! ```
//!
//! Four bits end at 32768, so this is a view of the game, exact while no 65536 can be made.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitXor, Shl, Shr};

use wide::u64x2;

use super::{Direction, Fours, Grid, Size, built_table};

built_table!(static SLIDES = "slides.bin" or crate::board::rules::row::slides);
built_table!(static GAINS = "gains.bin" or crate::board::rules::row::gain);

/// The lowest bit of every cell.
const CELL_BITS: u64 = 0x1111_1111_1111_1111;
/// The bits of the cells in the first column.
pub const FIRST_COLUMN: u64 = 0x000f_000f_000f_000f;

/// A 4x4 board with tiles up to 32768.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Packed(pub u64);

impl Packed {
    /// The grid as a packed board, if it is 4x4 and stays exact for `moves` moves. A slide keeps
    /// the tile sum and a spawn adds at most 4, so the sum tells when a 65536 is out of reach.
    #[inline]
    pub fn exact(grid: &Grid, moves: u32) -> Option<Self> {
        Self::holding(grid.classic_ranks()?)
            .filter(|board| board.tile_sum().saturating_add(moves.saturating_mul(4)) < 1 << 16)
    }

    /// The board with these ranks, if all are under 16.
    #[inline(always)]
    pub fn holding(ranks: &[u8; 16]) -> Option<Self> {
        (u128::from_le_bytes(*ranks) & u128::from_le_bytes([0xf0; 16]) == 0).then(|| Self::from_ranks(ranks))
    }

    /// Packs sixteen ranks, each under 16.
    #[inline(always)]
    pub fn from_ranks(ranks: &[u8; 16]) -> Self {
        let squeeze = |bytes: u64| {
            let pairs = (bytes | bytes >> 4) & 0x00ff_00ff_00ff_00ff;
            let rows = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
            (rows | rows >> 16) & 0xffff_ffff
        };
        let bytes = u128::from_le_bytes(*ranks);
        Self(squeeze(bytes as u64) | squeeze((bytes >> 64) as u64) << 32)
    }

    /// The rank of every cell, row by row.
    #[inline(always)]
    pub fn ranks(self) -> [u8; 16] {
        crate::simd::digits(self.0).to_array()
    }

    /// The sum of the tiles.
    #[inline(always)]
    pub fn tile_sum(self) -> u32 {
        self.tally() as u32
    }

    /// The sum of the tiles, and 32 bits higher that of each tile times its rank. A slide keeps the first, and adds its
    /// points to the second.
    #[inline(always)]
    fn tally(self) -> u64 {
        static OF_TWO_CELLS: [u64; 256] = {
            const fn of(rank: usize) -> u64 {
                (1 << rank & !1) * (1 + ((rank as u64) << 32))
            }
            let (mut sums, mut byte) = ([0; 256], 0);
            while byte < 256 {
                sums[byte] = of(byte % 16) + of(byte / 16);
                byte += 1;
            }
            sums
        };
        self.0.to_le_bytes().iter().map(|&pair| OF_TWO_CELLS[usize::from(pair)]).sum()
    }

    /// The lowest bit of each cell that holds this rank or more.
    #[inline(always)]
    pub fn cells_from(self, rank: u8) -> u64 {
        const BYTES: u64 = 0x0101_0101_0101_0101;
        let carries = |cells: u64| ((cells & (0xf * BYTES)) + u64::from(16 - rank) * BYTES) & BYTES << 4;
        carries(self.0) >> 4 | carries(self.0 >> 4)
    }

    /// The same board as a grid.
    pub fn to_grid(self) -> Grid {
        let mut grid = Grid::empty(Size::CLASSIC);
        grid.ranks_mut().copy_from_slice(&self.ranks());
        grid
    }

    /// The rows, from the top.
    #[inline(always)]
    pub fn rows(self) -> [u16; 4] {
        [self.0 as u16, (self.0 >> 16) as u16, (self.0 >> 32) as u16, (self.0 >> 48) as u16]
    }

    /// Rows become columns.
    #[inline(always)]
    pub fn transposed(self) -> Self {
        Self(transposed(self.0))
    }

    /// One row slid left, and slid right.
    #[inline(always)]
    pub fn slide_row(row: u16) -> [u16; 2] {
        let both = u32::from_le_bytes(SLIDES[usize::from(row)]);
        [both as u16, (both >> 16) as u16]
    }

    /// The board slid left, and slid right.
    #[inline(always)]
    pub fn slide_rows(self) -> [Self; 2] {
        const LEFTS: u64 = 0x0000_ffff_0000_ffff;
        let both = |shift: u32| u64::from(u32::from_le_bytes(SLIDES[usize::from((self.0 >> shift) as u16)]));
        let (even, odd) = (both(0) | both(32) << 32, both(16) | both(48) << 32);
        // Trade the even rows' right slides for the odd rows' left ones.
        let traded = (even >> 16 ^ odd) & LEFTS;
        [Self(even ^ traded << 16), Self(odd ^ traded)]
    }

    /// The board after each slide, by direction number. A move that changes nothing gives `self`.
    #[inline(always)]
    pub fn slides(self) -> [Self; 4] {
        let [left, right] = self.slide_rows();
        let [up, down] = self.transposed().slide_rows();
        let [up, down] = transposed(u64x2::new([up.0, down.0])).to_array();
        [right, Self(up), left, Self(down)]
    }

    /// The board after one slide. A move that changes nothing gives `self`.
    #[inline(always)]
    pub fn slid(self, direction: Direction) -> Self {
        self.lines(direction).slid_rows(direction.is_forward()).lines(direction)
    }

    /// The board slid left, or else right.
    #[inline(always)]
    pub fn slid_rows(self, is_left: bool) -> Self {
        // Which move a bot makes cannot be predicted.
        let [left, right] = self.slide_rows();
        select_unpredictable(is_left, left, right)
    }

    /// 1 or 0 for whether each move changes the board, by direction number. It needs no table and no branch.
    #[inline(always)]
    pub fn legal(self) -> [u64; 4] {
        let empty = self.empty_bits();
        // Toward the first cell of a line and toward its last, for the pairs of cells that are `step` bits apart.
        let both_ways = |step: u32, pairs: u64| {
            let merges = Self(self.0 ^ self.0 >> step).empty_bits() & !empty;
            let can_slide = |gaps: u64| u64::from((gaps | merges) & pairs != 0);
            [can_slide(empty & !empty >> step), can_slide(!empty & empty >> step)]
        };
        let ([left, right], [up, down]) =
            (both_ways(4, 0x0111_0111_0111_0111), both_ways(16, CELL_BITS >> 16));
        [right, up, left, down]
    }

    /// Whether a cell holds this rank.
    #[inline(always)]
    pub fn has_rank(self, rank: u64) -> bool {
        (rank < 16) & (Self(self.0 ^ rank.wrapping_mul(CELL_BITS)).empty_bits() != 0)
    }

    /// The board with the lines along which a move slides as its rows.
    #[inline(always)]
    pub fn lines(self, direction: Direction) -> Self {
        select_unpredictable(matches!(direction, Direction::Left | Direction::Right), self, self.transposed())
    }

    /// The points of the slide that gave this afterstate. Between a bot's moves it is quicker than [`Packed::gain`], whose
    /// large table has left the cache by then.
    #[inline(always)]
    pub fn gain_to(self, after: Self) -> u32 {
        (after.tally().wrapping_sub(self.tally()) >> 32) as u32
    }

    /// The points that a slide scores.
    #[inline(always)]
    pub fn gain(self, direction: Direction) -> u32 {
        let lines = self.lines(direction);
        let gain = |shift: u32| u32::from_le_bytes(GAINS[usize::from((lines.0 >> shift) as u16)]);
        gain(0) + gain(16) + gain(32) + gain(48)
    }

    /// The lowest bit of each empty cell. Such a bit times a rank is that tile in that cell.
    #[inline(always)]
    pub fn empty_bits(self) -> u64 {
        let pairs = self.0 | self.0 >> 2;
        !(pairs | pairs >> 1) & CELL_BITS
    }

    /// The board with the new tile that 64 random bits draw.
    #[inline(always)]
    pub fn with_new_tile(self, random: u64, fours: Fours) -> Self {
        Self(self.0 | (self.pick_empty((random >> 32) as u32) * u64::from(fours.rank(random))))
    }

    /// The lowest bit of the empty cell that 32 random bits pick, or 0 on a full board.
    #[inline(always)]
    pub fn pick_empty(self, random: u32) -> u64 {
        let empty = self.empty_bits();
        // Each cell of the product holds the count of the empty cells before it.
        let before = (empty << 4).wrapping_mul(CELL_BITS);
        let skipped = (u64::from(random) * ((before >> 60) + (empty >> 60))) >> 32;
        Self(before ^ (skipped * CELL_BITS)).empty_bits() & empty
    }
}

/// One board transposed, or one in each lane of a vector.
#[inline(always)]
fn transposed<T>(board: T) -> T
where
    T: Copy
        + From<u64>
        + BitAnd<Output = T>
        + BitXor<Output = T>
        + Shl<u32, Output = T>
        + Shr<u32, Output = T>,
{
    let swapped = |board: T, low: u64, distance: u32| {
        let change = (board ^ board >> distance) & T::from(low);
        board ^ change ^ change << distance
    };
    // Swap across the diagonal inside each 2x2 block, then swap the two blocks off the diagonal.
    swapped(swapped(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}
