//! Boards and slides, ready to draw.

use serde::Serialize;
use slide2048::coach::Cell;
use slide2048::session::{Path, Place, narration, paths};
use slide2048::{Direction, Grid, ParseError, Size, Turn};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;

/// On a phone, a longer side leaves tiles too small to read.
const MAX_SIDE: usize = 16;

#[derive(Serialize, Tsify)]
pub struct Board {
    rows: usize,
    columns: usize,
    size: String,
    /// Each cell's exponent, row by row; 0 is empty.
    ranks: Vec<u8>,
    /// In the position notation.
    position: String,
    /// The exponent of the largest tile that a game can make.
    largest: u8,
}

impl Board {
    pub fn of(grid: &Grid) -> Self {
        let size = grid.size();
        Self {
            rows: size.rows(),
            columns: size.columns(),
            size: size.to_string(),
            ranks: grid.ranks().to_vec(),
            position: grid.to_string(),
            largest: size.largest_tile().rank(),
        }
    }
}

/// One tile's part in a move. Cells count row by row.
#[derive(Serialize, Tsify)]
pub struct TilePath {
    rank: u8,
    from: usize,
    to: usize,
}

/// How a board came about.
#[derive(Serialize, Tsify)]
pub struct Motion {
    paths: Vec<TilePath>,
    spawn: Option<usize>,
    gain: u64,
    /// The same in sentences.
    narration: String,
}

impl Motion {
    /// A move whose new tile is yet to come.
    pub fn of_slide(before: &Grid, direction: Direction) -> Self {
        let path = |path: Path| TilePath {
            rank: path.tile.rank(),
            from: index(before, path.from),
            to: index(before, path.to),
        };
        let paths = paths(before, direction).into_iter().map(path).collect();
        Self { paths, spawn: None, gain: 0, narration: String::new() }
    }

    pub fn of_turn(before: &Grid, turn: Turn) -> Self {
        Self {
            spawn: Some(index(before, (turn.spawn.row.into(), turn.spawn.column.into()))),
            gain: turn.gain,
            narration: narration::turn(before, turn),
            ..Self::of_slide(before, turn.direction)
        }
    }
}

fn index(grid: &Grid, (row, column): Place) -> usize {
    row * grid.size().columns() + column
}

/// Refuses a board that is too large for the page.
pub fn drawable(size: Size) -> Result<Size> {
    match [(size.rows(), "rows"), (size.columns(), "columns")].into_iter().find(|side| side.0 > MAX_SIDE) {
        Some((count, name)) => Err(JsError::new(&format!("a board has 2 to {MAX_SIDE} {name}, not {count}"))),
        None => Ok(size),
    }
}

/// The crate's refusal, with the page's limit on a board's sides in place of its own.
pub fn refusal(error: ParseError) -> JsError {
    let [own, page] = [Size::MAX_SIDE, MAX_SIDE].map(|most| format!("a board has 2 to {most} "));
    JsError::new(&error.to_string().replace(&own, &page))
}

pub fn grid(text: &str) -> Result<Grid> {
    let grid: Grid = text.parse().map_err(refusal)?;
    drawable(grid.size()).map(|_| grid)
}

/// The most cells in a row or a column.
#[wasm_bindgen(js_name = maxSide)]
pub fn max_side() -> usize {
    MAX_SIDE
}

/// Reads a position in any form that the command line takes.
#[wasm_bindgen(js_name = readBoard)]
pub fn read_board(text: &str) -> Result<Ts<Board>> {
    Ok(Board::of(&grid(text)?).into_ts()?)
}

/// The board with these exponents.
#[wasm_bindgen(js_name = makeBoard)]
pub fn make_board(rows: usize, columns: usize, ranks: &[u8]) -> Result<Ts<Board>> {
    Ok(Board::of(&Grid::from_ranks(drawable(Size::new(rows, columns)?)?, ranks)?).into_ts()?)
}

/// A position in words, row by row.
#[wasm_bindgen(js_name = narrateBoard)]
pub fn narrate_board(position: &str) -> Result<String> {
    Ok(narration::board(&grid(position)?).replace('\n', ". "))
}

/// Such as `b3`.
#[wasm_bindgen(js_name = cellName)]
pub fn cell_name(row: u8, column: u8) -> String {
    Cell { row, column }.to_string()
}
