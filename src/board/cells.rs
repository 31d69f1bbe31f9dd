//! A grid that lives on the stack, for searching boards of any size.

use super::{Board, Cell, Direction, Grid, Lines, Size};
use crate::seed::draw;

/// A board of up to `N` cells, a multiple of 8, with a byte for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cells<const N: usize> {
    ranks: [u8; N],
    size: Size,
}

impl<const N: usize> Cells<N> {
    /// A copy of the grid, if it fits.
    pub fn new(grid: &Grid) -> Option<Self> {
        let mut ranks = [0; N];
        ranks.get_mut(..grid.size().cells())?.copy_from_slice(grid.ranks());
        Some(Self { ranks, size: grid.size() })
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Each cell's rank, row by row.
    #[inline]
    pub fn ranks(&self) -> &[u8] {
        &self.ranks[..self.size.cells()]
    }
}

impl<const N: usize> Board for Cells<N> {
    #[inline]
    fn key(&self) -> u64 {
        let words = self.ranks[..self.size.cells().next_multiple_of(8)].as_chunks().0;
        words.iter().fold(self.size.key(), |key, &word| draw(key, u64::from_le_bytes(word)))
    }

    #[inline]
    fn empty_count(&self) -> u32 {
        self.ranks().iter().map(|&rank| u32::from(rank == 0)).sum()
    }

    #[inline]
    fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.ranks().iter().enumerate().filter(|&(_, &rank)| rank == 0).map(|(cell, _)| cell as Cell)
    }

    #[inline]
    fn with_tile(&self, cell: Cell, rank: u8) -> Self {
        let mut board = *self;
        board.ranks[cell as usize] = rank;
        board
    }

    #[inline(never)]
    fn slides(&self) -> [Self; 4] {
        Direction::ALL.map(|direction| {
            let mut after = *self;
            Lines::toward(direction, self.size).slide(&mut after.ranks);
            after
        })
    }
}
