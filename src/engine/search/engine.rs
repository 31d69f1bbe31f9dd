//! A position in, the moves' values out.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use super::cache::Cache;
use super::deepening::{Policy, Scale};
use super::horizon::NewTiles;
use super::limits::Limits;
use super::models::Model;
use super::probe::{Hit, Trusted, best_move, probe};
use super::root::{Found, Root, Wanted};
use super::survival::{lasts, ranked_by_life, stays_best};
use crate::cpu::Cpu;
use crate::engine::tablebase::Aim;
use crate::{Direction, Fours, Grid};

/// All that an engine is, besides its evaluator.
#[derive(Clone, Debug)]
pub struct EngineParams {
    /// Probed in this order, before any search.
    pub tablebases: Vec<Trusted>,
    pub policy: Policy,
    pub fours: Fours,
    /// The most time for one move.
    pub time: Option<Duration>,
    /// The size of the cache; 0 turns it off.
    pub cache_bytes: usize,
    /// Whether large searches use the rayon pool.
    pub parallel: bool,
}

/// What an engine makes of a position.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// By direction number. A move has none if it is illegal, or was dropped on the way to the best move.
    pub values: [Option<f64>; 4],
    /// For those that are a tablebase's exact chances, what they are chances of. Only with [`Wanted::AllValues`].
    pub aims: [Option<Aim>; 4],
    pub depth: u8,
    pub nodes: u64,
}

impl Outcome {
    #[inline]
    fn of(values: [Option<f64>; 4], depth: u8, nodes: u64) -> Self {
        Self { values, aims: [None; 4], depth, nodes }
    }
}

/// Tablebases, an evaluator and a search, with the cache that it fills.
pub struct Engine<M> {
    model: Arc<M>,
    params: EngineParams,
    tiles: NewTiles,
    cache: OnceCell<Cache>,
    threads: usize,
    cpu: Cpu,
}

impl<M: Model> Engine<M> {
    /// An engine with an empty cache.
    pub fn new(model: Arc<M>, params: EngineParams) -> Self {
        let threads = if params.parallel { rayon::current_num_threads() } else { 1 };
        Self {
            model,
            tiles: NewTiles::new(params.fours),
            params,
            cache: OnceCell::new(),
            threads,
            cpu: Cpu::detect(),
        }
    }

    /// Values the moves, or says why it cannot play this board. Once a limit is reached, it answers
    /// from the last iteration that it completed.
    #[inline]
    pub fn search(&mut self, grid: &Grid, wanted: Wanted, limits: &mut Limits) -> Result<Outcome, String> {
        limits.start_move(self.params.time);
        let hit = probe(&self.params.tablebases, grid, limits)
            .filter(|hit| best_move(hit.chances).is_some_and(|best| lasts(grid, best, self.params.fours)));
        match (wanted, hit) {
            (Wanted::BestMove, Some(Hit { chances, nodes, .. })) => Ok(Outcome::of(chances, 1, nodes)),
            (Wanted::BestMove, None) => self.choose(grid, limits),
            (Wanted::AllValues, _) => self.analyze(grid, hit, limits),
        }
    }

    /// Searches only the moves that may be best.
    #[inline]
    fn choose(&self, grid: &Grid, limits: &Limits) -> Result<Outcome, String> {
        let (scale, mut found) = (self.model.scale(), self.deepen(grid, Wanted::BestMove, limits)?);
        // The offset would round the smallest differences away, and only those who read the values need it.
        let values = found.with_offset(0.0);
        if best_move(values).is_none_or(|best| stays_best(grid, best, values, scale, self.params.fours)) {
            return Ok(Outcome::of(values, found.depth, found.nodes));
        }
        // A move that was dropped may be the one that lasts.
        if grid.legal_moves().any(|way| values[way.index()].is_none()) {
            let again = self.deepen(grid, Wanted::AllValues, limits)?;
            found = Found { nodes: found.nodes + again.nodes, ..again };
        }
        Ok(self.ranked(grid, found))
    }

    /// Searches every move. Where a tablebase has one, its chance takes the place of the searched value.
    fn analyze(&self, grid: &Grid, hit: Option<Hit>, limits: &Limits) -> Result<Outcome, String> {
        let found = self.deepen(grid, Wanted::AllValues, limits)?;
        let searched = self.ranked(grid, found);
        let Some(hit) = hit else { return Ok(searched) };
        Ok(Outcome {
            values: ranked_by_life(
                grid,
                hit.completed_by(searched.values, self.model.scale()),
                Scale::Chance,
                self.params.fours,
            ),
            // A move that dies is worth nothing, even if it meets the tablebase's aim first.
            aims: Direction::ALL.map(|way| {
                hit.chances[way.index()].and(hit.aim).filter(|_| lasts(grid, way, self.params.fours))
            }),
            ..searched
        })
    }

    fn ranked(&self, grid: &Grid, found: Found) -> Outcome {
        let scale = self.model.scale();
        Outcome::of(
            ranked_by_life(grid, found.with_offset(scale.offset()), scale, self.params.fours),
            found.depth,
            found.nodes,
        )
    }

    /// What the model and the search alone make of the moves.
    #[inline]
    fn deepen(&self, grid: &Grid, wanted: Wanted, limits: &Limits) -> Result<Found, String> {
        let EngineParams { ref policy, cache_bytes, .. } = self.params;
        let root = Root {
            policy,
            scale: self.model.scale(),
            allowance: policy.allowance(grid),
            wanted,
            tiles: &self.tiles,
            limits,
            cache: (&self.cache, cache_bytes),
            threads: self.threads,
            cpu: self.cpu,
        };
        self.model.search(grid, &root)
    }
}
