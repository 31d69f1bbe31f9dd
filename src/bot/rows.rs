//! The search with a row heuristic, on whichever kind of board is quickest for the position.

use std::cell::Cell;
use std::sync::Arc;

use super::searching::{self, Limits, Strategy};
use super::{BotError, Key, Settings, Setup, SpecError};
use crate::board::{Cells, Packed, Words};
use crate::cpu::Cpu;
use crate::eval::heuristic::{Heuristic, RowTables};
use crate::search::{Found, Horizon, MoveValues, Plan, SearchOptions, Searcher, Step, Wanted};
use crate::{Grid, Size};

pub const DEPTH: Key = Key::new("depth", "by effort", "the player's moves to look ahead, this one included");
pub const EFFORT: Key = Key::new("effort", "5", "0 to 12, in place of those limits; deepest when crowded");

/// How a search by effort grows with the crowding of the board. Two steps of effort make one rung.
#[derive(Clone, Copy)]
pub struct Climb {
    pub ladder: &'static [Horizon],
    /// What each cell of lasting room takes off the effort, in tenths.
    pub per_room: usize,
    /// The same for each empty cell. With many, it hardly matters where a new tile lands.
    pub per_empty: usize,
    /// Below the root, a move that trails the best by this share of a loss is dropped.
    pub margin: f32,
    /// At the root, one that trails by this share for each search still to come.
    pub gap_per_rung: f32,
    /// A search that finds the best move worse than a glance did has seen trouble. For each of these shares
    /// of a loss that it is worse by, the climb goes a rung higher.
    pub alarms: &'static [f32],
}

#[derive(Clone)]
pub struct RowSearch {
    pub heuristic: Arc<Heuristic>,
    /// Only for 4x4.
    tables: Option<Arc<RowTables>>,
    /// Take the place of the climb.
    limits: Option<Limits>,
    climb: Climb,
    effort: u8,
}

impl RowSearch {
    /// With the `usual` effort, unless the settings say otherwise.
    pub fn new(
        heuristic: Heuristic,
        climb: Climb,
        usual: u8,
        settings: &Settings,
        size: Size,
    ) -> Result<Self, SpecError> {
        let too_large = || settings.error("the weights are too large to add up");
        let tables =
            (size == Size::CLASSIC).then(|| RowTables::new(&heuristic, Cpu::detect()).ok_or_else(too_large));
        let (tables, (limits, effort)) =
            (tables.transpose()?.map(Arc::new), Limits::or_effort(settings, 12)?);
        Ok(Self { heuristic: Arc::new(heuristic), tables, limits, climb, effort: effort.unwrap_or(usual) })
    }

    pub fn options(&self, settings: &Settings, setup: &Setup) -> Result<SearchOptions, SpecError> {
        let margin = self.limits.is_none().then_some(self.climb.margin * self.heuristic.loss().abs());
        Ok(SearchOptions { margin, ..searching::options(settings, setup)? })
    }

    fn by_crowding(&self, grid: &Grid) -> Rungs {
        let (climb, loss) = (self.climb, self.heuristic.loss().abs());
        let crowding = climb.per_room * (8 - searching::lasting_room(grid).min(8));
        let tenths = (10 * (usize::from(self.effort) + 5) + crowding)
            .saturating_sub(climb.per_empty * grid.empty_cells());
        Rungs { climb, loss, when_calm: tenths / 20, best_at_a_glance: Cell::new(0.0) }
    }
}

impl Strategy for RowSearch {
    fn search(&self, searcher: &Searcher, grid: &Grid, wanted: Wanted) -> Result<Found, BotError> {
        let (plan, depth): (&dyn Plan, _) = match &self.limits {
            Some(limits) => (limits, limits.depth()),
            None => (&self.by_crowding(grid), self.climb.ladder.last().map_or(1, |top| top.moves())),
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

/// The searches for one position, of the moves that are still close to the best.
struct Rungs {
    climb: Climb,
    loss: f32,
    when_calm: usize,
    best_at_a_glance: Cell<f32>,
}

impl Plan for Rungs {
    fn next(&self, done: u8, values: &MoveValues) -> Option<Step> {
        let Climb { ladder, gap_per_rung, alarms, .. } = self.climb;
        let best = values.iter().flatten().copied().reduce(f32::max)?;
        if done == 0 {
            self.best_at_a_glance.set(best);
        }
        let fall = self.best_at_a_glance.get() - best;
        let rungs = self.when_calm + alarms.iter().filter(|&&alarm| fall > alarm * self.loss).count();
        let left = ladder[..ladder.len().min(rungs)].get(usize::from(done)..)?;
        // A glance cannot see a loss, so it drops no move.
        let gap = if done == 0 { f32::INFINITY } else { gap_per_rung * self.loss * left.len() as f32 };
        Some(Step { horizon: *left.first()?, floor: best - gap })
    }
}
