//! Walking a board of any size line by line.

use super::{Direction, Size};
use crate::board::rules::slide_line;

/// The rows or the columns of a grid, each read from the wall that the tiles slide toward.
#[derive(Clone, Copy)]
pub struct Lines {
    count: usize,
    length: usize,
    first_cell: usize,
    to_next_line: usize,
    to_next_cell: isize,
}

impl Lines {
    /// The lines along which tiles move in this direction.
    pub fn toward(direction: Direction, size: Size) -> Self {
        let (rows, columns) = (size.rows(), size.columns());
        let (count, length, to_next_line, step) = match direction {
            Direction::Left | Direction::Right => (rows, columns, columns, 1),
            Direction::Up | Direction::Down => (columns, rows, 1, columns),
        };
        let (first_cell, to_next_cell) = match direction {
            Direction::Left | Direction::Up => (0, step as isize),
            Direction::Right | Direction::Down => ((length - 1) * step, -(step as isize)),
        };
        Self { count, length, first_cell, to_next_line, to_next_cell }
    }

    /// Slides every line, and returns the points; `None` when nothing changes.
    #[inline]
    pub fn slide(self, board: &mut [u8]) -> Option<u64> {
        let mut buffer = [0; Size::MAX_SIDE];
        let (mut gain, mut moved) = (0, false);
        for line in 0..self.count {
            let ranks = self.read(board, line, &mut buffer);
            gain += slide_line(ranks);
            for (&rank, cell) in ranks.iter().zip(self.cells(line)) {
                moved |= std::mem::replace(&mut board[cell], rank) != rank;
            }
        }
        moved.then_some(gain)
    }

    /// Whether sliding would change anything.
    pub fn can_slide(self, board: &[u8]) -> bool {
        let mut buffer = [0; Size::MAX_SIDE];
        (0..self.count).any(|line| {
            let ranks = self.read(board, line, &mut buffer);
            slide_line(ranks);
            !self.cells(line).map(|cell| board[cell]).eq(ranks.iter().copied())
        })
    }

    /// Copies one line's ranks to the start of `buffer`.
    #[inline]
    pub fn read<'a>(self, board: &[u8], line: usize, buffer: &'a mut [u8; Size::MAX_SIDE]) -> &'a mut [u8] {
        let ranks = &mut buffer[..self.length];
        for (rank, cell) in ranks.iter_mut().zip(self.cells(line)) {
            *rank = board[cell];
        }
        ranks
    }

    #[inline]
    fn cells(self, line: usize) -> impl Iterator<Item = usize> {
        let first = self.first_cell + line * self.to_next_line;
        (0..self.length as isize).map(move |step| first.wrapping_add_signed(step * self.to_next_cell))
    }
}
