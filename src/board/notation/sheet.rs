//! Rows of numbers with no frame: typed with spaces between them, or copied or saved from a spreadsheet.

use super::cell::{self, Cell, Numbers, Rows};
use super::error::ParseError;
use super::lines::{self, Kind, Line};
use super::pattern::pattern;
use crate::board::{Grid, Size};

/// What may divide the cells. The first wins a tie, so that tabs keep their blank cells.
const SEPARATORS: [char; 5] = ['\t', '|', ';', ',', ' '];

/// A larger sheet is no board with a margin.
const LONGEST_SIDE: usize = 4 * Size::MAX_SIDE;

/// `None` unless some line has two cells.
pub fn read(text: &str, numbers: Numbers) -> Option<Result<Grid, ParseError>> {
    let text = text.trim_matches(['\n', ' ']);
    // A game's name is the one title that looks like a tile.
    let text = pattern!(r"^2048[ \t;,]*\n[=-]*\n|^2048\n").replace(text, "");
    let is_one_line = !text.contains('\n');
    let row_end = if text.contains('/') || !pattern!(r"\d[ ,]+\d.*;").is_match(&text) { '/' } else { ';' };
    let text: Vec<&str> = match is_one_line {
        true => text.trim_matches(['"', '\'', '`']).split(row_end).map(str::trim).collect(),
        false => text.lines().collect(),
    };
    let divided = SEPARATORS.map(|separator| Vec::from_iter(text.iter().map(|text| line(text, separator))));
    let mut lines = divided.into_iter().rev().max_by_key(|lines| fit(lines))?;
    lines.iter().find(|line| line.kind == Kind::Row && line.cells.len() > 1)?;
    if is_one_line {
        lines.iter_mut().filter(|line| line.kind == Kind::Caption).for_each(|line| line.kind = Kind::Row);
    }
    // Blank rows above a sheet's header are no part of the board.
    let top =
        lines.iter().position(|line| line.kind == Kind::Row && !line.cells.iter().all(Cell::is_blank))?;
    let header = lines[..top].iter().rposition(|line| line.kind == Kind::Caption).unwrap_or(0);
    Some(lines::board(&lines[header..])?.and_then(|board| {
        let mut rows = lines::rows(board);
        lines::drop_numbering(&mut rows, numbers);
        cell::grid(without_margins(rows)?, numbers)
    }))
}

fn line(text: &str, separator: char) -> Line<'_> {
    if text.trim().is_empty() && !(separator == '\t' && text.contains('\t')) {
        return Line::without_cells(Kind::Blank, text);
    }
    if pattern!(r"^[-=+|:]*(--|==)[-=+|:]*$").is_match(text.trim()) {
        return Line::without_cells(Kind::Rule, text);
    }
    // A program that prints its rows one by one leaves brackets around each.
    let row = text.trim_matches(' ');
    let row =
        row.strip_prefix('[').and_then(|row| row.trim_end_matches(',').strip_suffix(']')).unwrap_or(row);
    if separator == ' ' {
        return Line::new(text, row.split_whitespace());
    }
    let mut is_quoted = false;
    let divides = |letter: char| {
        is_quoted ^= letter == '"';
        letter == separator && !is_quoted
    };
    Line::new(text, row.split(divides))
}

/// How well a separator divides the lines: by the rows that hold only cells, and then by all rows.
fn fit(lines: &[Line]) -> (usize, usize) {
    let rows = || lines.iter().filter(|line| line.kind == Kind::Row && line.cells.len() > 1);
    (rows().filter(|row| row.cells.iter().all(|cell| cell.number.is_some())).count(), rows().count())
}

/// A blank row or column may be empty cells, or a margin. This decides only where one reading is far likelier.
fn without_margins(rows: Rows) -> Result<Rows, ParseError> {
    let is_filled = |cell: &Cell| !cell.is_blank();
    let (height, width) = (rows.len(), rows.iter().map(Vec::len).max().unwrap_or(0));
    let has_slip = rows.iter().flatten().any(|cell| cell.number.is_none());
    if has_slip || height < 2 || height.max(width) > LONGEST_SIDE || rows.iter().flatten().all(is_filled) {
        return Ok(rows);
    }
    let filled_rows = Vec::from_iter((0..height).filter(|&at| rows[at].iter().any(is_filled)));
    let filled_columns =
        Vec::from_iter((0..width).filter(|&at| rows.iter().any(|row| row.get(at).is_some_and(is_filled))));
    // From the first filled row or column to the last.
    let span = |filled: &[usize]| Some(*filled.first()?..filled.last()? + 1);
    let (down, across) = (span(&filled_rows).unwrap_or(0..0), span(&filled_columns).unwrap_or(0..0));
    if rows.iter().flatten().any(|cell| cell.number == Some(0) && is_filled(cell)) {
        // The empty cells are written out, so blanks are a margin if they leave a square, unless both are boards.
        let side = filled_rows.len();
        if filled_columns.len() == side && (side == 4 || height != width) {
            let row = |&at: &usize| filled_columns.iter().filter_map(|&c| rows[at].get(c).copied()).collect();
            return Ok(filled_rows.iter().map(row).collect());
        }
        return Ok(rows);
    }
    // Most sheets of four by four are a board, but a smaller board is often put at B2.
    let may_be_smaller = down.start > 0 && across.start > 0 || (down.len(), across.len()) == (3, 3);
    if (down.len(), across.len()) == (height, width) || (height, width) == (4, 4) && !may_be_smaller {
        return Ok(rows);
    }
    Err(ParseError::new(
        "a blank row or column at the edge may be empty cells or a margin; write 0 in every empty cell, and \
         nothing around the board",
    ))
}
