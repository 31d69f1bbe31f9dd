//! Why text is not a position, and the one place where rows of cells become a grid.

use crate::board::{Grid, Size};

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

    pub(in crate::board) fn cell(row: usize, column: usize, found: &str, fault: &str) -> Self {
        let (row, column) = (row + 1, column + 1);
        Self::new(format!("row {row}, cell {column} of the position is {found}, which is {fault}"))
    }

    /// Two readings fit. Each comes with the words that say when it holds.
    pub(super) fn ambiguous([(one, when), (other, or_when)]: [(&Grid, &str); 2]) -> Self {
        Self::new(format!(
            "the position has two readings: {one} {when}, or {other} {or_when}; give the one that you mean"
        ))
    }
}

/// The position, if all that were found are the same one.
pub fn only(mut found: impl Iterator<Item = Result<Grid, ParseError>>) -> Option<Result<Grid, ParseError>> {
    Some(found.next()?.and_then(
        |first| match found.find(|other| other.as_ref() != Ok(&first)).transpose()? {
            Some(other) => {
                Err(ParseError::new(format!("the text holds more than one position: {first} and {other}")))
            }
            None => Ok(first),
        },
    ))
}

/// What a cell holds, as it should be shown, and why that is no tile.
pub type CellFault = (String, &'static str);

/// Builds the grid from rows of cells in any form, and names the first row or cell at fault.
pub fn assemble<Cell>(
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
