//! A small board, held in the top left corner of a packed one.

use super::{MOST_CELLS, SolveError};
use crate::board::{Packed, Symmetry};
use crate::{Direction, Fours, Grid, Size};

/// A position within its layer: its first eight cells. The layer's tile sum gives the ninth.
pub type LayerKey = u32;

/// The shape of a small board, turned so that it is no taller than wide, and the chance of a 4 on it.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub size: Size,
    pub fours: Fours,
    /// The bits between the last column and the packed board's own, and likewise for rows.
    spare_columns: u32,
    spare_rows: u32,
    /// The bits of every cell.
    cells: u64,
}

impl Frame {
    pub fn new(size: Size, fours: Fours) -> Result<Self, SolveError> {
        if size.cells() > MOST_CELLS {
            return Err(SolveError::TooLarge(size));
        }
        let size = size.min(size.transposed());
        let (spare_columns, spare_rows) = (4 * (4 - size.columns() as u32), 16 * (4 - size.rows() as u32));
        let cells = (0x0001_0001_0001_0001 >> spare_rows) * (0xffff >> spare_columns);
        Ok(Self { size, fours, spare_columns, spare_rows, cells })
    }

    /// The grid in this frame, if it has this shape either way round, and no tile past 32768.
    pub fn place(self, grid: &Grid) -> Option<Packed> {
        let mut board = Packed(0);
        (grid.size() == self.size || grid.size() == self.size.transposed()).then_some(())?;
        for (row, ranks) in grid.ranks().chunks(grid.size().columns()).enumerate() {
            for (column, &rank) in ranks.iter().enumerate() {
                board.0 |= (rank < 16).then_some(u64::from(rank))? << (16 * row + 4 * column);
            }
        }
        Some(if grid.size() == self.size { board } else { board.transposed() })
    }

    /// The board after each slide, by direction number. A move that changes nothing gives `board`.
    #[inline(always)]
    pub fn slides(self, board: Packed) -> [Packed; 4] {
        let [right, up, left, down] = board.slides();
        [Packed(right.0 >> self.spare_columns), up, left, Packed(down.0 >> self.spare_rows)]
    }

    /// The lowest bit of each empty cell.
    #[inline(always)]
    pub fn empty_bits(self, board: Packed) -> u64 {
        board.empty_bits() & self.cells
    }

    /// The board and the points after each move that changes something.
    #[inline]
    pub fn moves(self, board: Packed) -> impl Iterator<Item = (Packed, u32)> {
        let [right, up, left, down] = self.slides(board);
        let (across, along) = (board.gain(Direction::Left), board.gain(Direction::Up));
        [(right, across), (up, along), (left, across), (down, along)]
            .into_iter()
            .filter(move |&(after, _)| after != board)
    }

    /// The board with a tile of this rank in each empty cell in turn.
    #[inline]
    pub fn spawns(self, board: Packed, rank: u8) -> impl Iterator<Item = Packed> {
        let mut empty = self.empty_bits(board);
        std::iter::from_fn(move || {
            let cell = empty & empty.wrapping_neg();
            empty ^= cell;
            (cell != 0).then_some(Packed(board.0 | (cell * u64::from(rank))))
        })
    }

    /// The same board for all mirror images of one.
    #[inline(always)]
    pub fn least_image(self, board: Packed) -> Packed {
        let mut least = self.least_reflection(board);
        if self.size.rows() == self.size.columns() {
            least = least.min(self.least_reflection(board.transposed()));
        }
        Packed(least)
    }

    /// The same key for all mirror images of a board.
    #[inline]
    pub fn key(self, board: Packed) -> LayerKey {
        let ([top, second, third, _], width) =
            (self.least_image(board).rows().map(u64::from), 16 - self.spare_columns);
        (top | second << width | third << (2 * width)) as LayerKey
    }

    #[inline]
    fn least_reflection(self, board: Packed) -> u64 {
        // Mirroring takes the board to another corner of the packed one, and the shift brings it back.
        let image = |way: Symmetry| {
            let across = if way.mirrors_columns() { self.spare_columns } else { 0 };
            way.packed(board).0 >> (across + if way.mirrors_rows() { self.spare_rows } else { 0 })
        };
        let [a, b, c, d] = Symmetry::CORNERS;
        image(a).min(image(b)).min(image(c).min(image(d)))
    }

    /// The board with this key and this tile sum.
    #[inline]
    pub fn board(self, key: LayerKey, sum: u32) -> Packed {
        let width = 16 - self.spare_columns;
        let row = |index: u32| (u64::from(key) >> (index * width) & ((1 << width) - 1)) << (16 * index);
        let first_cells: u32 = (0..8).map(|cell| (1 << (key >> (4 * cell) & 0xf)) & !1).sum();
        let ninth = u64::from((sum - first_cells).checked_ilog2().unwrap_or(0));
        Packed(row(0) | row(1) | row(2) | ninth << 40)
    }
}
