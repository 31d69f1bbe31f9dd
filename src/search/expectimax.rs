//! The root of the one expectimax search, on one thread or on many.

use std::time::Instant;

use rayon::prelude::*;

use super::Horizon;
use super::cache::View;
use super::walk::{NEW_RANKS, Walk, mean};
use crate::Stop;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::eval::Evaluator;

/// A value for each direction, by its number.
pub type MoveValues = [Option<f32>; 4];

/// What stays the same throughout one search.
pub struct Search<'a, E> {
    /// Judges the boards at the horizon.
    pub evaluator: &'a E,
    /// Must only ever have seen this evaluator and this margin.
    pub cache: View<'a>,
    /// Below the root, a move whose rating trails the best by more than this is not searched.
    pub margin: Option<f32>,
    /// The instruction set.
    pub cpu: Cpu,
    /// Abandons the search.
    pub stop: &'a Stop,
    /// Abandons the search too.
    pub deadline: Option<Instant>,
}

impl<E> Search<'_, E> {
    /// The value of each board in `afters`, and the nodes that took. The values are the same to the
    /// bit on any number of threads, and `None` when the search was abandoned. The horizon is more than
    /// a glance.
    pub fn run<B: Board>(
        &self,
        afters: &[Option<B>; 4],
        horizon: Horizon,
        parallel: bool,
    ) -> (Option<MoveValues>, u64)
    where
        E: Evaluator<B>,
    {
        if parallel {
            return self.run_in_parallel(afters, horizon);
        }
        let mut walk = Walk::new(self);
        let mut values = [None; 4];
        for (value, after) in values.iter_mut().zip(afters) {
            let Some(after) = after else { continue };
            *value = Some(walk.expand(after, horizon.after_two(after.empty_count())));
        }
        walk.nodes += 1;
        (Some(values).filter(|_| !walk.abandoned), walk.nodes)
    }

    /// Four moves would keep two threads unevenly busy and no more than four at all, so each new tile
    /// after each move is a task of its own.
    fn run_in_parallel<B: Board>(
        &self,
        afters: &[Option<B>; 4],
        horizon: Horizon,
    ) -> (Option<MoveValues>, u64)
    where
        E: Evaluator<B>,
    {
        let legal = || afters.iter().enumerate().filter_map(|(way, after)| Some((way, after.as_ref()?)));
        let mut tasks = Vec::new();
        for tile in 0..NEW_RANKS.len() {
            for (way, after) in legal() {
                tasks.extend(after.empty_cells().map(|cell| (way, after, cell, tile)));
            }
        }
        let replies: Vec<(f32, u64, bool)> = (tasks.par_iter().with_max_len(1))
            .map(|&(_, after, cell, tile)| {
                let mut walk = Walk::new(self);
                let two = horizon.after_two(after.empty_count());
                let horizon = [two, two.for_four()][tile];
                let value = walk.best_move(after, cell, NEW_RANKS[tile], horizon);
                (value, walk.nodes + 1, walk.abandoned)
            })
            .collect();

        // Added up in the order of the serial search, because a float sum depends on it.
        let mut sums = [[0.0; 2]; 4];
        for (&(way, _, _, tile), (value, ..)) in tasks.iter().zip(&replies) {
            sums[way][tile] += value;
        }
        let values = std::array::from_fn(|way| Some(mean(sums[way], afters[way].as_ref()?.empty_count())));
        let nodes = 1 + replies.iter().map(|&(_, nodes, _)| nodes).sum::<u64>();
        (Some(values).filter(|_| replies.iter().all(|&(.., abandoned)| !abandoned)), nodes)
    }
}
