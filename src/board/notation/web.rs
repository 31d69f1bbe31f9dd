//! The `gameState` JSON that the original web game keeps in the browser's local storage.

use std::borrow::Cow;

use serde::Deserialize;

use super::{ParseError, assemble};
use crate::board::{Grid, Tile};
use crate::text::printable;

#[derive(Deserialize)]
struct GameState {
    grid: WebGrid,
}

#[derive(Deserialize)]
struct WebGrid {
    /// Column-major: `cells[x][y]`.
    cells: Vec<Vec<Option<WebTile>>>,
}

#[derive(Deserialize)]
struct WebTile {
    value: u64,
}

/// The JSON object in the text, which a browser's console may have quoted.
pub fn find(text: &str) -> Option<Cow<'_, str>> {
    let text = text.trim();
    let inner = match serde_json::from_str::<String>(text) {
        Ok(unescaped) => Cow::Owned(unescaped),
        Err(_) => Cow::Borrowed(text.trim_matches(['\'', '"'])),
    };
    inner.starts_with('{').then_some(inner)
}

pub fn parse(json: &str) -> Result<Grid, ParseError> {
    let state: GameState = serde_json::from_str(json).map_err(|error| {
        let cause: String = printable(&error.to_string()).chars().take(200).collect();
        ParseError::new(format!("the position is not the web game's gameState: {cause}"))
    })?;
    let columns = state.grid.cells;
    let height = columns.first().map_or(0, Vec::len);
    if let Some(odd) = columns.iter().position(|column| column.len() != height) {
        let (column, found) = (odd + 1, columns[odd].len());
        return Err(ParseError::new(format!(
            "column {column} of the position has {found} cells, but column 1 has {height}"
        )));
    }
    let row = |y: usize| columns.iter().map(|column| column[y].as_ref()).collect();
    assemble(&(0..height).map(row).collect::<Vec<_>>(), |cell| match cell {
        None => Ok(0),
        Some(WebTile { value }) => {
            Tile::checked(*value).map(Tile::rank).map_err(|fault| (value.to_string(), fault))
        }
    })
}
