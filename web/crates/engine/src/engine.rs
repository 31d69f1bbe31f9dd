//! A bot and its coach, for the worker.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use slide2048::arena::Ending;
use slide2048::bot::{News, with_listener};
use slide2048::coach::{self, Coach, Practice, Study};
use slide2048::formats;
use slide2048::session::{Player, StopRule, play_on, start_bot};
use slide2048::{BotSpec, Fours, Grid, Seed, Setup, Size, Stop, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::Result;
use crate::advice::Advice;
use crate::input;
use crate::record::Record;
use crate::review::{Mark, Review};

/// Reading the clock is a call into JavaScript, which can cost more than a move.
const MOVES_PER_CLOCK: usize = 8;
/// A phone ends a tab that takes much memory. A smaller cache changes no move.
const CACHE_MIB: usize = 16;

#[wasm_bindgen]
extern "C" {
    /// How much of some long work is done, from 0 to 1. The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f32);
}

/// The built-in files for lack of which an engine was refused, since the last call.
#[wasm_bindgen(js_name = missingFiles)]
pub fn missing_files() -> Vec<String> {
    formats::take_missing().into_iter().map(str::to_owned).collect()
}

#[wasm_bindgen(js_name = supplyFile)]
pub fn supply_file(name: String, bytes: Vec<u8>) {
    formats::supply(name, bytes);
}

/// Some moves of a bot.
#[wasm_bindgen(getter_with_clone)]
pub struct Batch {
    /// By their numbers.
    pub directions: Vec<u8>,
    /// The game after them, unless it is over.
    pub record: Option<String>,
}

#[wasm_bindgen]
pub struct Engine {
    coach: Coach,
    spec: BotSpec,
    setup: Setup,
    size: Size,
    /// The position that was last asked about, and the game that was last reviewed.
    study: Option<Study>,
    review: Option<coach::Review>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(bot: &str, size: &str) -> Result<Self> {
        let size = size.parse()?;
        let setup = with_listener(Setup::new(size), |news| {
            if let News::Progress(done) = news {
                report_progress(done);
            }
        });
        let has_cache = Player::new(bot.parse()?, size).keys().iter().any(|key| key.name == "cache");
        let spec = if has_cache { format!("{bot}:cache={CACHE_MIB}") } else { bot.to_owned() };
        let spec = spec.parse()?;
        Ok(Self { coach: Coach::new(&spec, &setup)?, spec, setup, size, study: None, review: None })
    }

    /// Has the coach expect this chance of a 4.
    fn set_fours(&mut self, fours: Fours) -> Result<()> {
        if fours != self.coach.fours() {
            (self.coach, self.study) = (Coach::new(&self.spec, &self.setup.clone().fours(fours))?, None);
        }
        Ok(())
    }

    /// One short step toward the advice on a board. With `goes_on`, it narrows that of the last call, if that was on
    /// the same board.
    pub fn advise(
        &mut self,
        ranks: &[u8],
        goal: Option<f64>,
        goes_on: bool,
        fours: Option<f64>,
    ) -> Result<Ts<Advice>> {
        self.set_fours(fours.map_or(Ok(Fours::CLASSIC), Fours::new)?)?;
        let grid = Grid::from_ranks(self.size, ranks)?;
        let target =
            Coach::target(&grid, goal.map_or(Ok(Tile::CLASSIC_GOAL), |goal| Tile::try_from(goal as u64))?);
        let is_same = |study: &Study| study.advice().position == grid && study.advice().target == target;
        let study = match self.study.take().filter(|study| goes_on && is_same(study)) {
            Some(mut study) => self.coach.refine(&mut study).map(|()| study)?,
            None => self.coach.study(&grid, target)?,
        };
        Ok(Advice::from(self.study.insert(study).advice()).into_ts()?)
    }

    /// Plays on in a game: `most` moves, unless the time or the game ends first.
    pub fn play(&mut self, record: &str, most: usize, milliseconds: u32) -> Result<Batch> {
        let (mut game, _) = input::game(record)?;
        self.set_fours(game.fours())?;
        let (deadline, mut moves) = (Instant::now() + Duration::from_millis(milliseconds.into()), Vec::new());
        start_bot(self.coach.bot(), &game);
        let ending = play_on(&mut game, self.coach.bot(), StopRule::default(), &Stop::new(), |_, turn| {
            moves.push(turn.direction.index() as u8);
            let is_late = moves.len() % MOVES_PER_CLOCK == 0 && Instant::now() >= deadline;
            if is_late || moves.len() >= most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Ending::Forfeit(error) = ending {
            return Err(error.into());
        }
        let record = (!game.is_over()).then(|| Record::of(&game, []).to_json()).transpose()?;
        Ok(Batch { directions: moves, record })
    }

    pub fn review(&mut self, record: &str) -> Result<Ts<Review>> {
        let ((start, turns), done) = (input::game(record)?, AtomicUsize::new(0));
        self.set_fours(start.fours())?;
        let count = turns.len() as f32;
        let on_move = || report_progress((done.fetch_add(1, Relaxed) + 1) as f32 / count);
        Ok(Review::of(self.review.insert(self.coach.review(&start, turns, on_move)?))?.into_ts()?)
    }

    /// Of a place in the last review.
    pub fn mark(&self, place: usize) -> Result<Option<Ts<Mark>>> {
        let mark = self.review.as_ref().and_then(|review| Mark::of(review, place));
        Ok(mark.map(|mark| mark.into_ts()).transpose()?)
    }

    /// Whether the bot makes one try at a drill, or else at the way out of a position; nothing if the time ends first.
    #[wasm_bindgen(js_name = tryOnce)]
    pub fn try_once(
        &mut self,
        drill: Option<String>,
        ranks: &[u8],
        fours: f64,
        seed: u32,
        milliseconds: u32,
    ) -> Result<Option<bool>> {
        self.set_fours(Fours::new(fours)?)?;
        let (grid, seed) = (Grid::from_ranks(self.size, ranks)?, Seed::new(seed.into()));
        let practice = drill
            .and_then(|name| Practice::drill(&name, seed))
            .map_or_else(|| Practice::escape(grid, seed), Ok)?
            .with_fours(self.coach.fours());
        let rate =
            practice.bot_rate(&mut self.coach, 1, Duration::from_millis(milliseconds.into()), |_| ())?;
        Ok((rate.tries > 0).then_some(rate.made > 0))
    }
}
