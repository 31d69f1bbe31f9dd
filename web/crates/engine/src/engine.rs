//! A bot and its coach, for the worker.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use slide2048::arena::Ending;
use slide2048::coach::{Coach, Practice};
use slide2048::internal::bot::{News, with_listener};
use slide2048::internal::coach::has_odds;
use slide2048::internal::store;
use slide2048::session::{StopRule, play_on, start_bot};
use slide2048::{Game, Grid, Seed, Setup, Size, Stop, Tile};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::Result;
use crate::advice::Advice;
use crate::input;
use crate::review::Review;

/// Reading the clock is a call into JavaScript, which can cost more than a move.
const MOVES_PER_CLOCK: usize = 8;

#[wasm_bindgen]
extern "C" {
    /// How much of some long work is done, from 0 to 1. The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f32);
}

/// The built-in files for lack of which an engine was refused, since the last call.
#[wasm_bindgen(js_name = missingFiles)]
pub fn missing_files() -> Vec<String> {
    store::take_missing().into_iter().map(str::to_owned).collect()
}

#[wasm_bindgen(js_name = supplyFile)]
pub fn supply_file(name: String, bytes: Vec<u8>) {
    store::supply(name, bytes);
}

/// The game that a bot plays. It runs a little ahead of the page's.
#[wasm_bindgen]
pub struct Run(Game);

#[wasm_bindgen]
pub struct Engine {
    coach: Coach,
    size: Size,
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
        Ok(Self { coach: Coach::new(&bot.parse()?, &setup)?, size })
    }

    pub fn advise(&mut self, ranks: &[u8], goal: Option<f64>) -> Result<Ts<Advice>> {
        let goal = goal.map_or(Ok(Tile::CLASSIC_GOAL), |goal| Tile::try_from(goal as u64))?;
        self.advice(&Grid::from_ranks(self.size, ranks)?, goal)
    }

    /// The advice on a run's board; nothing if it would be only a ranking.
    pub fn odds(&mut self, run: &Run) -> Result<Option<Ts<Advice>>> {
        has_odds(&self.coach).then(|| self.advice(run.0.grid(), run.0.goal())).transpose()
    }

    fn advice(&mut self, grid: &Grid, goal: Tile) -> Result<Ts<Advice>> {
        Ok(Advice::from(self.coach.advise(grid, Coach::target(grid, goal))?).into_ts()?)
    }

    /// Takes over a game.
    pub fn start(&mut self, record: &str) -> Result<Run> {
        let (game, _) = input::game(record)?;
        start_bot(self.coach.bot(), &game);
        Ok(Run(game))
    }

    /// The numbers of the next moves: `most` of them, unless the time or the game ends first.
    pub fn play(&mut self, run: &mut Run, most: usize, milliseconds: u32) -> Result<Vec<u8>> {
        let (deadline, mut moves) = (Instant::now() + Duration::from_millis(milliseconds.into()), Vec::new());
        let ending = play_on(&mut run.0, self.coach.bot(), StopRule::default(), &Stop::new(), |_, turn| {
            moves.push(turn.direction.index() as u8);
            let is_late = moves.len() % MOVES_PER_CLOCK == 0 && Instant::now() >= deadline;
            if is_late || moves.len() >= most { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Ending::Forfeit(error) = ending { Err(error.into()) } else { Ok(moves) }
    }

    pub fn review(&self, record: &str) -> Result<Ts<Review>> {
        let ((start, turns), done) = (input::game(record)?, AtomicUsize::new(0));
        let count = turns.len() as f32;
        let on_move = || report_progress((done.fetch_add(1, Relaxed) + 1) as f32 / count);
        Ok(Review::from(self.coach.review(&start, turns, on_move)?).into_ts()?)
    }

    /// The bot's rate at a practice, from `tries` tries or those that fit in the time.
    pub fn rate(&mut self, ranks: &[u8], seed: u32, tries: u32, milliseconds: u32) -> Result<String> {
        let practice = Practice::new(Grid::from_ranks(self.size, ranks)?, None, Seed::new(seed.into()))?;
        let time = Duration::from_millis(milliseconds.into());
        Ok(practice.bot_rate(&mut self.coach, tries.into(), time, |_| ())?.to_string())
    }
}
