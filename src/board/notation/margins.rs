//! The rows and columns of a table that are no part of the board: numbering, padding and borders.

use super::table::{Rows, is_numbering};
use super::token::{Kind, Token};

/// Which numbering a table had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    None,
    /// A row or a column that counts, as exponents on a board may do too.
    Likely,
    /// Both, and the corner between them is missing.
    Certain,
}

/// Drops the numbers of the columns and of the rows. Numbers that count include an odd one, so they
/// are never tiles.
pub fn drop_numbering(rows: &mut Rows) -> Numbering {
    let mut header = None;
    if rows.len() > 2 && is_numbering(&rows[0]) {
        header = Some(rows.remove(0));
    }
    if rows.len() > 2 && is_numbering(&rows[rows.len() - 1]) {
        header = rows.pop();
    }
    drop_padding(rows);
    let index: Option<Vec<u64>> = rows.iter().map(|row| row.first()?.number()).collect();
    let has_index = index.filter(|index| !index.is_empty()).is_some_and(|index| {
        let steps = |up: bool| {
            index.windows(2).all(|pair| pair[usize::from(!up)].checked_add(1) == Some(pair[usize::from(up)]))
        };
        // In a short column, a slip could pass for counting.
        let is_telling = index.len() > 3 || index.contains(&1) && (index.len() > 2 || header.is_some());
        // R prints `[1]` before each vector, which may be the whole board.
        let is_vectors =
            index.iter().all(|&number| number == 1) && (is_telling || matches!(rows[0].len(), 10 | 17));
        is_telling && (steps(true) || steps(false)) || is_vectors
    });
    if has_index {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
        drop_padding(rows);
    }
    match (header, has_index) {
        (None, false) => Numbering::None,
        (Some(header), true) if header.iter().filter_map(Token::number).count() == rows[0].len() => {
            Numbering::Certain
        }
        _ => Numbering::Likely,
    }
}

/// A grid writes its empty cells in one way, so what only pads it out in another way is not cells.
pub fn drop_padding(rows: &mut Rows) {
    drop_blank_margins(rows);
    let width = rows.first().map_or(0, Vec::len);
    if width < 2 || rows.len() < 2 || rows.iter().any(|row| row.len() != width) {
        return;
    }
    for filler in [rows[0][0], rows[0][1], rows[0][width - 1]] {
        drop_columns_of(filler, rows);
    }
    drop_dotted_rules(rows);
}

/// Drops lines such as `- - - -`, where they make an oblong of a square that has other empty cells.
fn drop_dotted_rules(rows: &mut Rows) {
    let is_rule = |row: &Vec<Token>| row.iter().all(|cell| is_mark(cell) && *cell == row[0]);
    let Some(mark) = rows.iter().find(|row| is_rule(row)).and_then(|row| row.first().copied()) else {
        return;
    };
    let others = || rows.iter().filter(|row| !is_rule(row) || row.first() != Some(&mark));
    if others().count() == rows[0].len()
        && others().flatten().all(|cell| *cell != mark)
        && others().flatten().any(Token::is_empty_cell)
    {
        *rows = others().cloned().collect();
    }
}

/// A dot or a dash, which may be an empty cell or decoration.
fn is_mark(cell: &Token) -> bool {
    cell.kind == Kind::Empty && !cell.text.contains(char::is_alphabetic)
}

/// Spreadsheets put blank rows and columns around a grid, and programs a separator after each row.
fn drop_blank_margins(rows: &mut Rows) {
    let mut trimmed: Rows = rows.iter().filter(|row| !row.iter().all(Token::is_blank)).cloned().collect();
    let margin = trimmed.iter().map(|row| row.iter().take_while(|cell| cell.is_blank()).count()).min();
    for row in &mut trimmed {
        row.drain(..margin.unwrap_or(0));
        while row.pop_if(|last| last.is_blank()).is_some() {}
    }
    let is_filled = |row: &Vec<Token>| {
        row.len() == trimmed[0].len() && row.iter().step_by(2).all(|cell| !cell.is_blank())
    };
    let has_doubled_separators =
        trimmed.iter().all(|row| row.len() > 3 && row.iter().skip(1).step_by(2).all(Token::is_blank));
    let spells_out_empty = trimmed.iter().flatten().any(|cell| cell.is_empty_cell() && !cell.is_blank());
    if spells_out_empty
        && trimmed.iter().all(is_filled)
        && (has_doubled_separators || !trimmed.iter().flatten().any(Token::is_blank))
    {
        trimmed.iter_mut().for_each(|row| row.retain(|cell| !cell.is_blank()));
        *rows = trimmed;
    }
}

/// Drops bullets, borders and dividers: a sign that fills the outer columns or every second one, and
/// stands nowhere else.
fn drop_columns_of(filler: Token, rows: &mut Rows) {
    let columns = |row: &Vec<Token>| (0..row.len()).filter(|&at| row[at] == filler).collect::<Vec<_>>();
    let (taken, width) = (columns(&rows[0]), rows[0].len());
    let is_border = taken.iter().all(|&at| at == 0 || at + 1 == width);
    let is_divider = width > 3
        && taken
            .first()
            .is_some_and(|&first| first < 2 && taken.iter().copied().eq((first..width).step_by(2)));
    // A dash is an empty cell, unless the grid has other ones. So is any mark, unless it divides a square's cells.
    let is_sign = filler.kind == Kind::Symbol
        || filler.text == "-" && rows.iter().flatten().any(|cell| cell.is_empty_cell() && *cell != filler)
        || is_mark(&filler) && is_divider && rows.len() > 2 && width - taken.len() == rows.len();
    if is_sign && (is_border || is_divider) && rows.iter().all(|row| columns(row) == taken) {
        rows.iter_mut().for_each(|row| row.retain(|cell| *cell != filler));
    }
}
