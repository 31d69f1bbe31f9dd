//! Expectimax with a row heuristic.

use std::sync::Arc;

use super::searching::{self, CACHE, CUTOFF, LADDER, Limits, SearchingBot, Strategy, TIME};
use super::{BotError, BotFactory, Key, Kind, Settings, Setup, SpecError};
use crate::board::{Cells, Packed, Words};
use crate::cpu::Cpu;
use crate::eval::heuristic::{Heuristic, RowTables, Shape};
use crate::rules::rating::Weights;
use crate::search::{Found, MoveValues, Plan, Searcher, Step, Wanted};
use crate::{Grid, Size};

pub const KIND: Kind = Kind {
    name: "expectimax",
    summary: "search with a row heuristic, deepest where the board is crowded",
    keys: &[
        Key::new("depth", "by effort", "the player's moves to look ahead, this one included"),
        CUTOFF,
        TIME,
        Key::new("effort", "5", "0 to 12, in place of those limits; deepest when crowded"),
        CACHE,
        Key::new("heuristic", "monotonic", "monotonic, snake or corner; over 16 cells, corner"),
        Key::new("empty", "tuned", "reward for an empty cell"),
        Key::new("merge", "tuned", "reward for equal neighbours"),
        Key::new("order", "tuned", "price of a tile out of order"),
        Key::new("order_power", "tuned", "how that price grows with the tile"),
        Key::new("mass", "tuned", "price of a tile, which rewards merging"),
        Key::new("mass_power", "tuned", "how that price grows with the tile"),
        Key::new("rough", "tuned", "price of unlike neighbours"),
        Key::new("rough_power", "tuned", "how that price grows with the tiles"),
        Key::new("centre", "tuned", "price of a large tile away from the edge"),
        Key::new("loss", "tuned", "price of losing the game"),
    ],
    prepare,
};

pub const USUAL_EFFORT: u8 = 5;
/// A search by effort drops a move below the root that trails the best by this share of a loss...
const MARGIN: f32 = 0.2;
/// ...and one at the root that trails by this share for each search still to come.
const GAP_PER_RUNG: f32 = 0.05;

const SHAPES: [(&str, Shape); 3] =
    [("monotonic", Shape::Monotonic), ("snake", Shape::Snake), ("corner", Shape::Corner)];

/// The heuristic that suits a board, and its name.
pub(super) fn usual_shape(size: Size) -> (&'static str, Shape) {
    if size.cells() <= 16 { SHAPES[0] } else { SHAPES[2] }
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    with_effort(settings, setup, USUAL_EFFORT)
}

/// The bot, with this effort unless the settings say otherwise.
pub(super) fn with_effort(settings: &Settings, setup: &Setup, usual: u8) -> Result<BotFactory, SpecError> {
    let shape = settings.choice("heuristic", &SHAPES)?.unwrap_or(usual_shape(setup.size).1);
    let weights = weights(settings, shape.weights())?;
    let heuristic = Heuristic::new(shape, weights);
    let too_large = || settings.error("the weights are too large to add up");
    let tables = (setup.size == Size::CLASSIC)
        .then(|| RowTables::new(&heuristic, Cpu::detect()).ok_or_else(too_large));
    let (limits, effort) = Limits::or_effort(settings, 12)?;
    let loss = weights.loss.abs() as f32;
    let strategy = RowSearch {
        heuristic: Arc::new(heuristic),
        tables: tables.transpose()?.map(Arc::new),
        limits,
        effort: effort.unwrap_or(usual),
        gap_per_rung: GAP_PER_RUNG * loss,
    };
    let mut options = searching::options(settings, setup)?;
    options.margin = limits.is_none().then_some(MARGIN * loss);
    Ok(settings.factory(move || SearchingBot::new(strategy.clone(), options.clone())))
}

fn weights(settings: &Settings, tuned: Weights) -> Result<Weights, SpecError> {
    let weight = |key, tuned| Ok::<_, SpecError>(settings.number(key, -1e9..=1e9)?.unwrap_or(tuned));
    let power = |key, tuned| match settings.number::<f64>(key, 0.25..=8.0)? {
        Some(power) if (4.0 * power).fract() != 0.0 => {
            Err(settings.error(format!("{key} counts in steps of 0.25")))
        }
        power => Ok(power.unwrap_or(tuned)),
    };
    Ok(Weights {
        empty: weight("empty", tuned.empty)?,
        merge: weight("merge", tuned.merge)?,
        order: weight("order", tuned.order)?,
        order_power: power("order_power", tuned.order_power)?,
        mass: weight("mass", tuned.mass)?,
        mass_power: power("mass_power", tuned.mass_power)?,
        rough: weight("rough", tuned.rough)?,
        rough_power: power("rough_power", tuned.rough_power)?,
        centre: weight("centre", tuned.centre)?,
        loss: weight("loss", tuned.loss)?,
    })
}

#[derive(Clone)]
struct RowSearch {
    heuristic: Arc<Heuristic>,
    /// Only for 4x4.
    tables: Option<Arc<RowTables>>,
    limits: Option<Limits>,
    effort: u8,
    gap_per_rung: f32,
}

impl Strategy for RowSearch {
    fn search(&self, searcher: &Searcher, grid: &Grid, wanted: Wanted) -> Result<Found, BotError> {
        let (plan, depth): (&dyn Plan, _) = match &self.limits {
            Some(limits) => (limits, limits.depth()),
            None => {
                (&ByCrowding::new(grid, self.effort, self.gap_per_rung), LADDER[LADDER.len() - 1].moves())
            }
        };
        let heuristic = &*self.heuristic;
        if let Some((tables, board)) = self.tables.as_deref().zip(Packed::exact(grid, depth.into())) {
            Ok(searcher.search(tables, &board, plan, wanted))
        } else if let Some(board) = Words::<5>::new(grid) {
            Ok(searcher.search(heuristic, &board, plan, wanted))
        } else if let Some(board) = Words::<8>::new(grid) {
            Ok(searcher.search(heuristic, &board, plan, wanted))
        } else if let Some(board) = Cells::<256>::new(grid) {
            Ok(searcher.search(heuristic, &board, plan, wanted))
        } else {
            let board = Cells::<4096>::new(grid).ok_or_else(|| BotError::new("the board is too large"))?;
            Ok(searcher.search(heuristic, &board, plan, wanted))
        }
    }
}

/// Climbs higher the more crowded the board is. With many empty cells it skips the new tiles altogether,
/// since it hardly matters where one lands.
struct ByCrowding {
    rungs: usize,
    gap_per_rung: f32,
}

impl ByCrowding {
    fn new(grid: &Grid, effort: u8, gap_per_rung: f32) -> Self {
        let lasting_room = searching::lasting_room(grid).min(8);
        let tenths = (10 * (usize::from(effort) + 13 - lasting_room)).saturating_sub(6 * grid.empty_cells());
        Self { rungs: (tenths / 20).min(LADDER.len()), gap_per_rung }
    }
}

impl Plan for ByCrowding {
    fn next(&self, done: u8, values: &MoveValues) -> Option<Step> {
        let &horizon = LADDER[..self.rungs].get(usize::from(done))?;
        let best = values.iter().flatten().copied().reduce(f32::max)?;
        // A glance cannot see a loss, so it drops no move.
        let gap = if done == 0 {
            f32::INFINITY
        } else {
            self.gap_per_rung * (self.rungs - usize::from(done)) as f32
        };
        Some(Step { horizon, floor: best - gap })
    }
}
