//! The far part of 4x4 games whose large tiles do not stand as in the bot's own.
//!
//! The measured rates are too high for those, but playing each game to its end would leave time for only a few. So most
//! stop early, and a few are played on to find what share of the rates such a game keeps.

use super::gauge::{Estimate, Gauge, Outcome, Start};
use super::phase::{PassRates, Walls};
use super::playout::{Aim, Playouts};
use crate::{BotError, Grid, Seed, Tile};

/// The boards that are kept to play on from.
const MOST_BOARDS: usize = 200;

#[derive(Clone, Debug)]
pub struct Astray {
    target: Tile,
    rates: PassRates,
    boards: Vec<Grid>,
    /// Of one move only, whose figure is the share.
    gauge: Gauge,
}

impl Astray {
    /// From the first board on which a game has stopped.
    pub fn new(board: Grid, target: Tile, rates: PassRates) -> Self {
        // Until games say more, the risk is taken to be half as large again, give or take most of it.
        // Walls that have yet to merge may never do so.
        let walls = Walls::of(&board);
        let (usual, least) =
            (rates.onward(walls.phase, target).mean, if walls.have_merged() { 0.02 } else { 0.2 });
        let guess = Estimate { mean: usual.sqrt(), variance: (least + 0.7 * (1.0 - usual)).powi(2) };
        let gauge =
            Gauge::new([Some(Start::Open { guess: 1.0, ceiling: 1.0 }), None, None, None], Some(guess));
        Self { target, rates, boards: vec![board], gauge }
    }

    pub fn add(&mut self, board: Grid) {
        self.boards.extend((self.boards.len() < MOST_BOARDS).then_some(board));
    }

    pub fn share_kept(&self) -> Estimate {
        self.gauge.estimates()[0].unwrap_or(Estimate { mean: 1.0, variance: 0.0 })
    }

    /// Plays on from the next of the boards.
    pub fn play_on(&mut self, playouts: &mut Playouts, run: u64) -> Result<(), BotError> {
        let (index, aim) = (self.gauge.games(0), Aim::Home(self.target, self.rates));
        let board = &self.boards[index as usize % self.boards.len()];
        let usual = self.rates.onward(Walls::of(board).phase, self.target).mean.max(f64::MIN_POSITIVE);
        if let Some(played) = playouts.play(board, None, aim, Seed::new(!run).game(index))? {
            self.gauge.add(0, Outcome { result: played.outcome.result / usual, ..played.outcome });
        }
        Ok(())
    }
}
