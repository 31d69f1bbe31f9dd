//! A game on its way between the page's module and the engine's. Both mount this file.
//!
//! A save file would do, but its reader takes positions in every notation, and would be downloaded twice.

use serde::{Deserialize, Serialize};
use slide2048::{Direction, Fours, Game, Seed, Spawn, Tile};

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The first board's rows and columns, and its exponents.
    pub size: [usize; 2],
    pub ranks: Vec<u8>,
    pub score: u64,
    pub moves: u64,
    pub goal: Tile,
    pub fours: Fours,
    pub seed: Seed,
    /// The number of each move, and the row, column and value of its new tile.
    pub turns: Vec<(usize, u8, u8, Tile)>,
}

impl Record {
    pub fn of(start: &Game, turns: impl IntoIterator<Item = (Direction, Spawn)>) -> Self {
        let turn = |(way, spawn): (Direction, Spawn)| (way.index(), spawn.row, spawn.column, spawn.tile);
        Self {
            size: [start.grid().size().rows(), start.grid().size().columns()],
            ranks: start.grid().ranks().to_vec(),
            score: start.score(),
            moves: start.moves(),
            goal: start.goal(),
            fours: start.fours(),
            seed: start.seed(),
            turns: turns.into_iter().map(turn).collect(),
        }
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }
}
