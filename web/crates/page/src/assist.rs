//! A game that is played elsewhere.

use serde::Serialize;
use slide2048::Tile;
use slide2048::coach::{self, Cell};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::board::{Board, Motion, grid};

/// The board after a move, before its new tile.
#[derive(Serialize, Tsify)]
pub struct Afterstate {
    board: Board,
    motion: Motion,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Assist(coach::Assist);

#[wasm_bindgen]
impl Assist {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Nothing until a board is given.
    pub fn board(&self) -> Result<Option<Ts<Board>>> {
        Ok(self.0.position().map(|grid| Board::of(grid).into_ts()).transpose()?)
    }

    /// Replaces the board with a position in any form.
    pub fn set(&mut self, text: &str) -> Result<()> {
        Ok(self.0.set(grid(text)?)?)
    }

    /// Nothing if the move changes nothing.
    pub fn after(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Direction")] direction: &str,
    ) -> Result<Option<Ts<Afterstate>>> {
        let direction = direction.parse()?;
        let after = self.0.position().and_then(|before| {
            let board = Board::of(&before.slide(direction)?.after);
            Some(Afterstate { board, motion: Motion::of_slide(before, direction) })
        });
        Ok(after.map(|after| after.into_ts()).transpose()?)
    }

    /// Makes a move, and puts the new tile in a cell.
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Direction")] direction: &str,
        row: u8,
        column: u8,
        tile: u32,
    ) -> Result<()> {
        Ok(self.0.play(direction.parse()?, Cell { row, column }, Tile::try_from(u64::from(tile))?)?)
    }

    pub fn undo(&mut self) -> Result<()> {
        Ok(self.0.undo()?)
    }
}
