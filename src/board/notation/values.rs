//! Tile values as people type, paste or export them.

use super::{CellFault, ParseError, assemble, ends_line, unquoted};
use crate::board::{Grid, Tile};
use crate::text::excerpt;

/// Where a line has several of these, the first divides its cells; a comma may then group digits.
const SEPARATORS: [char; 4] = ['|', ';', '\t', ','];
const BARS: [char; 3] = ['│', '┃', '║'];

pub fn separates_cells(letter: char) -> bool {
    letter.is_whitespace() || SEPARATORS.contains(&letter) || BARS.contains(&letter)
}

/// Whether a line is words, rather than tiles in any form.
pub fn is_prose(line: &str) -> bool {
    let mut words = line.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_notation =
        !line.contains(separates_cells) && (line.contains('/') || line.contains(char::is_numeric));
    !is_notation && words.any(|word| word.contains(char::is_alphabetic))
}

pub fn parse(text: &str) -> Result<Grid, ParseError> {
    let text = text.replace(BARS, "|");
    let text = nested_lists_as_lines(&text).unwrap_or(text);
    let mut lines: Vec<&str> = text.split(ends_line).collect();
    lines.retain(|line| !line.trim_matches([' ', '\u{a0}', '\u{1a}']).is_empty() && !is_ruled(line));

    // What stands above or below a frame, such as the score, is not part of the position.
    if lines.iter().filter(|line| inside_frame(line).is_some()).count() >= 2
        && lines.iter().all(|line| inside_frame(line).is_some() || !line.contains('|'))
    {
        lines = lines.into_iter().filter_map(inside_frame).collect();
    }
    let mut rows: Vec<Vec<&str>> = Vec::new();
    let width =
        lines.iter().rev().map(|line| split_rows(line)).find_map(|mut rows| rows.pop()).map(|row| row.len());
    for line in lines {
        let in_line = split_rows(line);
        let is_above_grid = rows.iter().all(|row| is_blank(row));
        // A slash may be part of a bad cell, such as n/a, with the rest of its row behind it.
        let mut parts = in_line.iter().enumerate().filter(|(index, part)| *index == 0 || part.len() > 1);
        if is_above_grid && !in_line.is_empty() && parts.all(|(_, part)| is_title(line, part, width)) {
            rows.clear();
        } else {
            rows.extend(in_line);
        }
    }
    drop_padding(&mut rows);
    if rows.is_empty() {
        return Err(ParseError::new("the position has no row of tiles"));
    }
    assemble(&rows, |cell| rank(cell))
}

/// `[[2, 0], [0, 4]]`, as Python, NumPy and JSON print a grid.
fn nested_lists_as_lines(text: &str) -> Option<String> {
    let rows = text.trim().strip_prefix('[')?.split(']').filter_map(|row| Some(row.rsplit_once('[')?.1));
    let lines: Vec<String> = rows.map(|row| row.replace(ends_line, " ")).collect();
    text.trim()[1..].trim_start().starts_with('[').then(|| lines.join("\n"))
}

/// A rule has no letters or digits, and a stroke that no row of empty cells has.
fn is_ruled(line: &str) -> bool {
    let is_stroke = |letter: char| matches!(letter, '+' | '=' | '\u{2500}'..='\u{257f}');
    !line.contains(char::is_alphanumeric)
        && (line.contains(is_stroke)
            || ["--", "__", "~~", "**", "```", ":-"].iter().any(|run| line.contains(run)))
}

fn inside_frame(line: &str) -> Option<&str> {
    line.trim().strip_prefix('|')?.strip_suffix('|')
}

fn split_rows(line: &str) -> Vec<Vec<&str>> {
    line.split('/').map(split_cells).filter(|row| !row.is_empty()).collect()
}

fn split_cells(row: &str) -> Vec<&str> {
    let Some(separator) = SEPARATORS.into_iter().find(|&separator| row.contains(separator)) else {
        return row.split_whitespace().map(unquoted).collect();
    };
    let mut quoted = false;
    let fields = row.split(|letter| {
        quoted ^= letter == '"';
        letter == separator && !quoted
    });
    let mut cells = Vec::new();
    for field in fields.map(unquoted) {
        if field.is_empty() || rank(field).is_ok() {
            cells.push(field);
        } else {
            cells.extend(field.split_whitespace());
        }
    }
    cells
}

fn is_blank(row: &[&str]) -> bool {
    row.iter().all(|cell| cell.is_empty())
}

/// A first row with a slip in it is an error, not a title: most of its cells are still tiles.
fn is_title(line: &str, cells: &[&str], width: Option<usize>) -> bool {
    let filled: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
    let tiles = filled.iter().filter(|cell| rank(cell).is_ok()).count();
    let has_word = filled.iter().any(|cell| cell.chars().filter(|letter| letter.is_alphabetic()).count() > 1);
    let looks_like_row = tiles > 0 && (2 * tiles > filled.len() || !has_word && width == Some(cells.len()));
    line.trim() == "2048" || (line.contains(char::is_alphabetic) && !looks_like_row)
}

/// Spreadsheets pad a grid with blank rows and columns. Where the grid spells out its own empty
/// cells and leaves none blank, that padding is no part of it.
fn drop_padding(rows: &mut Vec<Vec<&str>>) {
    let mut unpadded: Vec<Vec<&str>> = rows.iter().filter(|row| !is_blank(row)).cloned().collect();
    let is_blank_cell = |cell: Option<&&str>| cell.is_some_and(|cell| cell.is_empty());
    let margin = unpadded.iter().map(|row| row.iter().take_while(|cell| cell.is_empty()).count()).min();
    for row in &mut unpadded {
        row.drain(..margin.unwrap_or(0));
        while is_blank_cell(row.last()) {
            row.pop();
        }
    }
    let cells = || unpadded.iter().flatten();
    let spells_out_empty = cells().any(|cell| !cell.is_empty() && rank(cell) == Ok(0));
    let is_rectangle = unpadded.windows(2).all(|pair| pair[0].len() == pair[1].len());
    if spells_out_empty && is_rectangle && cells().all(|cell| !cell.is_empty()) {
        *rows = unpadded;
    }
}

fn rank(cell: &str) -> Result<u8, CellFault> {
    if matches!(cell, "" | "." | "-" | "_" | "·" | "–" | "—") {
        return Ok(0);
    }
    let digits = whole_number(cell).ok_or_else(|| (excerpt(cell), "not a number"))?;
    // Digits alone fail to parse only by overflowing.
    match digits.parse().unwrap_or(u64::MAX) {
        0 => Ok(0),
        value => Tile::checked(value)
            .map(Tile::rank)
            .map_err(|fault| (if digits.len() <= 20 { digits } else { excerpt(cell) }, fault)),
    }
}

/// The digits of `1024`, `1024.00` or `1,024`. No power of two ends in 000, so a zero fraction
/// cannot be a group of thousands.
fn whole_number(cell: &str) -> Option<String> {
    let whole = match cell.rsplit_once(['.', ',']) {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => cell,
    };
    let mut groups = whole.split([',', '.', '\'', ' ', '\u{a0}', '\u{202f}']);
    let mut digits = groups.next().filter(|first| !first.is_empty())?.to_owned();
    for group in groups {
        digits += Some(group).filter(|group| group.len() == 3)?;
    }
    digits.bytes().all(|digit| digit.is_ascii_digit()).then_some(digits)
}
