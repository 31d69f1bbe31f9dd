//! Positions as text: the program's notation, and the forms that people and other programs write.

mod values;
mod web;

use std::{fmt, fmt::Write, str::FromStr};

use super::{Grid, Size};
use crate::text::{self, excerpt};

/// The longest text that is read as a position.
pub const MAX_POSITION_BYTES: usize = 1 << 20;

/// Text or a number that is not a position, a size, a tile or a direction. The message names the
/// cause in one line, and is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
}

impl ParseError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }

    pub(super) fn cell(row: usize, column: usize, found: &str, fault: &str) -> Self {
        let (row, column) = (row + 1, column + 1);
        Self::new(format!("row {row}, cell {column} of the position is {found}, which is {fault}"))
    }
}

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
        if text.len() > MAX_POSITION_BYTES {
            return Err(ParseError::new("the position is over 1 MiB long"));
        }
        let text = text.trim_start_matches('\u{feff}');
        if let Some(state) = web::find(text) {
            return web::parse(&state);
        }
        let words: Vec<&str> = text.split(ends_row).map(unquoted).filter(|row| !row.is_empty()).collect();
        match words[..] {
            [] => Err(ParseError::new("the position is empty")),
            [word] if is_one_word(word) => parse_bare_digits(word),
            _ if text.split(ends_line).filter(|line| is_whole_position(line)).count() > 1 => {
                Err(ParseError::new("the text holds more than one position"))
            }
            _ if words.iter().all(|word| is_one_word(word)) => parse_digits(&words),
            _ => parse_below_title(text),
        }
    }
}

impl Grid {
    /// Reads a position from a file's bytes: UTF-8, UTF-16 with a byte-order mark, or Latin-1.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ParseError> {
        text::decode(bytes).parse()
    }
}

fn ends_row(letter: char) -> bool {
    letter == '/' || ends_line(letter)
}

fn ends_line(letter: char) -> bool {
    matches!(letter, '\n' | '\r' | '\u{85}' | '\u{2028}')
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\'', '`', '\u{1a}']).trim()
}

fn is_one_word(text: &str) -> bool {
    !text.contains(values::separates_cells)
}

/// Several rows on one line.
fn is_whole_position(line: &str) -> bool {
    let mut rows = line.split('/').map(unquoted).filter(|row| !row.is_empty());
    rows.clone().count() > 1 && rows.all(|row| is_one_word(row) && row.contains(char::is_numeric))
}

/// A position with separators or a title: the notation on the last line, or else tile values.
fn parse_below_title(text: &str) -> Result<Grid, ParseError> {
    let mut lines = text.split(ends_line).map(unquoted).filter(|line| !line.is_empty());
    let notation = lines.next_back().filter(|last| is_one_word(last)).and_then(|last| last.parse().ok());
    match notation {
        // A second position above the last is not a title, and must not be dropped in silence.
        Some(grid) if lines.all(values::is_prose) => Ok(grid),
        _ => values::parse(text),
    }
}

fn parse_bare_digits(word: &str) -> Result<Grid, ParseError> {
    match word.len() {
        16 if word.is_ascii() => parse_digits(&[0, 4, 8, 12].map(|start| &word[start..start + 4])),
        9 if word.is_ascii() => parse_digits(&[0, 3, 6].map(|start| &word[start..start + 3])),
        _ => Err(ParseError::new(format!(
            "the position {} is not rows joined by /, nor 16 or 9 digits",
            excerpt(word)
        ))),
    }
}

fn parse_digits(rows: &[&str]) -> Result<Grid, ParseError> {
    let rank = |digit: &char| match digit.to_digit(36) {
        Some(rank) => Ok(rank as u8),
        None => Err((excerpt(&digit.to_string()), "not a digit or a letter")),
    };
    assemble(&rows.iter().map(|row| row.chars().collect()).collect::<Vec<_>>(), rank)
}

/// What a cell holds, as it should be shown, and why that is no tile.
type CellFault = (String, &'static str);

/// Builds the grid from rows of cells in any form, and names the first row or cell at fault.
fn assemble<Cell>(
    rows: &[Vec<Cell>],
    rank: impl Fn(&Cell) -> Result<u8, CellFault>,
) -> Result<Grid, ParseError> {
    let columns = rows.first().map_or(0, Vec::len);
    let mut ranks = Vec::new();
    for (row, cells) in rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            ranks.push(rank(cell).map_err(|(found, fault)| ParseError::cell(row, column, &found, fault))?);
        }
        if cells.len() != columns {
            let (row, found) = (row + 1, cells.len());
            let cells = if found == 1 { "cell" } else { "cells" };
            return Err(ParseError::new(format!(
                "row {row} of the position has {found} {cells}, but row 1 has {columns}"
            )));
        }
    }
    Grid::from_ranks(Size::new(rows.len(), columns)?, &ranks)
}
