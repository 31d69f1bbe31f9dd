//! Tells the rows of a board from the titles, scores and numbering around them.
//!
//! A line that may be a row with a slip in it is kept, so that the slip becomes an error and not a
//! smaller board.

use super::cell::{Cell, Numbers, Rows};
use super::error::ParseError;
use crate::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Row,
    Caption,
    Rule,
    Blank,
}

#[derive(Clone, Debug)]
pub struct Line<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub cells: Vec<Cell<'a>>,
}

/// Whether three letters follow each other, which a mistyped number such as `1O24` lacks.
pub fn has_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 2)
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str, fields: impl Iterator<Item = &'a str>) -> Self {
        let mut line = Self { kind: Kind::Row, text, cells: fields.map(Cell::new).collect() };
        let others = || line.cells.iter().filter(|cell| cell.number.is_none());
        let is_caption = match line.likely_cells() {
            0 => others().any(|cell| cell.text.contains(char::is_alphabetic)),
            cells => others().any(|cell| has_word(cell.text)) && others().count() >= cells,
        };
        if is_caption {
            line.kind = Kind::Caption;
        }
        line
    }

    pub fn without_cells(kind: Kind, text: &'a str) -> Self {
        Self { kind, text, cells: Vec::new() }
    }

    /// How many of its fields were meant as cells, not counting blank ones.
    fn likely_cells(&self) -> usize {
        let is_slip = |cell: &Cell| cell.text.starts_with(char::is_numeric) && !has_word(cell.text);
        let is_likely = |cell: &&Cell| cell.number.is_some() || cell.is_wall() || is_slip(cell);
        self.cells.iter().filter(|cell| !cell.is_blank()).filter(is_likely).count()
    }
}

/// The lines from the first row to the last, if they are one board; `None` if there is no row.
pub fn board<'l, 'a>(lines: &'l [Line<'a>]) -> Option<Result<&'l [Line<'a>], ParseError>> {
    let is_row = |line: &Line| line.kind == Kind::Row;
    let (first, last) = (lines.iter().position(is_row)?, lines.iter().rposition(is_row)?);
    let (board, width) = (&lines[first..=last], lines[first].cells.len());
    let is_square = board.iter().filter(|line| is_row(line)).count() == width;
    // Next to an oblong, a caption that is shaped like a row may be the row that a square lacks.
    let neighbours = lines[..first].last().into_iter().chain(lines.get(last + 1));
    let mut doubtful = neighbours.filter(|line| {
        let cells = line.likely_cells();
        let is_one_mark = || line.cells.iter().all(|cell| cell.text == line.cells[0].text);
        !is_square && (cells >= width || line.cells.len() == width && (cells > 0 || is_one_mark()))
    });
    if let Some(line) = board.iter().find(|line| line.kind == Kind::Caption).or_else(|| doubtful.next()) {
        let line = excerpt(line.text.trim());
        return Some(Err(ParseError::new(format!(
            "the line {line} has words where a row may be; give only the rows of one board"
        ))));
    }
    // A blank line divides two boards, and so does one frame's bottom above another's top.
    let parts = board.chunk_by(|one, next| next.kind != Kind::Blank && (is_row(one) || is_row(next)));
    let parts = parts.filter(|part| part.iter().filter(|line| is_row(line)).count() > 1);
    if parts.count() > 1 && !is_square {
        return Some(Err(ParseError::new("the text holds more than one position, with a gap between them")));
    }
    Some(Ok(board))
}

pub fn rows<'a>(lines: &[Line<'a>]) -> Rows<'a> {
    lines.iter().filter(|line| line.kind == Kind::Row).map(|line| line.cells.clone()).collect()
}

/// Drops the numbers that a data frame or a spreadsheet puts above its columns and before its rows.
pub fn drop_numbering(rows: &mut Rows, numbers: Numbers) {
    let counts = |cells: &[Cell]| {
        let from = |start: usize| cells.iter().zip(start..).all(|(cell, at)| cell.text == at.to_string());
        cells.len() > 1 && (from(0) || from(1))
    };
    let is_indexed = |rows: &[Vec<Cell>]| {
        Option::<Vec<Cell>>::from_iter(rows.iter().map(|row| row.first().copied()))
            .is_some_and(|c| counts(&c))
    };
    let [top, below @ ..] = &rows[..] else { return };
    let Some(width) = below.first().map(Vec::len) else { return };
    let has_corner = top.len() == width && top.first().is_some_and(|c| c.is_blank() || c.number.is_none());
    let header = &top[usize::from(has_corner)..];
    // One row or column that counts could be exponents. It is numbering only if the rest is a square of tiles.
    let (has_header, has_index) = match numbers {
        _ if header.len() + 1 == width && counts(header) && is_indexed(below) => (true, true),
        Numbers::Values => (counts(top) && below.len() == width, is_indexed(rows) && rows.len() + 1 == width),
        Numbers::Exponents => (false, false),
    };
    rows.drain(..usize::from(has_header));
    rows.iter_mut().for_each(|row| _ = row.drain(..usize::from(has_index)));
}
