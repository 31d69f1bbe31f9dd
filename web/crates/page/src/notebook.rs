//! The player's past games, puzzles and rates. Times are seconds since 1970.

use slide2048::coach::{self, GameNotes, Practice};
use slide2048::{Fours, Seed, session};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::advice::Advice;
use crate::board::{Board, drawable, grid};
use crate::session::Session;

#[wasm_bindgen]
pub struct Notebook(coach::Notebook);

#[wasm_bindgen]
impl Notebook {
    /// From what `text` gave, or else an empty one.
    #[wasm_bindgen(constructor)]
    pub fn new(text: Option<String>) -> Result<Self> {
        Ok(Self(text.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default()))
    }

    pub fn text(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.0)?)
    }

    pub fn join(&mut self, other: Self) {
        self.0.join(other.0);
    }

    /// Takes a review's notes, and gives sentences on how the game stands beside the earlier ones.
    pub fn add(&mut self, notes: &str) -> Result<Vec<String>> {
        let notes: GameNotes = serde_json::from_str(notes)?;
        self.0.add(notes.clone());
        Ok(self.0.standing(&notes))
    }

    /// Whether a game has been searched for its puzzles.
    pub fn knows(&self, game: &Session) -> bool {
        self.0.knows(game.inner.history(), true)
    }

    /// A try at a drill, or else at the way out of a position. Its rate goes on from the one that is noted.
    pub fn practice(&self, drill: Option<String>, position: &str, fours: Option<f64>) -> Result<Session> {
        let practice = match drill.and_then(|name| Practice::drill(&name, Seed::random())) {
            Some(drill) => drill,
            None => Practice::escape(grid(position)?, Seed::random())?,
        };
        let practice = practice.with_fours(fours.map_or(Ok(Fours::CLASSIC), Fours::new)?);
        let rate = self.0.rate(&practice.key());
        Ok(session::Session::practicing(practice.with_rate(rate)).into())
    }

    /// Keeps the rate of a practice, unless another tab has made more tries.
    #[wasm_bindgen(js_name = keepRate)]
    pub fn keep_rate(&mut self, session: &Session) {
        if let Some(practice) = session.inner.practice()
            && practice.rate().tries > self.0.rate(&practice.key()).tries
        {
            self.0.set_rate(&practice.key(), practice.rate());
        }
    }

    #[wasm_bindgen(js_name = nextPuzzle)]
    pub fn next_puzzle(&self, now: f64) -> Option<Puzzle> {
        self.0.next_puzzle(now as u64).cloned().map(Puzzle)
    }

    #[wasm_bindgen(js_name = puzzlesDue)]
    pub fn puzzles_due(&self, now: f64) -> usize {
        self.0.puzzles_due(now as u64)
    }

    /// What to say when none is due.
    #[wasm_bindgen(js_name = noPuzzle)]
    pub fn no_puzzle(&self, now: f64) -> String {
        self.0.no_puzzle(now as u64)
    }

    /// Takes an answer, and gives what the player is told.
    pub fn answer(
        &mut self,
        puzzle: &Puzzle,
        #[wasm_bindgen(unchecked_param_type = "Direction")] direction: &str,
        now: f64,
    ) -> Result<String> {
        let direction = direction.parse()?;
        self.0.answer(&puzzle.0, direction, now as u64);
        Ok(puzzle.0.verdict(direction))
    }
}

#[wasm_bindgen]
pub struct Puzzle(coach::Puzzle);

#[wasm_bindgen]
impl Puzzle {
    pub fn board(&self) -> Result<Ts<Board>> {
        drawable(self.0.position.size())?;
        Ok(Board::of(&self.0.position).into_ts()?)
    }

    pub fn advice(&self) -> Result<Ts<Advice>> {
        let coach::Puzzle { position, target, basis, moves, .. } = &self.0;
        Ok(Advice::new(position, *target, *basis, moves).into_ts()?)
    }
}
