//! A board that is being typed or tapped in. The keys mean what they do in the terminal.

use serde::Serialize;
use slide2048::Direction::{Down, Right};
use slide2048::session::{self, Stroke};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::board::{Board, grid};

#[derive(Serialize, Tsify)]
pub struct Draft {
    board: Board,
    /// The cell that is being filled, counted row by row, and the digits typed for it so far.
    cell: usize,
    typed: String,
}

#[wasm_bindgen]
pub struct Editor(session::Editor);

#[wasm_bindgen]
impl Editor {
    /// A board in any form, with the cursor in a cell.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, cell: usize) -> Result<Self> {
        let mut editor = session::Editor::new(grid(text)?);
        let columns = editor.grid.size().columns();
        for (way, steps) in [(Down, cell / columns), (Right, cell % columns)] {
            (0..steps).try_for_each(|_| editor.take(Stroke::Arrow(way)).map(drop))?;
        }
        Ok(Self(editor))
    }

    /// Takes digits, `.` and spaces.
    pub fn write(&mut self, text: &str) -> Result<()> {
        Ok(text.chars().try_for_each(|letter| self.0.take(Stroke::Letter(letter)).map(drop))?)
    }

    pub fn step(&mut self, #[wasm_bindgen(unchecked_param_type = "Direction")] way: &str) -> Result<()> {
        Ok(self.0.take(Stroke::Arrow(way.parse()?)).map(drop)?)
    }

    pub fn backspace(&mut self) -> Result<()> {
        Ok(self.0.take(Stroke::Backspace).map(drop)?)
    }

    pub fn view(&self) -> Result<Ts<Draft>> {
        let ((row, column), grid) = (self.0.place(), &self.0.grid);
        let (cell, typed) = (row * grid.size().columns() + column, self.0.typed.clone());
        Ok(Draft { board: Board::of(grid), cell, typed }.into_ts()?)
    }
}
