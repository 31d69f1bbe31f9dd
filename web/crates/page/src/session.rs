//! A game with its history. The rules for undo, aid, best scores and practice are the crate's.

use std::path::Path;

use serde::Serialize;
use slide2048::session::words::excerpt;
use slide2048::session::{self, History, Replay, ScoreKind};
use slide2048::{Fours, Game, Grid, Seed, Size};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::board::{Board, Motion, drawable, grid, refusal};
use crate::record::Record;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct GameView {
    board: Board,
    score: u64,
    moves: u64,
    goal: u64,
    /// The chance that a new tile is a 4, and the same in words unless it is the classic one.
    fours: f64,
    fours_label: Option<String>,
    max_tile: u64,
    /// The turns before this board, and all the turns, the undone ones included.
    place: usize,
    length: usize,
    is_over: bool,
    has_won: bool,
    is_finished: bool,
    /// The best score that the game competes for.
    #[tsify(type = "'unaided' | 'aided' | 'bot'")]
    kind: ScoreKind,
    /// That score.
    best: u64,
    /// The last bot that moved in the game, and whether nobody else has.
    bot: Option<String>,
    is_bots_alone: bool,
    /// The moves that it had when a bot took it over.
    handed_over_at: Option<u64>,
    is_under_way: bool,
    is_disposable: bool,
    practice: Option<PracticeView>,
    is_win_shown: bool,
}

#[derive(Serialize, Tsify)]
pub struct PracticeView {
    /// Such as `3 of 4 (75%)`.
    rate: String,
    /// What a try is for, in a word or two and as a sentence.
    goal: String,
    task: String,
    /// What the player is told, once this try has done that.
    success: Option<String>,
}

/// A move, and the board that it was made on.
#[derive(Serialize, Tsify)]
pub struct LastMove {
    before: Board,
    #[tsify(type = "Direction")]
    direction: String,
}

/// What starts the same game again, with the same tiles.
#[derive(Serialize, Tsify)]
pub struct Origin {
    seed: String,
    /// The first position, unless the seed made it.
    from: Option<String>,
}

/// The crate's session, with the page's ways of starting, storing and showing it.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Session {
    pub(crate) inner: session::Session,
    is_cut_short: bool,
}

impl From<session::Session> for Session {
    fn from(inner: session::Session) -> Self {
        Self { inner, is_cut_short: false }
    }
}

fn seed(text: &str) -> Result<Seed> {
    let fault =
        |_| JsError::new(&format!("{} is not a seed, which is a whole number below 2^64", excerpt(text)));
    text.trim().parse().map(Seed::new).map_err(fault)
}

#[wasm_bindgen]
impl Session {
    /// A new game, from the text of `--size`, `--seed`, `--from` and `--fours`.
    pub fn start(
        size: Option<String>,
        seed: Option<String>,
        from: Option<String>,
        fours: Option<String>,
    ) -> Result<Self> {
        let fours = fours.map_or(Ok(Fours::CLASSIC), |text| text.parse())?;
        let size = size.map(|size| drawable(size.parse().map_err(refusal)?)).transpose()?;
        let seed = seed.map_or_else(|| Ok(Seed::random()), |text| self::seed(&text))?;
        let start =
            from.map_or_else(|| Ok(Grid::empty(size.unwrap_or(Size::CLASSIC))), |text| grid(&text))?;
        if let Some(size) = size.filter(|&size| size != start.size()) {
            return Err(JsError::new(&format!("the position is {}, not {size}", start.size())));
        }
        let is_given = start.max_tile().is_some();
        Ok(session::Session::new(Game::from_position_with(start, seed, fours), is_given).into())
    }

    /// Reads what `pack` gave.
    pub fn unpack(bytes: &[u8]) -> Result<Self> {
        let (inner, is_cut_short) = session::Session::unpack(bytes, "a saved game")?;
        drawable(inner.size())?;
        Ok(Self { inner, is_cut_short })
    }

    /// Reads a replay, and stands at its end.
    pub fn open(bytes: Vec<u8>, name: &str) -> Result<Self> {
        let mut replay = Replay::from_bytes(bytes, Path::new(name))?;
        drawable(replay.game().grid().size())?;
        let history = History::read(&mut replay)?;
        let inner = session::Session::viewing(history, replay.marks(), replay.bot());
        Ok(Self { inner, is_cut_short: replay.is_cut_short() })
    }

    /// Whether its save or replay stopped early, as that of a killed run does.
    #[wasm_bindgen(js_name = isCutShort)]
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// All of the game, to store.
    pub fn pack(&self) -> Result<Vec<u8>> {
        Ok(self.inner.pack()?)
    }

    /// Tells it a stored best score of its board, and gives the higher of that and its own.
    #[wasm_bindgen(js_name = shareBest)]
    pub fn share_best(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "GameView['kind']")] kind: &str,
        score: f64,
    ) -> f64 {
        let kind = match kind {
            "unaided" => ScoreKind::Unaided,
            "aided" => ScoreKind::Aided,
            _ => ScoreKind::Bot,
        };
        self.inner.best_scores.note(kind, score as u64);
        self.inner.best_scores.of(kind) as f64
    }

    /// A replay file of the game so far.
    pub fn replay(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.inner.history().write_to(&mut bytes, self.inner.bot_name(), !self.inner.marks().aided)?;
        Ok(bytes)
    }

    /// A copy with about this many turns before the present one, and as many after it.
    pub fn around(&self, turns: usize) -> Self {
        self.inner.around(turns).into()
    }

    /// A copy to review, unless there is no move. Until `reviewed` is called, this game is as it was.
    pub fn review(&self) -> Option<Self> {
        self.inner.clone().review().map(Self::from)
    }

    /// The player has been shown its review, which is aid if the game is unfinished.
    pub fn reviewed(&mut self) {
        self.inner.review();
    }

    /// The game as it was handed to the bot, if it was. This one is then no longer that game's.
    #[wasm_bindgen(js_name = takeBack)]
    pub fn take_back(&mut self) -> Option<Self> {
        let left = self.inner.take_back()?;
        Some(std::mem::replace(&mut self.inner, left).into())
    }

    /// A game that goes on from this many turns before the present place of a replay.
    #[wasm_bindgen(js_name = takeOver)]
    pub fn take_over(&self, turns: usize) -> Self {
        let mut game = self.inner.clone();
        game.jump(game.history().place().saturating_sub(turns));
        game.take_over();
        game.into()
    }

    /// For the engine: the present board, after this many turns that led to it.
    pub fn record(&self, turns: usize) -> Result<String> {
        let places = self.inner.history().place().saturating_sub(turns)..self.inner.history().place();
        let start = self.inner.history().game_at(places.start);
        let turns = places.filter_map(|place| self.inner.history().turn(place));
        Ok(Record::of(&start, turns).to_json()?)
    }

    pub fn view(&self) -> Result<Ts<GameView>> {
        let game = self.inner.game();
        let view = GameView {
            board: Board::of(game.grid()),
            score: game.score(),
            moves: game.moves(),
            goal: game.goal().value(),
            fours: game.fours().chance(),
            fours_label: game.fours().label(),
            max_tile: game.max_tile().value(),
            place: self.inner.history().place(),
            length: self.inner.history().len(),
            is_over: game.is_over(),
            has_won: game.has_won(),
            is_finished: self.inner.is_finished(),
            kind: self.inner.marks().kind(),
            best: self.inner.best().max(game.score()),
            bot: self.inner.bot_name().map(str::to_owned),
            is_bots_alone: self.inner.is_bots_alone(),
            handed_over_at: self.inner.handed_over_at(),
            is_under_way: self.inner.is_under_way(),
            is_disposable: self.inner.is_disposable(),
            practice: self.inner.practice().map(|practice| PracticeView {
                rate: practice.rate().to_string(),
                goal: practice.goal_name(),
                task: practice.task(),
                success: practice.is_made(game).then(|| practice.success()),
            }),
            is_win_shown: self.inner.marks().win_shown,
        };
        Ok(view.into_ts()?)
    }

    /// Nothing, if the start is forgotten or is a later game of a run.
    pub fn origin(&self) -> Result<Option<Ts<Origin>>> {
        let start = self.inner.history().start();
        let is_seeded = start.grid()
            == Game::from_position_with(Grid::empty(start.grid().size()), start.seed(), start.fours()).grid();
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
        if self.inner.slide(direction.parse()?).is_none() {
            return Ok(None);
        }
        self.motion()
    }

    /// The turn that led to this board; nothing at the start.
    pub fn motion(&self) -> Result<Option<Ts<Motion>>> {
        let Some(place) = self.inner.history().place().checked_sub(1) else { return Ok(None) };
        let Some((direction, spawn)) = self.inner.history().turn(place) else { return Ok(None) };
        let before = self.inner.history().game_at(place);
        let turn = before.clone().apply(direction, spawn)?;
        Ok(Some(Motion::of_turn(before.grid(), turn).into_ts()?))
    }

    #[wasm_bindgen(js_name = lastMove)]
    pub fn last_move(&self) -> Result<Option<Ts<LastMove>>> {
        let history = self.inner.history();
        let last = history.place().checked_sub(1).and_then(|place| {
            let direction = history.turn(place)?.0.to_string();
            Some(LastMove { before: Board::of(history.game_at(place).grid()), direction })
        });
        Ok(last.map(|last| last.into_ts()).transpose()?)
    }

    /// Goes to a place, or to the end when that comes first.
    pub fn jump(&mut self, place: usize) {
        self.inner.jump(place);
    }

    /// Says whether there was a move to take back.
    pub fn undo(&mut self) -> bool {
        self.inner.undo()
    }

    /// Says whether there was a move to make again.
    pub fn redo(&mut self) -> bool {
        self.inner.redo().is_some()
    }

    /// The player has been shown advice.
    pub fn aid(&mut self) {
        self.inner.mark_aided();
    }

    #[wasm_bindgen(js_name = showWin)]
    pub fn show_win(&mut self) {
        self.inner.take_win();
    }

    /// The next try of a practice. One that is given up counts as missed.
    #[wasm_bindgen(js_name = nextTry)]
    pub fn next_try(&self) -> Self {
        let mut next = self.inner.clone();
        next.new_game();
        next.into()
    }
}
