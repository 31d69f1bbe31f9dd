//! Nearly exact play on small boards, with nothing to store.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::shared::{Source, shared};
use super::{
    Analysis, Bot, BotError, BotFactory, BotSpec, Kind, Method, Settings, Setup, SpecError, expectimax,
};
use crate::board::Packed;
use crate::engine::search::{Limits, Scale, lasts, ranked_by_life};
use crate::engine::solve::{Beam, Frame, MOST_CELLS, Met};
use crate::params::{Key, Range};
use crate::{Direction, Grid, Size};

pub const KIND: Kind = Kind {
    name: "beam",
    summary: "solves only the likely positions, at once; boards of up to 9 cells",
    method: Method::Other,
    plays: |size| size.cells() <= MOST_CELLS,
    keys: |size| vec![width_key(size)],
    prepare,
};

/// The near and far widths of each detour in turn, as multiples of the opening's. The next is solved only while
/// the last one raised some move's value by more than [`SETTLED`] of the best.
const DETOURS: [[f64; 2]; 3] = [[0.125; 2], [0.5; 2], [2.0; 2]];
const SETTLED: f64 = 0.08;
/// The last resort, which near the position keeps nearly every afterstate. A crowded board can have a way out so
/// narrow that nothing less finds it.
const WIDEST: [f64; 2] = [32.0, 4.0];
/// These are shares of the most points that any board with the same tile sum has to come. From the first, no move
/// can be much better.
const NEAR_BEST: f64 = 0.97;
/// Under this, a narrow way out can decide between moves that are within [`CLOSE`] of each other.
const CROWDED: f64 = 0.9;
const CLOSE: f64 = 0.88;
/// Under this, a move that the opening lacks may be the only way out.
const IN_TROUBLE: f64 = 0.5;
/// Under this tile sum, no detour makes a tile that is too large for a packed board.
const MOST_TILE_SUM: u64 = 1 << 15;

/// A cell less halves the length of a game, so twice the width takes the same time.
fn stock_width(size: Size) -> f64 {
    if size.cells() == MOST_CELLS { 1000.0 } else { 2000.0 }
}

fn width_key(size: Size) -> Key {
    Key::number(
        "width",
        stock_width(size),
        "the boards kept for each tile sum",
        Range::log(10.0, 20_000.0).whole().effort(),
    )
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let frame = Frame::new(setup.size, setup.fours).map_err(|_| {
        settings.error(format!("it plays boards of up to {MOST_CELLS} cells, not {}", setup.size))
    })?;
    let width = settings.number(&width_key(setup.size))? as usize;
    let opening = opening(frame, width)?;
    let stand_in = expectimax::KIND.name.parse::<BotSpec>()?.prepare(setup)?;
    Ok(settings.factory(move |stop| BeamBot {
        frame,
        width,
        opening: Arc::clone(&opening),
        limits: Limits::new(stop.clone()),
        stand_in: stand_in.make_stopped_by(stop),
    }))
}

fn opening(frame: Frame, width: usize) -> Result<Arc<Opening>, SpecError> {
    let source = Source::Weights(format!("beam {width} {}", frame.fours), frame.size);
    shared(source, || Ok(Opening { beam: Beam::opening(frame, width), met: OnceLock::new() }))
}

/// The opening that the presets play from, for the coach.
pub fn stock_opening(frame: Frame) -> Result<Arc<Opening>, SpecError> {
    opening(frame, stock_width(frame.size) as usize)
}

pub struct Opening {
    pub beam: Beam,
    /// Only play needs it, so a first hint does not wait for it.
    met: OnceLock<Met>,
}

struct BeamBot {
    frame: Frame,
    width: usize,
    opening: Arc<Opening>,
    limits: Limits,
    /// Searches a typed position with tiles far larger than a game can make.
    stand_in: Box<dyn Bot>,
}

impl BeamBot {
    fn place(&self, grid: &Grid) -> Option<Packed> {
        self.frame.place(grid).filter(|_| grid.tile_sum() < MOST_TILE_SUM)
    }

    /// The opening's move, where that is as good as an analysis.
    fn planned(&self, grid: &Grid) -> Option<Direction> {
        let (Opening { beam, met }, position) = (&*self.opening, self.place(grid)?);
        let known = self.values(grid, &[beam]);
        let best = known.best().filter(|&best| lasts(grid, best, self.frame.fours))?;
        let share = known.value(best)? / f64::from(beam.most_points(position));
        if share >= NEAR_BEST {
            return Some(best);
        }
        // No lock is held while it is made, so a process that forks meanwhile does not hang.
        if met.get().is_none() {
            _ = met.set(beam.met());
        }
        let is_whole = || grid.legal_moves().all(|way| known.value(way).is_some());
        (met.get()?.has(position) && (share >= IN_TROUBLE || is_whole())).then_some(best)
    }

    /// The values with ever wider detours, until they settle or a limit is reached.
    fn solved(&self, grid: &Grid, position: Packed) -> Analysis {
        let opening = &self.opening.beam;
        let with_detour = |shares: [f64; 2], is_stopped: &dyn Fn() -> bool| {
            // There is always room for the four moves themselves.
            let widths = shares.map(|share| ((share * self.width as f64) as usize).max(4));
            self.values(grid, &[opening, &opening.detour(position, widths, is_stopped)])
        };
        let in_time = |shares| {
            Some(with_detour(shares, &|| self.limits.are_reached())).filter(|_| !self.limits.are_reached())
        };
        let mut found = with_detour(DETOURS[0], &|| false);
        for &shares in &DETOURS[1..] {
            let Some(wider) = in_time(shares) else { return found };
            let (narrower, ranked) = (std::mem::replace(&mut found, wider), found.ranked());
            let best = ranked.first().map_or(0.0, |&(_, value)| value);
            if ranked.iter().all(|&(way, value)| narrower.value(way) >= Some(value - SETTLED * best)) {
                let is_crowded = best < CROWDED * f64::from(opening.most_points(position));
                if !is_crowded || !ranked.iter().any(|(_, value)| (CLOSE * best..best).contains(value)) {
                    return found;
                }
                break;
            }
        }
        in_time(WIDEST).unwrap_or(found)
    }

    /// A move is worth its own points and those to come. It has no value if none of the beams has it.
    fn values(&self, grid: &Grid, beams: &[&Beam]) -> Analysis {
        Analysis::new(Direction::ALL.map(|direction| {
            let slide = grid.slide(direction)?;
            let after = self.place(&slide.after)?;
            let points = beams.iter().filter_map(|beam| beam.points_after(after)).reduce(f32::max)?;
            Some(slide.gain as f64 + f64::from(points))
        }))
    }
}

impl Bot for BeamBot {
    fn set_time_left(&mut self, time: Option<Duration>) {
        self.limits.set_time_left(time);
        self.stand_in.set_time_left(time);
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        match self.planned(grid) {
            None if grid.legal_moves().count() < 2 => Ok(grid.legal_moves().next()),
            None => Ok(self.analyze(grid)?.best()),
            planned => Ok(planned),
        }
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        let Some(position) = self.place(grid) else { return self.stand_in.analyze(grid) };
        let values = self.solved(grid, position).values;
        Ok(Analysis::new(ranked_by_life(grid, values, Scale::Points { loss: 0.0 }, self.frame.fours)))
    }
}
