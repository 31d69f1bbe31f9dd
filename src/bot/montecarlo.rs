//! Flat Monte Carlo: a move is worth the mean points of random games that begin with it.

use std::time::Duration;

use rayon::prelude::*;

use super::{Analysis, Bot, BotError, Kind};
use crate::board::{Direction, Grid, Packed};
use crate::params::{Key, Range};
use crate::playout::{FastRng, Simulated, playout_length};
use crate::search::Limits;
use crate::seed;

pub const KIND: Kind = Kind {
    name: "montecarlo",
    summary: "plays random games after each move, and takes the best mean score",
    plays: |_| true,
    keys: |_| vec![ROLLOUTS],
    prepare: |settings, setup| {
        let (rollouts, parallel) = (settings.number(&ROLLOUTS)? as u32, setup.parallel);
        Ok(settings.factory(move |stop| MonteCarlo {
            rollouts,
            parallel,
            limits: Limits::new(stop),
            rng: FastRng::new(0),
        }))
    },
};

pub(super) const ROLLOUTS: Key =
    Key::number("rollouts", 100.0, "random games for each legal move", Range::log(1.0, 1e6).whole().effort());
/// The playouts between two looks at the limits, and the share that one thread takes.
const BATCH: u32 = 128;
/// With fewer playouts, handing a direction to another thread costs more than it saves.
const WORTH_SHARING: u32 = 32;

struct MonteCarlo {
    rollouts: u32,
    parallel: bool,
    limits: Limits,
    rng: FastRng,
}

impl MonteCarlo {
    fn values(&mut self, board: &impl Simulated, length: u32) -> [Option<f64>; 4] {
        let moves = Direction::ALL.map(|way| {
            let mut after = board.clone();
            after.play(way).map(|gain| (after, gain))
        });
        // Each batch has its own random numbers, so the thread that plays it makes no difference.
        let stream = self.rng.next_bits();
        let batch = |number: u32| {
            let (way, played) = (number as usize % 4, number / 4 * BATCH);
            let mut points = [0u128; 4];
            if let Some((after, _)) = moves[way].as_ref().filter(|_| !self.limits.are_reached()) {
                let mut rng = FastRng::new(seed::draw(stream, number.into()));
                points[way] = after.playouts(BATCH.min(self.rollouts - played), length, &mut rng).into();
            }
            points
        };
        let add = |one: [u128; 4], other: [u128; 4]| std::array::from_fn(|way| one[way] + other[way]);
        let batches = 0..4 * self.rollouts.div_ceil(BATCH);
        let points = if self.parallel && self.rollouts >= WORTH_SHARING {
            batches.into_par_iter().map(batch).reduce(|| [0; 4], add)
        } else {
            batches.map(batch).fold([0; 4], add)
        };
        let mean = |way: usize| points[way] as f64 / f64::from(self.rollouts);
        std::array::from_fn(|way| moves[way].as_ref().map(|(_, gain)| *gain as f64 + mean(way)))
    }
}

impl Bot for MonteCarlo {
    fn start(&mut self, seed: u64) {
        self.rng = FastRng::new(seed);
    }

    fn set_time_left(&mut self, time: Option<Duration>) {
        self.limits.set_time_left(time);
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(self.analyze(grid)?.best())
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        let length = playout_length(grid.size());
        Ok(Analysis::new(match Packed::exact(grid, length + 1) {
            Some(board) => self.values(&board, length),
            None => self.values(grid, length),
        }))
    }
}
