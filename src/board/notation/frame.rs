//! A board in a frame of upright lines, as terminal games draw one and as Markdown writes a table.

use super::cell::{self, Cell, Numbers};
use super::error::ParseError;
use super::lines::{self, Kind, Line};
use super::pattern::pattern;
use crate::board::Grid;

/// `None` unless some lines start with `|`. What stands around the frame is passed over.
pub fn read(text: &str, numbers: Numbers) -> Option<Result<Grid, ParseError>> {
    let text: Vec<&str> = text.lines().map(str::trim).collect();
    text.iter().filter(|line| line.starts_with('|')).nth(1)?;
    let lines = lines(&text);
    Some(lines::board(&lines)?.and_then(|board| {
        let mut rows = tall_rows(board).unwrap_or_else(|| lines::rows(board));
        if has_blank_header(board) && rows[1..].iter().flatten().any(|cell| !cell.is_blank()) {
            // Markdown must have a header, so a board's empty first row may have been put there.
            if rows.len() == rows[0].len() {
                return Err(ParseError::new(
                    "the table's blank header may be its first row; write 0 in every empty cell of the board",
                ));
            }
            rows.remove(0);
        }
        lines::drop_numbering(&mut rows, numbers);
        cell::grid(rows, numbers)
    }))
}

fn lines<'a>(text: &[&'a str]) -> Vec<Line<'a>> {
    let split = || text.iter().filter_map(|line| line.rsplit_once('|'));
    // After the last `|` comes a remark or a panel, unless the frame is open on the right.
    let is_open = split().all(|(_, after)| Cell::new(after).number.is_some())
        && split().any(|(_, after)| !after.is_empty());
    // A line of `_` or `-` is a row of empty cells where the rows with tiles have that sign too.
    let is_used = |sign| split().any(|(row, _)| row.contains(char::is_numeric) && row.contains(sign));
    let (has_underscores, has_dashes) = (is_used('_'), is_used('-'));
    let second = text.iter().position(|line| line.contains('|')).map(|first| first + 1);
    let line = |(at, &line): (usize, &&'a str)| {
        let Some((row, _)) = line.rsplit_once('|') else {
            let kind = if line.starts_with(['+', '-', '=', '_']) { Kind::Rule } else { Kind::Caption };
            return Line::without_cells(if line.is_empty() { Kind::Blank } else { kind }, line);
        };
        let is_rule = pattern!(r"--|==|:-|-:").is_match(row)
            || row.contains("__") && !has_underscores
            || row.contains('-') && !has_dashes && Some(at) == second;
        let row = if is_open { line } else { row };
        match row.strip_prefix('|').unwrap_or(row) {
            row if is_rule && !row.contains(char::is_alphanumeric) => Line::without_cells(Kind::Rule, line),
            row if row.contains('|') => Line::new(line, row.split('|')),
            // The frame only runs around the board.
            row if row.trim().is_empty() => Line::without_cells(Kind::Blank, line),
            row => Line::new(line, row.split_whitespace()),
        }
    };
    text.iter().enumerate().map(line).collect()
}

/// The rows, if there is a rule after each and they are equally many lines high.
fn tall_rows<'a>(board: &[Line<'a>]) -> Option<cell::Rows<'a>> {
    let bands: Vec<&[Line]> = board.split(|line| line.kind != Kind::Row).filter(|b| !b.is_empty()).collect();
    let row = |band: &&[Line<'a>]| {
        let mut filled = band.iter().filter(|line| !line.cells.iter().all(Cell::is_blank));
        let row = filled.next().unwrap_or(&band[0]);
        (filled.next().is_none() && band.len() == bands[0].len()).then(|| row.cells.clone())
    };
    (bands.len() > 1).then(|| bands.iter().map(row).collect())?
}

/// Whether the first row is blank, and is the only one with a rule below it.
fn has_blank_header(board: &[Line]) -> bool {
    let [header, rule, body @ ..] = board else { return false };
    header.cells.iter().all(Cell::is_blank)
        && rule.kind == Kind::Rule
        && body.len() > 1
        && body.iter().all(|line| line.kind == Kind::Row)
}
