//! A game with its history.

use std::path::Path;

use serde::Serialize;
use slide2048::internal::replay::{History, Marks, Replay, SaveFile, Saved};
use slide2048::internal::text::excerpt;
use slide2048::{Direction, Game, Grid, Seed, Size};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::board::{Board, Motion, drawable, grid};
use crate::record::Record;

/// A bot on a large board would fill the memory, so at this many turns all but the last few are forgotten.
const MOST_TURNS: usize = 20_000_000;
const TURNS_KEPT: usize = 1_000_000;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    board: Board,
    score: u64,
    moves: u64,
    goal: u64,
    max_tile: u64,
    /// The turns before this board, and all the turns, the undone ones included.
    place: usize,
    length: usize,
    is_over: bool,
    has_won: bool,
    is_aided: bool,
    has_bot_moved: bool,
    is_win_shown: bool,
}

/// What starts the same game again, with the same tiles.
#[derive(Serialize, Tsify)]
pub struct Origin {
    seed: String,
    /// The first position, unless the seed made it.
    from: Option<String>,
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Session {
    history: History,
    marks: Marks,
    /// The last bot that moved, if its name is known.
    bot: Option<String>,
    is_cut_short: bool,
}

impl Session {
    pub fn of(history: History, marks: Marks) -> Self {
        Self { history, marks, bot: None, is_cut_short: false }
    }

    pub fn game(&self) -> &Game {
        self.history.game()
    }
}

fn seed(text: &str) -> Result<Seed> {
    let refusal =
        |_| JsError::new(&format!("{} is not a seed, which is a whole number below 2^64", excerpt(text)));
    text.trim().parse().map(Seed::new).map_err(refusal)
}

#[wasm_bindgen]
impl Session {
    /// A new game, from the text of `--size`, `--seed` and `--from`.
    pub fn start(size: Option<String>, seed: Option<String>, from: Option<String>) -> Result<Self> {
        let size = size.map(|size| drawable(size.parse()?)).transpose()?;
        let seed = seed.map_or_else(|| Ok(Seed::random()), |text| self::seed(&text))?;
        let start =
            from.map_or_else(|| Ok(Grid::empty(size.unwrap_or(Size::CLASSIC))), |text| grid(&text))?;
        if let Some(size) = size.filter(|&size| size != start.size()) {
            return Err(JsError::new(&format!("the position is {}, not {size}", start.size())));
        }
        let marks = Marks { aided: start.max_tile().is_some(), ..Marks::default() };
        let game = Game::from_position(start, seed);
        Ok(Self::of(History::new(game.clone()), Marks { win_shown: game.has_won(), ..marks }))
    }

    /// Reads what `save` gave.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        let Saved { history, marks, is_cut_short } = SaveFile::read(bytes, Path::new("a saved game"))?;
        drawable(history.game().grid().size())?;
        Ok(Self { is_cut_short, ..Self::of(history, marks) })
    }

    /// Reads a replay, and stands at its end.
    pub fn open(bytes: Vec<u8>, name: &str) -> Result<Self> {
        let mut replay = Replay::from_bytes(bytes, Path::new(name))?;
        drawable(replay.game().grid().size())?;
        let history = History::read(&mut replay)?;
        let marks = replay.marks();
        Ok(Self { history, marks, bot: replay.bot().map(str::to_owned), is_cut_short: replay.is_cut_short() })
    }

    /// Whether its save or replay stopped early, as that of a killed run does.
    #[wasm_bindgen(js_name = isCutShort)]
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// A save file, with about this many turns to undo and to redo.
    pub fn save(&self, turns: usize) -> Result<Vec<u8>> {
        Ok(SaveFile::to_bytes(&self.history.around(turns), self.marks)?)
    }

    /// A replay file of the game so far.
    pub fn replay(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.history.write_to(&mut bytes, self.marks.bot_name(self.bot.as_deref()), !self.marks.aided)?;
        Ok(bytes)
    }

    /// A copy that ends here, and has about this many turns.
    pub fn tail(&self, turns: usize) -> Self {
        let mut history = self.history.around(turns);
        history.forget_undone();
        Self { history, bot: self.bot.clone(), ..*self }
    }

    /// For the engine: the present board, after this many turns that led to it.
    pub fn record(&self, turns: usize) -> Result<String> {
        let places = self.history.place().saturating_sub(turns)..self.history.place();
        let start = self.history.game_at(places.start);
        let turns = places.filter_map(|place| self.history.turn(place));
        let record = Record {
            size: [start.grid().size().rows(), start.grid().size().columns()],
            ranks: start.grid().ranks().to_vec(),
            score: start.score(),
            moves: start.moves(),
            goal: start.goal(),
            seed: start.seed(),
            turns: turns.map(|(way, spawn)| (way.index(), spawn.row, spawn.column, spawn.tile)).collect(),
        };
        Ok(serde_json::to_string(&record)?)
    }

    pub fn view(&self) -> Result<Ts<GameView>> {
        let game = self.game();
        let view = GameView {
            board: Board::of(game.grid()),
            score: game.score(),
            moves: game.moves(),
            goal: game.goal().value(),
            max_tile: game.max_tile().value(),
            place: self.history.place(),
            length: self.history.len(),
            is_over: game.is_over(),
            has_won: game.has_won(),
            is_aided: self.marks.aided,
            has_bot_moved: self.marks.bot,
            is_win_shown: self.marks.win_shown,
        };
        Ok(view.into_ts()?)
    }

    /// Nothing, if the start is forgotten or is a later game of a run.
    pub fn origin(&self) -> Result<Option<Ts<Origin>>> {
        let start = self.history.start();
        let is_seeded = start.grid() == Game::new(start.grid().size(), start.seed()).grid();
        let origin = Origin {
            seed: start.seed().run().to_string(),
            from: (!is_seeded).then(|| start.grid().to_string()),
        };
        Ok((start.moves() == 0 && start.seed().index() == 0).then(|| origin.into_ts()).transpose()?)
    }

    /// A person's move. It gives nothing if it changes nothing.
    pub fn play(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Direction")] direction: &str,
    ) -> Result<Option<Ts<Motion>>> {
        if self.history.play(direction.parse()?).is_none() {
            return Ok(None);
        }
        self.motion()
    }

    /// A bot's moves, by their numbers.
    pub fn follow(&mut self, directions: &[u8], bot: String) {
        self.bot = Some(bot);
        for direction in directions.iter().filter_map(|&number| Direction::from_index(number.into())) {
            self.history.play(direction);
            (self.marks.aided, self.marks.bot) = (true, true);
        }
        // A bot does not stop to be congratulated.
        self.marks.win_shown |= self.game().has_won();
        if self.history.len() > MOST_TURNS {
            self.history = self.history.around(TURNS_KEPT);
        }
    }

    /// The turn that led to this board; nothing at the start.
    pub fn motion(&self) -> Result<Option<Ts<Motion>>> {
        let Some(place) = self.history.place().checked_sub(1) else { return Ok(None) };
        let Some((direction, spawn)) = self.history.turn(place) else { return Ok(None) };
        let before = self.history.game_at(place);
        let turn = before.clone().apply(direction, spawn)?;
        Ok(Some(Motion::of_turn(before.grid(), turn).into_ts()?))
    }

    /// Goes to a place, or to the end when that comes first.
    pub fn jump(&mut self, place: usize) {
        self.history.jump(place);
    }

    /// From now on, its points count as aided.
    pub fn aid(&mut self) {
        self.marks.aided = true;
    }

    #[wasm_bindgen(js_name = showWin)]
    pub fn show_win(&mut self) {
        self.marks.win_shown = true;
    }
}
