//! The names of cells.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text::excerpt;
use crate::{ParseError, Size};

const LETTERS: usize = 26;

/// A place on a board, written as in a spreadsheet: `a1` is the top left, and `aa1` comes after `z1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// From 0, at the top.
    pub row: u8,
    /// From 0, at the left.
    pub column: u8,
}

impl Cell {
    /// The cell at this place in [`Grid::ranks`](crate::Grid::ranks).
    pub(super) fn at(index: usize, size: Size) -> Self {
        Self { row: (index / size.columns()) as u8, column: (index % size.columns()) as u8 }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (column, letter) = (usize::from(self.column), |index: usize| char::from(b'a' + index as u8));
        let first = String::from_iter((column / LETTERS).checked_sub(1).map(letter));
        write!(f, "{first}{}{}", letter(column % LETTERS), usize::from(self.row) + 1)
    }
}

/// Reads a name in either case.
impl FromStr for Cell {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().to_ascii_lowercase();
        let digits = name.trim_start_matches(|letter: char| letter.is_ascii_lowercase());
        let column = match name.as_bytes()[..name.len() - digits.len()] {
            [only] => u8::checked_sub(only, b'a'),
            [first, second] => {
                (first - b'a' + 1).checked_mul(LETTERS as u8).and_then(|base| base.checked_add(second - b'a'))
            }
            _ => None,
        };
        let row = digits
            .parse::<u8>()
            .ok()
            .filter(|_| !digits.starts_with('+'))
            .and_then(|number| number.checked_sub(1));
        let cell = row.zip(column).map(|(row, column)| Self { row, column });
        cell.ok_or_else(|| ParseError::new(format!("{} is not a cell; a1 is the top left", excerpt(text))))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
