//! Typing a board, cell by cell or as one line.

use crate::{Direction, Grid, ParseError, Tile};

use crate::session::Stroke;

/// Enough for the largest board's notation.
const LONGEST_LINE: usize = 1 << 16;

#[derive(Debug)]
pub struct Editor {
    pub grid: Grid,
    /// The cell's place in the ranks.
    cursor: usize,
    /// A tile's number, or with anything but digits in it, a whole position.
    pub typed: String,
}

impl Editor {
    pub fn new(grid: Grid) -> Self {
        Self { grid, cursor: 0, typed: String::new() }
    }

    /// The cursor's row and column.
    pub fn place(&self) -> (usize, usize) {
        (self.cursor / self.grid.size().columns(), self.cursor % self.grid.size().columns())
    }

    pub fn is_line(&self) -> bool {
        !self.typed.bytes().all(|letter| letter.is_ascii_digit())
    }

    /// Takes a key, and returns the board once that is finished.
    pub fn take(&mut self, stroke: Stroke) -> Result<Option<Grid>, ParseError> {
        let (size, (row, column)) = (self.grid.size(), self.place());
        let is_last = self.cursor + 1 == size.cells();
        match stroke {
            Stroke::Enter if self.is_line() => return self.typed.parse().map(Some),
            Stroke::Enter if self.typed.is_empty() || is_last => {
                return self.commit().map(|()| Some(self.grid.clone()));
            }
            Stroke::Backspace if self.typed.pop().is_some() => {}
            Stroke::Backspace => {
                self.cursor -= usize::from(self.cursor > 0 && self.grid.tile(row, column).is_none());
                self.put(0)?;
            }
            Stroke::Letter(letter) if self.is_line() => {
                self.typed.extend((self.typed.len() < LONGEST_LINE).then_some(letter));
            }
            Stroke::Escape => self.typed.clear(),
            _ if self.is_line() => {}
            // A slash between rows of numbers is no start of a line.
            Stroke::Letter('/') if self.typed.is_empty() && column == 0 => {}
            Stroke::Letter('/') if column + 1 == size.columns() => self.advance()?,
            Stroke::Letter(' ') | Stroke::Tab | Stroke::Enter => self.advance()?,
            Stroke::Letter('.') if self.typed.is_empty() => self.typed.push('0'),
            Stroke::Letter(letter) => self.typed.extend((self.typed.len() < LONGEST_LINE).then_some(letter)),
            Stroke::Arrow(direction) => {
                self.commit()?;
                let (row, column) = match direction {
                    Direction::Up => (row.saturating_sub(1), column),
                    Direction::Down => ((row + 1).min(size.rows() - 1), column),
                    Direction::Left => (row, column.saturating_sub(1)),
                    Direction::Right => (row, (column + 1).min(size.columns() - 1)),
                };
                self.cursor = row * size.columns() + column;
            }
            Stroke::Paste(_) => {}
        }
        Ok(None)
    }

    fn advance(&mut self) -> Result<(), ParseError> {
        self.commit()?;
        self.cursor = (self.cursor + 1).min(self.grid.size().cells() - 1);
        Ok(())
    }

    /// Puts the typed number in the cell. One that is no tile is dropped, and the cursor stays.
    fn commit(&mut self) -> Result<(), ParseError> {
        match &*std::mem::take(&mut self.typed) {
            "" => Ok(()),
            "0" => self.put(0),
            number => self.put(number.parse::<Tile>()?.rank()),
        }
    }

    fn put(&mut self, rank: u8) -> Result<(), ParseError> {
        let mut ranks = self.grid.ranks().to_vec();
        ranks[self.cursor] = rank;
        Grid::from_ranks(self.grid.size(), &ranks).map(|grid| self.grid = grid)
    }
}
