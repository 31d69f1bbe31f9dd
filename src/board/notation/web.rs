//! The `gameState` JSON that the original web game keeps in the browser's local storage.

use serde::Deserialize;

use super::error::{ParseError, assemble, only};
use super::pattern::pattern;
use crate::board::{Grid, Tile};

#[derive(Deserialize)]
struct WebTile {
    value: u64,
}

/// `None` unless the text holds such a state. It may be a string inside other JSON, or printed by Python.
pub fn read(text: &str) -> Option<Result<Grid, ParseError>> {
    let json = text.replace('\\', "").replace('\'', "\"").replace("None", "null");
    let states = pattern!(r#""grid"\s*:\s*\{[^{}\[\]]*"cells"\s*:"#).find_iter(&json);
    only(states.map(|start| from_cells(&json[start.end()..])))
}

/// The JSON starts with the cells, which are listed column by column.
fn from_cells(json: &str) -> Result<Grid, ParseError> {
    let columns = Vec::<Vec<Option<WebTile>>>::deserialize(&mut serde_json::Deserializer::from_str(json));
    let columns = columns.map_err(|_| {
        ParseError::new("the cells of the web game's gameState are not columns of tiles with whole numbers as values, or are cut short")
    })?;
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
