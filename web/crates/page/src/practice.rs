//! One position, played again and again.

use serde::Serialize;
use slide2048::Seed;
use slide2048::coach;
use slide2048::internal::replay::{History, Marks};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::board::{Board, grid};
use crate::session::Session;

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

#[wasm_bindgen]
pub struct Practice(coach::Practice);

#[wasm_bindgen]
impl Practice {
    /// The seed decides the tiles of every try.
    #[wasm_bindgen(constructor)]
    pub fn new(position: &str, seed: u32) -> Result<Self> {
        Ok(Self(coach::Practice::new(grid(position)?, None, Seed::new(seed.into()))?))
    }

    /// The game of the next try. One that is given up counts as missed.
    #[wasm_bindgen(js_name = nextTry)]
    pub fn next_try(&mut self) -> Session {
        Session::of(History::new(self.0.next_try()), Marks::default())
    }

    /// Takes the present try after a move, and counts it when it ends.
    pub fn follow(&mut self, session: &Session) {
        self.0.follow(session.game());
    }

    /// Leaves the present try out of the rate.
    pub fn excuse(&mut self) {
        self.0.excuse();
    }

    /// Such as `3 of 4 (75%)`.
    pub fn rate(&self) -> String {
        self.0.rate().to_string()
    }
}
