//! Choosing a move: searches of growing size, for as long as a plan asks for them.

use std::time::{Duration, Instant};

use super::expectimax::{MoveValues, Search};
use super::{Cache, Horizon};
use crate::Stop;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::eval::Evaluator;

/// Under about this many nodes, waking another thread costs more than it saves.
const SMALLEST_PARALLEL_SEARCH: f32 = 3000.0;

/// Decides how much search a position gets. It sees only values, never times or node counts, so the
/// move is the same on any machine.
pub trait Plan {
    /// The search that follows `done` earlier ones, of which the last gave `values`; `None` to stop.
    /// Before the first, `values` are those of a glance.
    fn next(&self, done: u8, values: &MoveValues) -> Option<Step>;
}

/// One search of a plan.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// How far it looks: more than a glance.
    pub horizon: Horizon,
    /// Moves that were last valued under this are out of the running.
    pub floor: f32,
}

impl From<Horizon> for Step {
    fn from(horizon: Horizon) -> Self {
        Self { horizon, floor: f32::NEG_INFINITY }
    }
}

/// A horizon alone is the plan of that one search.
impl Plan for Horizon {
    #[inline(always)]
    fn next(&self, done: u8, _: &MoveValues) -> Option<Step> {
        (done == 0 && !self.is_glance()).then(|| (*self).into())
    }
}

/// What the caller wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Only which move is best. Moves that fall out of the running get no value.
    BestMove,
    /// The value of every legal move, all to the same horizon.
    AllValues,
}

/// The result of a search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found {
    /// By direction number.
    pub values: MoveValues,
    /// The horizon of the last search that was completed.
    pub horizon: Horizon,
    /// The positions in which moves were weighed.
    pub nodes: u64,
}

/// How a searcher is set up.
#[derive(Clone, Debug, Default)]
pub struct SearchOptions {
    /// The size of the cache; 0 turns it off.
    pub cache_bytes: usize,
    /// Below the root, a move whose rating trails the best by more than this is not searched.
    pub margin: Option<f32>,
    /// The most time for one move.
    pub time: Option<Duration>,
    /// Whether large searches use the rayon pool.
    pub parallel: bool,
    /// While raised, a search returns what it has.
    pub stop: Stop,
}

/// An expectimax searcher with its cache. It must be used with one evaluator all its life.
#[derive(Debug)]
pub struct Searcher {
    options: SearchOptions,
    cache: Cache,
    cpu: Cpu,
}

impl Searcher {
    /// A searcher with an empty cache.
    pub fn new(mut options: SearchOptions, cpu: Cpu) -> Self {
        options.parallel = options.parallel && rayon::current_num_threads() > 1;
        Self { cache: Cache::new(options.cache_bytes), options, cpu }
    }

    /// The instructions that it runs on.
    pub fn cpu(&self) -> Cpu {
        self.cpu
    }

    /// Searches a board as the plan says, or until the time is up.
    #[inline]
    pub fn search<B: Board, E: Evaluator<B>>(
        &self,
        evaluator: &E,
        board: &B,
        plan: &dyn Plan,
        wanted: Wanted,
    ) -> Found {
        self.cpu.run(
            #[inline(always)]
            || self.follow(evaluator, board, plan, wanted),
        )
    }

    #[inline(always)]
    fn follow<B: Board, E: Evaluator<B>>(
        &self,
        evaluator: &E,
        board: &B,
        plan: &dyn Plan,
        wanted: Wanted,
    ) -> Found {
        let SearchOptions { margin, time, parallel, ref stop, .. } = self.options;
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let slides = board.slides();
        let mut found = Found { values: [None; 4], horizon: Horizon::GLANCE, nodes: 1 };
        for (value, rating) in found.values.iter_mut().zip(evaluator.rate_moves(board, &slides)) {
            *value = (rating > f32::NEG_INFINITY).then_some(evaluator.value(rating));
        }

        for done in 0..=u8::MAX {
            let Some(Step { horizon, floor }) = plan.next(done, &found.values) else { break };
            let mut afters = slides.map(|after| Some(after).filter(|after| after != board));
            let mut running = 0;
            for (after, value) in afters.iter_mut().zip(found.values) {
                let is_running = value.is_some_and(|value| value >= floor);
                running += u32::from(is_running);
                *after = after.filter(|_| is_running || wanted == Wanted::AllValues);
            }
            // A plan's first search is what the user asked for by name, so an analysis always gets it.
            if running < 2 && (wanted == Wanted::BestMove || done > 0 || running == 0) {
                break;
            }
            let nodes = horizon.rough_nodes(board.empty_count());
            let search =
                Search { evaluator, cache: self.cache.view(nodes), margin, cpu: self.cpu, stop, deadline };
            let (values, nodes) = search.run(&afters, horizon, parallel && nodes >= SMALLEST_PARALLEL_SEARCH);
            found.nodes += nodes;
            let Some(values) = values else { break };
            found = Found { values, horizon, ..found };
        }
        found
    }
}
