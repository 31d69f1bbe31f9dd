//! A game on its way from the page's module to the engine's. Both mount this file.
//!
//! A save file would do, but its reader takes positions in every notation, and would be downloaded twice.

use serde::{Deserialize, Serialize};
use slide2048::{Seed, Tile};

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The first board's rows and columns, and its exponents.
    pub size: [usize; 2],
    pub ranks: Vec<u8>,
    pub score: u64,
    pub moves: u64,
    pub goal: Tile,
    pub seed: Seed,
    /// The number of each move, and the row, column and value of its new tile.
    pub turns: Vec<(usize, u8, u8, Tile)>,
}
