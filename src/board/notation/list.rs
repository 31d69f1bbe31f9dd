//! A list of rows, or a flat list of a square's cells, as JSON, Python, NumPy or source code has it.

use super::cell::{self, Cell, Numbers};
use super::error::{ParseError, only};
use super::pattern::pattern;
use super::sheet;
use crate::board::Grid;

/// The text around the list, such as `board = ` or `, dtype=int32)`, is passed over.
pub fn read(text: &str, numbers: Numbers) -> Option<Result<Grid, ParseError>> {
    let text = pattern!(r"(?:np\.\w+|Some)\(([\d.]+)\)").replace_all(text, "$1");
    let (innermost, list_of_rows) = (
        pattern!(r"[\[({]([^\[\](){}]*)[\])}]"),
        pattern!(r"[\[({]\s*((?:[\[({][^\[\](){}:]*[\])}][\s,]*){2,})[\])}]"),
    );
    let nested = list_of_rows.captures_iter(&text).map(|list| {
        let rows = innermost.find_iter(&list[1]).map(|row| cells(row.as_str()));
        cell::grid(rows.collect(), numbers)
    });
    if list_of_rows.is_match(&text) {
        let beside = sheet::read(&list_of_rows.replace_all(&text, ""), numbers).filter(Result::is_ok);
        return only(nested.chain(beside));
    }
    // R's `c(…)` lists columns, and MATLAB's `;` ends a row, so neither is a flat list.
    let lists = innermost.find_iter(&text).map(|list| list.as_str());
    let lists = lists.filter(|list| !list.starts_with('(') && !list.contains([';', ':'])).map(cells);
    let lists: Vec<Vec<Cell>> = lists.filter(|cells| cell::is_flat_square(cells.len())).collect();
    // Several are the rows of a wide board, one on each line.
    (lists.len() == 1).then(|| cell::grid(lists, numbers))
}

/// The cells between a pair of brackets.
fn cells(list: &str) -> Vec<Cell<'_>> {
    let inside = list[1..list.len() - 1].trim();
    match inside.contains(',') {
        true => inside.split_terminator(',').map(Cell::new).collect(),
        false => inside.split_whitespace().map(Cell::new).collect(),
    }
}
