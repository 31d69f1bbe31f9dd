//! Positions as text: the program's notation, and a grid of numbers as anything else prints one.
//!
//! The rule for a grid is that its rows hold the same number of cells, and the rest is decoration.
//! Text goes through these steps, each in its own file:
//!
//! | step | what it finds |
//! |---|---|
//! | `markup` | the plain text under colours, tags and commands |
//! | `screen` | the board in a copy of a whole screen |
//! | `token`, `number` | cells, words and punctuation |
//! | `list` | the rows that brackets make |
//! | `line` | each line's longest run of cells |
//! | `table` | the lines that are rows |
//! | `margins` | the numbering and padding around the board |
//! | `reading` | the position, or the two that fit |

mod digits;
mod error;
mod line;
mod list;
mod margins;
mod markup;
mod number;
mod pattern;
mod reading;
mod screen;
mod table;
mod token;
mod web;

use std::{fmt, fmt::Write, str::FromStr};

pub use error::ParseError;
use reading::{Fault, Numbers};

use super::Grid;
use crate::text::{self, excerpt};

/// The longest text that is read as a position.
pub const MAX_POSITION_BYTES: usize = 1 << 20;

/// Rows from the top, joined by `/`, with each cell's exponent as one base-36 digit.
/// The alternate form, `{:#}`, draws the tiles' values in a frame.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return draw(self, f);
        }
        for (cell, &rank) in self.ranks().iter().enumerate() {
            if cell > 0 && cell % self.size().columns() == 0 {
                f.write_char('/')?;
            }
            f.write_char(char::from_digit(rank.into(), 36).ok_or(fmt::Error)?)?;
        }
        Ok(())
    }
}

fn draw(grid: &Grid, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let width = grid.max_tile().map_or(0, |tile| tile.to_string().len()).max(4);
    let rule = format!("+{}", "-".repeat(width + 2)).repeat(grid.size().columns());
    writeln!(f, "{rule}+")?;
    for row in 0..grid.size().rows() {
        for column in 0..grid.size().columns() {
            match grid.tile(row, column) {
                Some(tile) => write!(f, "| {tile:>width$} ")?,
                None => write!(f, "| {:>width$} ", '.')?,
            }
        }
        writeln!(f, "|")?;
    }
    write!(f, "{rule}+")
}

impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read(text, Numbers::Values)
    }
}

impl Grid {
    /// Reads a position from a file's bytes: UTF-8, or UTF-16 with a byte-order mark. Letters of
    /// any other encoding count as decoration.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        text::decode(bytes).parse()
    }

    /// Reads a position as `parse` does, but takes the numbers of a grid as exponents: 11 is 2048.
    pub fn from_exponents(text: &str) -> Result<Self, ParseError> {
        read(text, Numbers::Exponents)
    }
}

fn read(text: &str, numbers: Numbers) -> Result<Grid, ParseError> {
    if text.len() > MAX_POSITION_BYTES {
        return Err(ParseError::new("the position is over 1 MiB long"));
    }
    if let Some(grid) = web::read(text) {
        return grid;
    }
    let plain = markup::plain(text);
    let notation = digits::whole(&plain);
    if let Some(Ok(grid)) = notation {
        return Ok(grid);
    }
    let read = match reading::read(&plain, numbers) {
        Some(Ok(grid)) => return Ok(grid),
        // What has rows of numbers is a grid with a fault, whatever else the text holds.
        Some(Err(Fault { error, has_rows: true })) => return notation.unwrap_or(Err(error)),
        one_row => {
            digits::within(&plain).or(notation).or(one_row.map(|read| read.map_err(|fault| fault.error)))
        }
    };
    read.unwrap_or_else(|| {
        Err(ParseError::new(format!("the position {} has no rows of tiles", excerpt(plain.trim()))))
    })
}
