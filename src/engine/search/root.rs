//! Iterative deepening: searches of growing size, for as long as the policy asks for them.

use std::cell::OnceCell;
use std::hint::select_unpredictable;
use std::marker::PhantomData;

use super::cache::Cache;
use super::deepening::{Iteration, Policy, Progress, Scale};
use super::expectimax::Search;
use super::horizon::{Horizon, NewTiles};
use super::limits::Limits;
use super::survival::is_best_risky;
use crate::board::Board;
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::{Evaluator, highest};

/// Under about this many nodes, waking another thread costs more than it saves.
const SMALLEST_PARALLEL_SEARCH: f32 = 3000.0;
/// Evaluations serve later iterations and later moves too, so their part of the cache is never very small.
const LEAST_EVALUATIONS: f32 = 16_000.0;

/// What the caller wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Only which move is best. Moves that fall out of the running get no value.
    BestMove,
    /// The value of every legal move, all to the same horizon.
    AllValues,
}

/// The result of the last iteration that was completed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found {
    /// By direction number; minus infinity for a move that is illegal or out of the running.
    pub values: [f32; 4],
    pub depth: u8,
    /// The max nodes of all iterations.
    pub nodes: u64,
}

impl Found {
    /// The values of the moves that have one, with this added.
    #[inline]
    pub(super) fn with_offset(&self, offset: f64) -> [Option<f64>; 4] {
        self.values.map(|value| value.is_finite().then(|| offset + f64::from(value)))
    }
}

/// The search of one position, waiting for an evaluator and a board.
pub struct Root<'a> {
    pub(super) policy: &'a Policy,
    pub(super) scale: Scale,
    pub(super) allowance: f32,
    pub(super) wanted: Wanted,
    pub(super) tiles: &'a NewTiles,
    pub(super) limits: &'a Limits,
    /// Made by the first iteration that needs it, with this many bytes.
    pub(super) cache: (&'a OnceCell<Cache>, usize),
    pub(super) threads: usize,
    pub(super) cpu: Cpu,
}

impl Root<'_> {
    /// The most moves that the board must stay exact for.
    pub fn deepest(&self) -> u8 {
        self.policy.deepest()
    }

    /// Searches until the policy or a limit ends it. There is always a result: at worst, the static evaluations.
    #[inline]
    pub fn search<B: Board, E: Evaluator<B>>(&self, evaluator: &E, board: &B) -> Found {
        compiled_for!(
            self.cpu,
            #[inline(always)]
            || self.deepen(evaluator, board),
        )
    }

    #[inline(always)]
    fn deepen<B: Board, E: Evaluator<B>>(&self, evaluator: &E, board: &B) -> Found {
        let afterstates = board.slides();
        let mut found = Found { values: evaluator.evaluate_moves(board, &afterstates), depth: 1, nodes: 1 };
        for value in &mut found.values {
            *value = select_unpredictable(value.is_finite(), evaluator.value(*value), *value);
        }
        let static_best = highest(found.values);

        for iterations in 0.. {
            let progress = Progress { iterations, static_best, best: highest(found.values) };
            let Some(Iteration { horizon, floor }) = self.policy.next(self.scale, self.allowance, progress)
            else {
                break;
            };
            // Even a network misjudges a board unlike those that it learned from, so only a search may drop the
            // rivals of a move that can lose at once.
            let is_unsure = iterations == 0
                && floor.is_finite()
                && is_best_risky(&afterstates, found.values, self.tiles.fours);
            let floor = if is_unsure { f32::NEG_INFINITY } else { floor };
            let running = found.values.map(|value| value.is_finite() && value >= floor);
            // The first iteration may be what the user asked for by name, so an analysis always gets it.
            let needed = if self.wanted == Wanted::AllValues && iterations == 0 { 1 } else { 2 };
            if running.iter().filter(|&&is_running| is_running).count() < needed {
                break;
            }
            let searched =
                if self.wanted == Wanted::AllValues { found.values.map(f32::is_finite) } else { running };
            // With many empty cells, the first new tile may use up a horizon, which would only repeat depth 2.
            let goes_on =
                |way: usize| !horizon.after_two(afterstates[way].empty_count(), self.tiles).is_leaf();
            if found.depth == 2 && !(0..4).any(|way| searched[way] && goes_on(way)) {
                continue;
            }
            let (values, nodes) = self.iterate(evaluator, board, &afterstates, searched, horizon);
            found.nodes += nodes;
            let Some(values) = values else { break };
            (found.values, found.depth) = (values, horizon.depth());
        }
        found
    }

    /// The values of the `searched` moves, unless a limit came first, and the nodes that it took.
    #[inline(always)]
    fn iterate<B: Board, E: Evaluator<B>>(
        &self,
        evaluator: &E,
        board: &B,
        afterstates: &[B; 4],
        searched: [bool; 4],
        horizon: Horizon,
    ) -> (Option<[f32; 4]>, u64) {
        let (size, cache) = (horizon.rough_nodes(board.empty_count(), self.tiles), self.cache.0);
        let cache = cache.get_or_init(|| Cache::new(self.cache.1));
        let (context, lost) = (evaluator.context(), evaluator.lost(board));
        let mut search = Search {
            evaluator,
            cache: cache.view(size).depending_on(context).depending_on(lost.to_bits()),
            eval_cache: cache.view(size.max(LEAST_EVALUATIONS)).depending_on(context),
            margin: self.policy.margin(self.scale),
            lost,
            tiles: *self.tiles,
            limits: self.limits,
            cpu: self.cpu,
            threads: if size >= SMALLEST_PARALLEL_SEARCH { self.threads } else { 1 },
            nodes: 1,
            board: PhantomData,
        };
        let ways = || (0..4).filter(|&way| searched[way]);
        let (mut boards, mut horizons, count) = (*afterstates, [horizon; 4], ways().count());
        for (at, way) in ways().enumerate() {
            (boards[at], horizons[at]) =
                (afterstates[way], horizon.after_two(afterstates[way].empty_count(), self.tiles));
        }
        let (mut results, mut values) = ([0.0; 4], [f32::NEG_INFINITY; 4]);
        let outcome = cache.claim(search.cache, self.limits);
        let outcome = outcome
            .and_then(|()| search.chance_nodes(&boards[..count], &horizons[..count], &mut results[..count]));
        ways().zip(results).for_each(|(way, value)| values[way] = value);
        (outcome.ok().map(|()| values), search.nodes)
    }
}
