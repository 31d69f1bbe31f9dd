//! The shape of a board.

use std::{fmt, str::FromStr};

use super::rules::MAX_RANK;
use super::{ParseError, Tile};
use crate::text::excerpt;

/// Rows by columns, each 2 to 64. Written `4x3` for four rows of three cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// The 4x4 board of the original game.
    pub const CLASSIC: Self = Self { rows: 4, columns: 4 };
    /// The most cells in a row or a column.
    pub const MAX_SIDE: usize = 64;

    /// A size, or an error when a side is not 2 to 64.
    pub fn new(rows: usize, columns: usize) -> Result<Self, ParseError> {
        let side = |count: usize, name: &str| match count {
            2..=Self::MAX_SIDE => Ok(count as u8),
            _ => Err(ParseError::new(format!("a board has 2 to 64 {name}, not {count}"))),
        };
        Ok(Self { rows: side(rows, "rows")?, columns: side(columns, "columns")? })
    }

    /// The number of rows.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The number of columns.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of cells.
    pub const fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    /// Rows become columns.
    pub(crate) const fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    /// The start of a board's fingerprint.
    #[inline(always)]
    pub(super) const fn key(self) -> u64 {
        (self.rows as u64) << 8 | self.columns as u64
    }

    /// The largest tile that a game can make: each cell holds one link of a chain that starts at 4.
    pub fn largest_tile(self) -> Tile {
        Tile::clamped((self.cells() + 1).min(MAX_RANK.into()) as u8)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.rows, self.columns))
    }
}

/// Reads `4x3`, or `5` for a square.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), columns.trim().parse()) {
            (Ok(rows), Ok(columns)) => Self::new(rows, columns),
            _ => Err(ParseError::new(format!("{} is not rows x columns, such as 4x4", excerpt(text)))),
        }
    }
}
