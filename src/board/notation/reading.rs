//! A grid of numbers as a position, with the choice between the readings that it allows.

use super::error::{CellFault, ParseError, assemble, only};
use super::margins::{Numbering, drop_numbering, drop_padding};
use super::table::{Rows, Table, tables};
use super::token::{Kind, Token, tokens};
use super::{line, list};
use crate::board::{Grid, Tile};
use crate::rules::MAX_RANK;
use crate::text::excerpt;

/// What the numbers in a grid stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// 2048 is the tile 2048.
    Values,
    /// 11 is.
    Exponents,
}

/// Why a table is no position.
pub struct Fault {
    pub error: ParseError,
    /// It has several rows, so it was meant as a grid.
    pub has_rows: bool,
}

/// The position in plain text; `None` when it has no row of numbers at all.
pub fn read(text: &str, numbers: Numbers) -> Option<Result<Grid, Fault>> {
    let mut found = Vec::new();
    for passage in list::passages(&tokens(text)) {
        for table in tables(&line::lines(&passage.tokens)) {
            // An empty frame has its tiles elsewhere, as the web game's page has.
            if table.rows.iter().flatten().all(Token::is_blank) {
                continue;
            }
            let (cells, rows) = (table.rows.iter().flatten().count(), table.rows.len());
            let read = read_table(table, numbers);
            let read = if passage.may_be_columns { read.and_then(either_way_round) } else { read };
            found.push((cells, read.map_err(|error| Fault { error, has_rows: rows > 1 })));
        }
    }
    // Something smaller that is no position, such as `strides=[4, 1]`, is decoration.
    let largest = found.iter().map(|&(cells, _)| cells).max()?;
    found.retain(|(cells, read)| read.is_ok() || *cells == largest);
    match found.into_iter().map(|(_, read)| read).collect::<Result<Vec<_>, _>>() {
        Ok(grids) => Some(only(grids)?.map_err(|error| Fault { error, has_rows: true })),
        Err(error) => Some(Err(error)),
    }
}

fn is_square(grid: &Grid) -> bool {
    grid.size().rows() == grid.size().columns()
}

fn either_way_round(grid: Grid) -> Result<Grid, ParseError> {
    let (rows, columns) = (grid.size().rows(), grid.size().columns());
    let column = |column| (0..rows).map(|row| grid.ranks()[row * columns + column]).collect();
    let turned = assemble(&(0..columns).map(column).collect::<Vec<_>>(), |&rank| Ok(rank))?;
    if turned == grid {
        return Ok(grid);
    }
    Err(ParseError::ambiguous([(&grid, "row by row"), (&turned, "column by column")]))
}

fn read_table(Table { mut rows, has_header, is_sheet }: Table, numbers: Numbers) -> Result<Grid, ParseError> {
    let whole = rows.clone();
    if has_header && rows[0].iter().all(Token::is_blank) {
        rows.remove(0);
    }
    let narrower = without_blank_column(&rows).and_then(|rows| read_rows(rows, numbers).ok());
    let shorter = square_between_blank_rows(&rows).filter(|_| is_sheet);
    let read = read_rows(rows, numbers)?;
    if let Some(shorter) = shorter.and_then(|rows| read_rows(rows, numbers).ok())
        && is_square(&shorter)
        && !is_square(&read)
    {
        return Err(ParseError::ambiguous([
            (&shorter, "if the blank rows are a margin"),
            (&read, "if they are rows of the board"),
        ]));
    }
    if let Some(narrower) = narrower.filter(|narrower| is_square(narrower) && !is_square(&read)) {
        return Err(ParseError::ambiguous([
            (&narrower, "if each row has a spare separator"),
            (&read, "if that marks an empty column"),
        ]));
    }
    match read_rows(whole, numbers) {
        // Markdown must have a header, so a board's empty first row may have been put there.
        Ok(taller) if taller != read && is_square(&taller) => Err(ParseError::ambiguous([
            (&read, "below a blank header"),
            (&taller, "if that is its first row"),
        ])),
        _ => Ok(read),
    }
}

/// The last rows that make a square and leave out only blank ones. Narrow boards are often oblong.
fn square_between_blank_rows<'a>(rows: &Rows<'a>) -> Option<Rows<'a>> {
    let side = Some(rows.first()?.len()).filter(|&side| side > 3)?;
    let is_filled = |row: &Vec<Token>| !row.iter().all(Token::is_blank);
    let start = rows.iter().position(is_filled)?.min(rows.len().checked_sub(side)?);
    (!rows[start + side..].iter().any(is_filled)).then(|| rows[start..start + side].to_vec())
}

/// The rows without the last column or the first, if there is nothing in it.
fn without_blank_column<'a>(rows: &Rows<'a>) -> Option<Rows<'a>> {
    if rows.iter().all(|row| row.last().is_some_and(Token::is_blank)) {
        return Some(rows.iter().map(|row| row[..row.len() - 1].to_vec()).collect());
    }
    let starts_blank = rows.iter().all(|row| row.first().is_some_and(Token::is_blank));
    starts_blank.then(|| rows.iter().map(|row| row[1..].to_vec()).collect())
}

fn read_rows(mut rows: Rows, numbers: Numbers) -> Result<Grid, ParseError> {
    let mut whole = rows.clone();
    drop_padding(&mut whole);
    let numbering = drop_numbering(&mut rows);
    let (read, exponents) = (grid(&rows, numbers), grid(&whole, Numbers::Exponents));
    let numbered = |read, exponents| {
        ParseError::ambiguous([
            (read, "with numbered rows or columns"),
            (exponents, "if all are exponents (--exponents)"),
        ])
    };
    match (&read, &exponents, numbering, numbers) {
        (Ok(read), Ok(whole), Numbering::Likely, Numbers::Values) if is_square(whole) => {
            Err(numbered(read, whole))
        }
        (Ok(read), Ok(whole), Numbering::Likely, Numbers::Exponents)
            if is_square(read) && !is_square(whole) =>
        {
            Err(numbered(read, whole))
        }
        (_, Ok(_), Numbering::Likely, Numbers::Exponents) => exponents,
        (Err(error), _, _, Numbers::Values) => match read_rows(whole, Numbers::Exponents) {
            Ok(grid) => {
                Err(ParseError::new(format!("{error}; as exponents (--exponents), the position is {grid}")))
            }
            Err(_) => read,
        },
        _ => read,
    }
}

fn grid(rows: &Rows, numbers: Numbers) -> Result<Grid, ParseError> {
    let cells = || rows.iter().flatten();
    // Any sign may mark the empty cells, if nothing else does.
    let sign = cells().find(|cell| cell.kind == Kind::Symbol).filter(|_| !cells().any(Token::is_empty_cell));
    let rank = |cell: &Token| if Some(cell) == sign { Ok(0) } else { rank(cell, numbers) };
    let (count, side) = (cells().count(), cells().count().isqrt());
    if side > 2 && side * side == count && (rows.len() == 1 || rows.iter().all(|row| row.len() == 1)) {
        let flat: Vec<Token> = cells().copied().collect();
        return assemble(&flat.chunks(side).map(<[_]>::to_vec).collect::<Vec<_>>(), rank);
    }
    assemble(rows, rank)
}

fn rank(cell: &Token, numbers: Numbers) -> Result<u8, CellFault> {
    let shown = |number: u64| if number < 1 << 53 { number.to_string() } else { excerpt(cell.text) };
    match (cell.number(), numbers) {
        _ if cell.is_empty_cell() => Ok(0),
        (None, _) => Err((excerpt(cell.text), "not a number")),
        (Some(value), Numbers::Values) => {
            Tile::checked(value).map(Tile::rank).map_err(|fault| (shown(value), fault))
        }
        (Some(exponent), Numbers::Exponents) if exponent <= MAX_RANK.into() => Ok(exponent as u8),
        (Some(exponent), Numbers::Exponents) => Err((shown(exponent), "over 35, the largest exponent")),
    }
}
