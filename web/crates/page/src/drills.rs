//! The built-in positions to practice.

use serde::Serialize;
use slide2048::coach;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::board::{Board, grid};

#[derive(Serialize, Tsify)]
pub struct Drill {
    name: String,
    task: String,
    board: Board,
}

/// The built-in positions, from the easiest.
#[wasm_bindgen]
pub fn drills() -> Result<Vec<Ts<Drill>>> {
    let shown = |drill: &coach::Drill| {
        let board = Board::of(&grid(drill.position)?);
        Ok(Drill { name: drill.name.to_owned(), task: drill.task.to_owned(), board }.into_ts()?)
    };
    coach::Drill::ALL.iter().map(shown).collect()
}
