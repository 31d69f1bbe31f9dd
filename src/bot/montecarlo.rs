//! Flat Monte Carlo: a move is worth the mean points of random games that begin with it.

use std::time::Duration;

use rayon::prelude::*;

use super::settings::TIME;
use super::{Analysis, Bot, BotError, Kind, Method};
use crate::board::{Direction, Fours, Grid, Packed, Size};
use crate::engine::playout::{FastRng, Simulated};
use crate::engine::search::Limits;
use crate::params::{Key, Range};
use crate::seed;

pub const KIND: Kind = Kind {
    name: "montecarlo",
    summary: "plays random games after each move, and takes the best mean score",
    method: Method::Other,
    plays: |_| true,
    keys: |size| vec![ROLLOUTS, TIME, length_key(size)],
    prepare: |settings, setup| {
        let (rollouts, time, parallel) =
            (settings.limit(&ROLLOUTS)? as u32, settings.time()?, setup.parallel);
        let length = settings.number(&length_key(setup.size))? as u32;
        let fours = setup.fours;
        Ok(settings.factory(move |stop| MonteCarlo {
            rollouts,
            time,
            length,
            fours,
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

/// Random play on up to 16 cells dies long before the default. On larger boards it can last for ever, so there a
/// playout gets about 1,024 cells to slide. The longest keeps a batch short enough for the limits to hold.
pub(super) fn length_key(size: Size) -> Key {
    let usual = if size.cells() <= 16 { 1024 } else { (1024 / size.cells()).max(1) };
    let range = Range::log(1.0, (32_768 / size.cells().max(16)) as f64).whole().effort();
    Key::number("length", usual as f64, "the most moves in a random game", range)
}

/// For each direction, the points of its playouts, and their number.
type Totals = [(u128, u32); 4];

struct MonteCarlo {
    rollouts: u32,
    time: Option<Duration>,
    length: u32,
    fours: Fours,
    parallel: bool,
    limits: Limits,
    rng: FastRng,
}

impl MonteCarlo {
    fn values(&mut self, board: &impl Simulated, length: u32) -> [Option<f64>; 4] {
        let moves = Direction::ALL.map(|way| {
            let mut afterstate = board.clone();
            afterstate.play(way).map(|gain| (afterstate, gain))
        });
        // Each batch has its own random numbers, so the thread that plays it makes no difference.
        let stream = self.rng.next_bits();
        let batch = |number: u32| {
            let (way, played) = (number as usize % 4, number / 4 * BATCH);
            let mut totals = Totals::default();
            if let Some((afterstate, _)) = &moves[way] {
                if self.limits.are_reached() {
                    return None;
                }
                let mut rng = FastRng::new(seed::draw(stream, number.into()));
                let count = BATCH.min(self.rollouts - played);
                totals[way] = (afterstate.playouts(count, length, self.fours, &mut rng).into(), count);
            }
            Some(totals)
        };
        let add = |one: Totals, other: Totals| {
            std::array::from_fn(|way| (one[way].0 + other[way].0, one[way].1 + other[way].1))
        };
        let batches = 0..4 * self.rollouts.div_ceil(BATCH);
        let totals = if self.parallel && self.rollouts >= WORTH_SHARING {
            batches.into_par_iter().map(batch).while_some().reduce(Totals::default, add)
        } else {
            batches.map_while(batch).fold(Totals::default(), add)
        };
        let mean = |way: usize| totals[way].0 as f64 / f64::from(totals[way].1.max(1));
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
        self.limits.start_move(self.time);
        let length = self.length;
        Ok(Analysis::new(match Packed::exact(grid, length + 1) {
            Some(board) => self.values(&board, length),
            None => self.values(grid, length),
        }))
    }
}
