//! A board of any size, with a byte for each cell.

use super::{Direction, Packed, ParseError, Size, Tile};
use crate::rules::{MAX_RANK, slide_line};

/// The tiles on a board. Rows and columns count from 0, at the top left.
///
/// `Display` writes the position notation, and `FromStr` reads it along with the other forms that
/// people type.
///
/// ```
/// use slide2048::{Direction, Grid};
///
/// let grid: Grid = "2 2 4 / 0 0 8".parse()?;
/// let slide = grid.slide(Direction::Left).unwrap();
/// assert_eq!((slide.after.to_string(), slide.gain), ("220/300".to_owned(), 4));
/// # Ok::<(), slide2048::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    size: Size,
    ranks: Vec<u8>,
}

/// What a move does before the new tile appears.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slide {
    /// The board after the slide.
    pub after: Grid,
    /// The points that the merges score.
    pub gain: u64,
}

impl Grid {
    /// A board with no tiles.
    pub fn empty(size: Size) -> Self {
        Self { size, ranks: vec![0; size.cells()] }
    }

    /// A board from the ranks of its cells, as [`Grid::ranks`] gives them.
    pub fn from_ranks(size: Size, ranks: &[u8]) -> Result<Self, ParseError> {
        if ranks.len() != size.cells() {
            let (wanted, found) = (size.cells(), ranks.len());
            return Err(ParseError::new(format!("a {size} board has {wanted} cells, not {found}")));
        }
        if let Some(cell) = ranks.iter().position(|&rank| rank > MAX_RANK) {
            let (row, column) = (cell / size.columns(), cell % size.columns());
            let found = format!("2^{}", ranks[cell]);
            return Err(ParseError::cell(row, column, &found, "larger than the largest tile, 2^35"));
        }
        Ok(Self { size, ranks: ranks.to_vec() })
    }

    /// The board's shape.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Each cell's exponent, row by row from the top, with 0 for an empty cell.
    pub fn ranks(&self) -> &[u8] {
        &self.ranks
    }

    pub(crate) fn ranks_mut(&mut self) -> &mut [u8] {
        &mut self.ranks
    }

    /// The ranks, when the board is 4x4.
    pub(crate) fn classic_ranks(&self) -> Option<&[u8; 16]> {
        self.ranks.first_chunk().filter(|_| self.size == Size::CLASSIC)
    }

    /// The tile in a cell; `None` when it is empty or off the board.
    pub fn tile(&self, row: usize, column: usize) -> Option<Tile> {
        Tile::from_rank(self.ranks[self.cell_at(row, column)?])
    }

    pub(crate) fn cell_at(&self, row: usize, column: usize) -> Option<usize> {
        (row < self.size.rows() && column < self.size.columns()).then(|| row * self.size.columns() + column)
    }

    /// The largest tile; `None` on an empty board.
    pub fn max_tile(&self) -> Option<Tile> {
        Tile::from_rank(self.ranks.iter().fold(0, |top, &rank| rank.max(top)))
    }

    /// The number of empty cells.
    pub fn empty_cells(&self) -> usize {
        self.ranks.iter().map(|&rank| u16::from(rank == 0)).sum::<u16>().into()
    }

    /// The empty cell that 32 random bits pick. The board must have one.
    #[inline]
    pub(crate) fn pick_empty(&self, random: u32) -> usize {
        if let Some(packed) = self.packed_for_one_slide() {
            return packed.pick_empty(random).trailing_zeros() as usize / 4;
        }
        let skipped = (u64::from(random) * self.empty_cells() as u64) >> 32;
        let mut empty = (0..self.ranks.len()).filter(|&cell| self.ranks[cell] == 0);
        empty.nth(skipped as usize).unwrap_or_default()
    }

    /// The sum of the tiles' values.
    pub fn tile_sum(&self) -> u64 {
        self.ranks.iter().map(|&rank| (1 << rank) & !1).sum()
    }

    /// The result of a move; `None` when it changes nothing.
    pub fn slide(&self, direction: Direction) -> Option<Slide> {
        let mut after = self.clone();
        after.slide_in_place(direction).map(|gain| Slide { after, gain })
    }

    /// Makes a move without allocating, and returns its points; `None` when it changes nothing.
    #[inline]
    pub fn slide_in_place(&mut self, direction: Direction) -> Option<u64> {
        let Some(before) = self.packed_for_one_slide() else {
            return self.slide_each_line(direction);
        };
        let after = before.slid(direction);
        self.ranks.copy_from_slice(&after.ranks());
        (after != before).then(|| before.gain(direction).into())
    }

    /// One slide makes no 65536 unless there is a 32768 already.
    #[inline]
    fn packed_for_one_slide(&self) -> Option<Packed> {
        let ranks = self.classic_ranks()?;
        ranks.iter().fold(true, |fits, &rank| fits & (rank < 15)).then(|| Packed::from_ranks(ranks))
    }

    fn slide_each_line(&mut self, direction: Direction) -> Option<u64> {
        let lines = Lines::toward(direction, self.size);
        let mut buffer = [0; Size::MAX_SIDE];
        let ranks = &mut buffer[..lines.length];
        let (mut gain, mut moved) = (0, false);
        for line in 0..lines.count {
            for (rank, cell) in ranks.iter_mut().zip(lines.cells(line)) {
                *rank = self.ranks[cell];
            }
            gain += slide_line(ranks);
            for (&rank, cell) in ranks.iter().zip(lines.cells(line)) {
                moved |= std::mem::replace(&mut self.ranks[cell], rank) != rank;
            }
        }
        moved.then_some(gain)
    }

    /// Whether a move changes anything.
    pub fn can_slide(&self, direction: Direction) -> bool {
        let lines = Lines::toward(direction, self.size);
        let mut buffer = [0; Size::MAX_SIDE];
        let ranks = &mut buffer[..lines.length];
        (0..lines.count).any(|line| {
            for (rank, cell) in ranks.iter_mut().zip(lines.cells(line)) {
                *rank = self.ranks[cell];
            }
            slide_line(ranks);
            !lines.cells(line).map(|cell| self.ranks[cell]).eq(ranks.iter().copied())
        })
    }

    /// The moves that change something, in the order of their numbers.
    pub fn legal_moves(&self) -> impl Iterator<Item = Direction> + '_ {
        Direction::ALL.into_iter().filter(|&direction| self.can_slide(direction))
    }
}

/// The rows or the columns of a grid, each read from the wall that the tiles slide toward.
#[derive(Clone, Copy)]
struct Lines {
    count: usize,
    length: usize,
    first_cell: usize,
    to_next_line: usize,
    to_next_cell: isize,
}

impl Lines {
    fn toward(direction: Direction, size: Size) -> Self {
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

    fn cells(self, line: usize) -> impl Iterator<Item = usize> {
        let first = self.first_cell + line * self.to_next_line;
        (0..self.length as isize).map(move |step| first.wrapping_add_signed(step * self.to_next_cell))
    }
}
