//! Expectimax with a row heuristic.

use std::sync::Arc;

use super::searching::{self, CACHE, CUTOFF, Limits, SearchingBot, Strategy, TIME};
use super::{BotError, BotFactory, Key, Kind, Settings, Setup, SpecError};
use crate::Grid;
use crate::board::{Cells, Packed};
use crate::eval::heuristic::{Heuristic, RowTables, Shape};
use crate::rules::rating::Weights;
use crate::search::{Found, Horizon, MoveValues, Plan, Searcher, Step, Wanted};

pub const KIND: Kind = Kind {
    name: "expectimax",
    summary: "search with a row heuristic, deepest where the board is dangerous",
    keys: &[
        Key::new("depth", "by danger", "the player's moves to look ahead, this one included"),
        CUTOFF,
        TIME,
        Key::new("effort", "5", "0 to 12, without the limits above; each step about doubles the time"),
        CACHE,
        Key::new("heuristic", "monotonic", "monotonic or snake; the keys below are its weights"),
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

pub(super) fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let shapes = [("monotonic", Shape::Monotonic), ("snake", Shape::Snake)];
    let shape = settings.choice("heuristic", &shapes)?.unwrap_or(Shape::Monotonic);
    let heuristic = Heuristic::new(shape, weights(settings, shape.weights())?);
    let tables =
        RowTables::new(&heuristic).ok_or_else(|| settings.error("the weights are too large to add up"))?;
    let (limits, effort) = (Limits::read(settings)?, settings.number("effort", 0..=12)?);
    if limits.is_some() && effort.is_some() {
        return Err(settings.error("effort chooses the limits itself; leave out depth, cutoff and time"));
    }
    let strategy = RowSearch {
        heuristic: Arc::new(heuristic),
        tables: Arc::new(tables),
        limits,
        effort: effort.unwrap_or(5),
    };
    let mut options = searching::options(settings, setup)?;
    options.margin = Some(crate::knob("MARGIN", 0.0)).filter(|&m| m > 0.0);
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
    tables: Arc<RowTables>,
    limits: Option<Limits>,
    effort: u8,
}

impl Strategy for RowSearch {
    fn search(&self, searcher: &Searcher, grid: &Grid, wanted: Wanted) -> Result<Found, BotError> {
        match self.limits {
            Some(limits) => self.search_by(&limits, limits.depth(), searcher, grid, wanted),
            None => {
                self.search_by(&ByDanger::new(grid, self.effort), ByDanger::DEPTH, searcher, grid, wanted)
            }
        }
    }
}

impl RowSearch {
    fn search_by(
        &self,
        plan: &impl Plan,
        depth: u8,
        searcher: &Searcher,
        grid: &Grid,
        wanted: Wanted,
    ) -> Result<Found, BotError> {
        let heuristic = &*self.heuristic;
        if let Some(board) = Packed::exact(grid, depth.into()) {
            Ok(searcher.search(&*self.tables, &board, plan, wanted))
        } else if let Some(board) = Cells::<64>::new(grid) {
            Ok(searcher.search(heuristic, &board, plan, wanted))
        } else if let Some(board) = Cells::<4096>::new(grid) {
            Ok(searcher.search(heuristic, &board, plan, wanted))
        } else {
            Err(BotError::new("the board is too large"))
        }
    }
}

/// Searches deepest when the board is short of room, and only while the best moves are close.
struct ByDanger {
    budget: i32,
}

impl ByDanger {
    const DEPTH: u8 = 12;

    fn new(grid: &Grid, effort: u8) -> Self {
        let kinds = grid.ranks().iter().fold(0_u64, |kinds, &rank| kinds | 1 << rank) >> 1;
        // Tiles of different values cannot merge, so they take up their cells for a long time.
        let room = grid.size().cells() as i32 - kinds.count_ones() as i32;
        Self { budget: i32::from(effort) + 10 - room }
    }
}

impl Plan for ByDanger {
    fn next(&self, done: u8, _: &MoveValues) -> Option<Step> {
        (done == 0 && self.budget > -12)
            .then(|| Horizon::depth(Self::DEPTH).with_budget(self.budget.max(0) as u8).into())
    }
}
