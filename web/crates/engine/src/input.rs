//! The games that the page sends.

use slide2048::{Direction, Game, Grid, Size, Spawn};
use wasm_bindgen::JsError;

use crate::Result;
use crate::record::Record;

/// A record's first game, and its turns.
pub fn game(record: &str) -> Result<(Game, Vec<(Direction, Spawn)>)> {
    let Record { size: [rows, columns], ranks, score, moves, goal, fours, seed, turns } =
        serde_json::from_str(record)?;
    let game = Game::from_position_with(Grid::from_ranks(Size::new(rows, columns)?, &ranks)?, seed, fours);
    let turn =
        |(number, row, column, tile)| Some((Direction::from_index(number)?, Spawn { row, column, tile }));
    let turns = turns.into_iter().map(turn).collect::<Option<_>>();
    Ok((
        game.with_goal(goal).with_progress(score, moves),
        turns.ok_or_else(|| JsError::new("a move is no direction"))?,
    ))
}
