//! What this program shows in a terminal, other than a frame: its painted board, and its narration.

use super::cell::{self, Cell, Numbers, Rows};
use super::error::ParseError;
use super::pattern::pattern;
use crate::board::Grid;

/// Refuses a copy of a screen that scrolls, whose board would be read as a smaller one.
pub fn check_is_whole(text: &str) -> Result<(), ParseError> {
    match pattern!(r"(rows|columns) \d+-\d+ of \d").is_match(text) {
        true => Err(ParseError::new("this screen shows only a part of the board")),
        false => Ok(()),
    }
}

/// Blanks the numbers of the rows, which stand left of the board wherever the coach may name a cell.
pub fn without_row_numbers(text: String) -> String {
    if !text.contains("? help") && !pattern!(r"[-▄▀]a[-+ ▄▀]+b[-▄▀]").is_match(&text) {
        return text;
    }
    let mut rows = 0;
    let blanked = |line: &str| {
        let number = (rows + 1).to_string();
        let rest = line.trim_start().strip_prefix(&number);
        if !rest.is_some_and(|rest| rest.starts_with(['|', ' ', '▄', '▀'])) {
            return line.to_owned();
        }
        rows += 1;
        line.replacen(&number, &" ".repeat(number.len()), 1)
    };
    text.split_inclusive('\n').map(blanked).collect()
}

/// The board in a copy of the coloured screen. Of the tiles' edges, at most half blocks are left in it.
pub fn painted(text: &str, numbers: Numbers) -> Option<Result<Grid, ParseError>> {
    // The panel beside the board starts with the game's name and the board's size.
    let title = text.lines().find_map(|line| pattern!(r"^(.*) 2048  (\d+x\d+)").captures(line));
    if title.is_none() && !text.contains(['▄', '▀']) && !text.contains("? help") {
        return None;
    }
    let panel = title.as_ref().map_or(usize::MAX, |title| title[1].chars().count());
    let left = text.lines().map(|line| line.char_indices().nth(panel).map_or(line, |(at, _)| &line[..at]));
    let cells = |line| str::split(line, [' ', '▄', '▀']).filter(|field| !field.is_empty()).map(Cell::new);
    let rows = left.map(|line| Vec::from_iter(cells(line)));
    let rows = rows.filter(|row| row.len() > 1 && row.iter().all(|cell| cell.number.is_some()));
    Some(cell::grid(rows.collect(), numbers).and_then(|grid| match title {
        Some(title) if title[2] != grid.size().to_string() => {
            Err(ParseError::new("this copy of the screen lacks a part of the board"))
        }
        _ => Ok(grid),
    }))
}

/// Lines such as `Row 1: 2, empty, 4`, which a screen reader gets.
pub fn narrated(text: &str, numbers: Numbers) -> Option<Result<Grid, ParseError>> {
    let mut rows = Rows::new();
    for line in pattern!(r"(?m)^ *Row (\d+): (.*)").captures_iter(text) {
        if line[1] != (rows.len() + 1).to_string() {
            let (found, wanted) = (line[1].chars().take(9).collect::<String>(), rows.len() + 1);
            return Some(Err(ParseError::new(format!(
                "the position has row {found} in place of row {wanted}"
            ))));
        }
        rows.push(line.get(2)?.as_str().split(", ").map(Cell::new).collect());
    }
    (!rows.is_empty()).then(|| cell::grid(rows, numbers))
}
