//! The `gameState` JSON that the original web game keeps in the browser's local storage.

use serde::Deserialize;

use super::error::{ParseError, assemble};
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

/// `None` unless the text holds such a state, which a browser's console may have quoted.
pub fn read(text: &str) -> Option<Result<Grid, ParseError>> {
    let json = text[text.find('{')?..].replace("\\\"", "\"");
    (json.contains("\"grid\"") && json.contains("\"cells\"")).then(|| parse(&json))
}

fn parse(json: &str) -> Result<Grid, ParseError> {
    let state = GameState::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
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
