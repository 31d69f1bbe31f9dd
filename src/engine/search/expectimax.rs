//! Expectimax, for any board and any evaluator.
//!
//! A chance node is an afterstate, and its value is the mean over the new tiles. A max node is a position with
//! the player to move, and its value is that of the best move. Each function takes a batch of nodes, and gives
//! each the value that it would have alone, to the bit, on any number of threads.

use std::marker::PhantomData;

use rayon::prelude::*;

use super::batch::{ChanceLists, Node, Picked, Scratch, batch_size};
use super::cache::View;
use super::horizon::{Horizon, NewTiles};
use super::limits::{Limits, Stopped};
use super::moves::Moves;
use super::survival::is_best_risky;
use crate::board::Board;
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::{Evaluator, highest};

/// One thread's part of one iteration.
pub struct Search<'a, B, E> {
    pub evaluator: &'a E,
    /// For the values of chance nodes. It must hold only those of this evaluator, this margin and this `lost`.
    pub cache: View<'a>,
    /// For the evaluations of a costly evaluator.
    pub eval_cache: View<'a>,
    /// A move whose evaluation trails the best by more than this is not searched.
    pub margin: Option<f32>,
    /// The value of a board with no move left.
    pub lost: f32,
    pub tiles: NewTiles,
    pub limits: &'a Limits,
    pub cpu: Cpu,
    /// How many threads the work below may be split among.
    pub threads: usize,
    /// The max nodes so far.
    pub nodes: u64,
    pub board: PhantomData<B>,
}

impl<B: Board, E: Evaluator<B>> Search<'_, B, E> {
    /// Values afterstates. Each comes with the horizon after a new 2, which settles that after a 4.
    pub fn chance_nodes(
        &mut self,
        afterstates: &[B],
        horizons: &[Horizon],
        values: &mut [f32],
    ) -> Result<(), Stopped> {
        let mut scratch = Scratch::<ChanceLists<B>>::take();
        compiled_for!(
            self.cpu,
            #[inline(always)]
            || {
                let ChanceLists { sums, last_ply, open, waiting, results } = scratch.lists();
                sums.clear();
                sums.resize(afterstates.len(), [0.0; 2]);
                last_ply.truncate(0);
                if E::HAS_LAST_PLY {
                    last_ply.pick_leaves(afterstates, horizons, open);
                    self.last_ply::<2>(last_ply, sums);
                } else {
                    open.clear();
                    open.extend(0..afterstates.len() as u32);
                }
                let full = batch_size::<B>() * if self.threads > 1 { 32 } else { 1 };
                waiting.iter_mut().for_each(Vec::clear);
                for &number in &*open {
                    let (afterstate, two) = (afterstates[number as usize], horizons[number as usize]);
                    for (rank, horizon) in [(1, two), (2, two.for_four(&self.tiles))] {
                        if E::HAS_LAST_PLY && horizon.is_leaf() {
                            last_ply.push(afterstate, number);
                            break;
                        }
                        let (batch, sum) =
                            (&mut waiting[usize::from(horizon.is_leaf())], 2 * number + u32::from(rank) - 1);
                        for cell in afterstate.empty_cells() {
                            batch.push(Node { board: afterstate.with_tile(cell, rank), horizon, sum });
                            if batch.len() == full {
                                self.add_up(batch, results, sums)?;
                            }
                        }
                    }
                }
                for batch in waiting.iter_mut().filter(|batch| !batch.is_empty()) {
                    self.add_up(batch, results, sums)?;
                }
                self.last_ply::<1>(last_ply, sums);
                let mut tiles = 0;
                for ((value, afterstate), &sums) in values.iter_mut().zip(afterstates).zip(&*sums) {
                    tiles += 2 * afterstate.empty_count();
                    *value = self.tiles.mean(sums, afterstate.empty_count());
                }
                self.nodes += u64::from(tiles);
                Ok(())
            },
        )
    }

    /// Takes the evaluator's short cut to the sums of these afterstates, for the last `N` kinds of new tile, and
    /// empties their list.
    #[inline(always)]
    fn last_ply<const N: usize>(&self, picked: &mut Picked<B>, sums: &mut [[f32; 2]]) {
        let (afterstates, numbers) = (&picked.afterstates[..], &picked.numbers[..]);
        if E::HAS_LAST_PLY && !afterstates.is_empty() {
            compiled_for!(
                self.cpu,
                #[inline(always)]
                move || {
                    self.evaluator.last_ply(
                        afterstates,
                        self.lost,
                        #[inline(always)]
                        |index, found: [f32; N]| {
                            sums[numbers[index] as usize][2 - N..].copy_from_slice(&found)
                        },
                    )
                },
            );
        }
        picked.truncate(0);
    }

    /// Values a batch of max nodes, and empties it into the sums. The order is fixed, as a float sum depends on it.
    fn add_up(
        &mut self,
        batch: &mut Vec<Node<B>>,
        values: &mut Vec<f32>,
        sums: &mut [[f32; 2]],
    ) -> Result<(), Stopped> {
        values.resize(batch.len(), 0.0);
        if !cfg!(target_family = "wasm") && self.threads > 1 && batch.len() > batch_size::<B>() {
            self.split(batch, values)?;
        } else {
            self.max_nodes(batch, values)?;
        }
        for (node, value) in batch.iter().zip(values) {
            sums.as_flattened_mut()[node.sum as usize] += *value;
        }
        batch.clear();
        Ok(())
    }

    /// Values positions. Either all of them are leaves, or none is.
    fn max_nodes(&mut self, nodes: &[Node<B>], values: &mut [f32]) -> Result<(), Stopped> {
        self.limits.check()?;
        let mut scratch = Scratch::<Moves<B>>::take();
        compiled_for!(
            self.cpu,
            #[inline(always)]
            || {
                let moves = scratch.lists();
                let Self { evaluator, cache, margin, tiles, .. } = *self;
                let are_leaves = nodes[0].horizon.is_leaf();
                moves.generate(nodes);
                if are_leaves || margin.is_some() {
                    self.evaluate(nodes, moves)?;
                }
                if !are_leaves {
                    moves.request(
                        nodes,
                        #[inline(always)]
                        |node, afterstates, evals| {
                            let margin = margin
                                .filter(|_| E::SEES_LOSS || !is_best_risky(afterstates, evals, tiles.fours));
                            let (legal, floor) =
                                (legal(node, afterstates), margin.map(|margin| highest(evals) - margin));
                            let is_wanted =
                                |way: usize| legal[way] & floor.is_none_or(|floor| evals[way] >= floor);
                            // Opposite slides make the same merges, so they leave as many cells empty.
                            let across = node.horizon.after_two(afterstates[0].empty_count(), &tiles);
                            let along = node.horizon.after_two(afterstates[1].empty_count(), &tiles);
                            (
                                [is_wanted(0), is_wanted(1), is_wanted(2), is_wanted(3)],
                                [across, along, across, along],
                            )
                        },
                    );
                    moves.resolve(cache, |afterstates, horizons, values| {
                        self.chance_nodes(afterstates, horizons, values)
                    })?;
                }
                for (value, &moves) in values.iter_mut().zip(&moves.values) {
                    *value = match highest(moves) {
                        f32::NEG_INFINITY => self.lost,
                        best if are_leaves => evaluator.value(best),
                        best => best,
                    };
                }
                Ok(())
            },
        )
    }

    /// Gives each legal move the static evaluation of its afterstate.
    #[inline(always)]
    fn evaluate(&self, nodes: &[Node<B>], moves: &mut Moves<B>) -> Result<(), Stopped> {
        if !E::IS_COSTLY {
            for ((evals, node), afterstates) in moves.values.iter_mut().zip(nodes).zip(&moves.afterstates) {
                *evals = self.evaluator.evaluate_moves(&node.board, afterstates);
            }
            return Ok(());
        }
        moves.request(
            nodes,
            #[inline(always)]
            |node, afterstates, _| (legal(node, afterstates), [Horizon::EVALUATION; 4]),
        );
        moves.resolve(
            self.eval_cache,
            #[inline(always)]
            |afterstates, _, evals| {
                self.evaluator.evaluate_batch(afterstates, evals);
                Ok(())
            },
        )
    }

    /// [`Search::max_nodes`] on the rayon pool. Until a ply has enough nodes for that, one thread goes on down.
    fn split(&mut self, nodes: &[Node<B>], values: &mut [f32]) -> Result<(), Stopped> {
        let length = (nodes.len() / (16 * self.threads)).clamp(1, batch_size::<B>());
        let (result, count) = in_parallel(values, length, &|first, values| {
            let mut search = Search { threads: 1, nodes: 0, ..*self };
            (search.max_nodes(&nodes[first..first + values.len()], values), search.nodes)
        });
        self.nodes += count;
        result
    }
}

/// Whether a search came to its end, and the nodes that it took.
type Counted = (Result<(), Stopped>, u64);

/// Gives `work` each run of this many values, with the place of its first. It is not generic, so that rayon's code
/// is compiled once, and not for every board and evaluator.
fn in_parallel(
    values: &mut [f32],
    length: usize,
    work: &(dyn Fn(usize, &mut [f32]) -> Counted + Sync),
) -> Counted {
    let tasks = values.par_chunks_mut(length).enumerate().with_max_len(1);
    let counts = tasks.map(|(number, values)| work(number * length, values));
    counts.reduce(|| (Ok(()), 0), |a, b| (a.0.and(b.0), a.1 + b.1))
}

#[inline(always)]
fn legal<B: Board>(Node { board, .. }: &Node<B>, afterstates: &[B; 4]) -> [bool; 4] {
    [afterstates[0] != *board, afterstates[1] != *board, afterstates[2] != *board, afterstates[3] != *board]
}
