//! A position in, the moves' values out.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use super::cache::Cache;
use super::deepening::Policy;
use super::limits::Limits;
use super::models::Model;
use super::probe::{Trusted, probe};
use super::root::{Root, Wanted};
use crate::Grid;
use crate::cpu::Cpu;
use crate::tablebase::Aim;

/// All that an engine is, besides its evaluator.
#[derive(Clone, Debug)]
pub struct EngineParams {
    /// Probed in this order, before any search.
    pub tablebases: Vec<Trusted>,
    pub policy: Policy,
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
    /// For those that are a tablebase's exact chances, what they are chances of.
    pub aims: [Option<Aim>; 4],
    /// The search's own values, where a tablebase's have taken their place.
    pub searched: Option<[Option<f64>; 4]>,
    pub depth: u8,
    pub nodes: u64,
}

/// Tablebases, an evaluator and a search, with the cache that it fills.
pub struct Engine<M> {
    model: Arc<M>,
    params: EngineParams,
    cache: OnceCell<Cache>,
    /// The [`Model::context`] of what is in the cache.
    context: usize,
    threads: usize,
    cpu: Cpu,
}

impl<M: Model> Engine<M> {
    /// An engine with an empty cache.
    pub fn new(model: Arc<M>, params: EngineParams) -> Self {
        let threads = if params.parallel { rayon::current_num_threads() } else { 1 };
        Self { model, params, cache: OnceCell::new(), context: 0, threads, cpu: Cpu::detect() }
    }

    /// Values the moves, or says why it cannot play this board. Once a limit is reached, it answers
    /// from the last iteration that it completed.
    #[inline]
    pub fn search(&mut self, grid: &Grid, wanted: Wanted, limits: &mut Limits) -> Result<Outcome, String> {
        let EngineParams { ref tablebases, ref policy, time, cache_bytes, .. } = self.params;
        let hit = probe(tablebases, grid);
        let aims = hit.map_or([None; 4], |hit| hit.chances.map(|chance| chance.and(hit.aim)));
        if let Some(hit) = hit.filter(|_| wanted == Wanted::BestMove) {
            return Ok(Outcome { values: hit.chances, aims, searched: None, depth: 1, nodes: 1 });
        }
        let context = self.model.context(grid);
        if std::mem::replace(&mut self.context, context) != context
            && let Some(cache) = self.cache.get_mut()
        {
            // It takes over the old one's memory, and sees none of its values.
            *cache = Cache::new(cache_bytes);
        }
        limits.start_move(time);
        let root = Root {
            policy,
            scale: self.model.scale(),
            allowance: policy.allowance(grid),
            wanted,
            limits,
            cache: (&self.cache, cache_bytes),
            threads: self.threads,
            cpu: self.cpu,
        };
        let found = self.model.search(grid, &root)?;
        // The offset would round the smallest differences away, and only those who read the values need it.
        let offset = if wanted == Wanted::AllValues { M::OFFSET } else { 0.0 };
        let values = found.values.map(|value| value.is_finite().then(|| offset + f64::from(value)));
        let (values, searched) = hit.map_or((values, None), |hit| (hit.completed_by(values), Some(values)));
        Ok(Outcome { values, aims, searched, depth: found.depth, nodes: found.nodes })
    }
}
