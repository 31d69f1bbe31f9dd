//! The one expectimax search, for any board and any evaluator.

use std::time::Instant;

use rayon::prelude::*;

use super::cache::{Slot, View};
use super::{Cache, Horizon};
use crate::Stop;
use crate::board::Board;
use crate::cpu::Cpu;
use crate::eval::Evaluator;
use crate::rules::FOUR_CHANCE;

/// The ranks of a new 2 and a new 4.
const NEW_RANKS: [u8; 2] = [1, 2];
/// A look at the clock costs about as much as ten nodes.
const NODES_BETWEEN_CHECKS: u64 = 2048;

/// A value for each direction, by its number.
pub type MoveValues = [Option<f32>; 4];

/// What stays the same throughout one search.
pub struct Search<'a, E> {
    /// Judges the boards at the horizon.
    pub evaluator: &'a E,
    /// Must only ever have seen this evaluator and this margin.
    pub cache: &'a Cache,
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
    /// bit on any number of threads, and `None` when the search was abandoned.
    #[inline(always)]
    pub fn run<B: Board>(
        &self,
        afters: &[Option<B>; 4],
        horizon: Horizon,
        parallel: bool,
    ) -> (Option<MoveValues>, u64)
    where
        E: Evaluator<B>,
    {
        if parallel && !horizon.is_glance() {
            return self.run_in_parallel(afters, horizon);
        }
        let mut walk = Walk::new(self);
        let mut values = [None; 4];
        for (value, after) in values.iter_mut().zip(afters) {
            let Some(after) = after else { continue };
            *value = Some(if horizon.is_glance() {
                self.evaluator.value(self.evaluator.rate(after))
            } else {
                walk.expand(after, horizon.after_two(after.empty_count()))
            });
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
                let board = after.with_tile(cell, NEW_RANKS[tile]);
                walk.check_time();
                let value = if horizon.is_glance() || walk.abandoned {
                    self.evaluator.best_reply(&board)
                } else {
                    self.cpu.run(
                        #[inline(always)]
                        || walk.best_move(&board, &board.slides(), horizon),
                    )
                };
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

/// One thread's way through the tree.
struct Walk<'a, E> {
    search: &'a Search<'a, E>,
    cache: View<'a>,
    nodes: u64,
    next_check: u64,
    /// Once set, the values are meaningless and none is cached.
    abandoned: bool,
}

impl<'a, E> Walk<'a, E> {
    #[inline(always)]
    fn new(search: &'a Search<'a, E>) -> Self {
        Self {
            search,
            cache: search.cache.view(),
            nodes: 0,
            next_check: NODES_BETWEEN_CHECKS,
            abandoned: false,
        }
    }

    #[cold]
    fn check_time(&mut self) {
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        let is_late = self.search.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        self.abandoned |= is_late || self.search.stop.is_requested();
    }

    /// The mean value, over every new tile, of the best reply. `two` is the horizon after a new 2.
    #[inline(always)]
    fn expand<B: Board>(&mut self, after: &B, two: Horizon) -> f32
    where
        E: Evaluator<B>,
    {
        let Search { evaluator, cpu, .. } = *self.search;
        // A 4 is the rarer tile, so its line never outlasts that of a 2.
        if two.is_glance() {
            return cpu.run(
                #[inline(always)]
                move || {
                    let empty = after.empty_count();
                    self.nodes += 2 * u64::from(empty);
                    mean(evaluator.last_ply(after, NEW_RANKS), empty)
                },
            );
        }
        cpu.run(
            #[inline(always)]
            move || {
                if self.nodes >= self.next_check {
                    self.check_time();
                }
                if self.abandoned {
                    return 0.0;
                }
                let (empty, mut sums) = (after.empty_count(), [0.0; 2]);
                let (slides, mut horizon) = (after.slides_after_tile(), two);
                for (sum, rank) in sums.iter_mut().zip(NEW_RANKS) {
                    self.nodes += u64::from(empty);
                    if horizon.is_glance() {
                        [*sum] = evaluator.last_ply(after, [NEW_RANKS[1]]);
                        break;
                    }
                    for cell in after.empty_cells() {
                        *sum += self.best_move(&after.with_tile(cell, rank), &slides(cell, rank), horizon);
                    }
                    horizon = two.for_four();
                }
                mean(sums, empty)
            },
        )
    }

    /// The value of the best move, where the horizon is more than a glance.
    #[inline(always)]
    fn best_move<B: Board>(&mut self, board: &B, afters: &[B; 4], horizon: Horizon) -> f32
    where
        E: Evaluator<B>,
    {
        let cache = self.cache;
        let mut wanted = self.worth_searching(board, afters);
        if wanted == 0 {
            return self.search.evaluator.lost(board);
        }
        // All the slots are found first, so that their fetches from memory overlap. Horizons with the
        // same replies search the same tree, so the replies' horizon is the tag.
        let mut next = [(horizon, Slot::default()); 4];
        for (way, (next, after)) in next.iter_mut().zip(afters).enumerate() {
            let two = horizon.after_two(after.empty_count());
            *next = (two, Slot::new(after.key(), two.tag()));
            cache.prefetch(std::hint::select_unpredictable(wanted >> way & 1 == 0, Slot::default(), next.1));
        }
        let mut best = f32::NEG_INFINITY;
        while wanted != 0 {
            let way = wanted.trailing_zeros() as usize % 4;
            wanted &= wanted - 1;
            let (two, slot) = next[way];
            let value = match cache.get(slot) {
                Some(value) => value,
                None => {
                    let value = self.expand(&afters[way], two);
                    if !self.abandoned {
                        cache.set(slot, value);
                    }
                    value
                }
            };
            best = if value > best { value } else { best };
        }
        best
    }

    /// A bit for each move that is legal and within the margin.
    #[inline(always)]
    fn worth_searching<B: Board>(&self, board: &B, afters: &[B; 4]) -> u32
    where
        E: Evaluator<B>,
    {
        let mut legal = 0_u32;
        for (way, after) in afters.iter().enumerate() {
            legal |= u32::from(after != board) << way;
        }
        let Some(margin) = self.search.margin.filter(|_| legal.count_ones() > 1) else { return legal };
        let mut ratings = [f32::NEG_INFINITY; 4];
        for (rating, after) in ratings.iter_mut().zip(afters) {
            if after != board {
                *rating = self.search.evaluator.rate(after);
            }
        }
        let floor = ratings.into_iter().fold(f32::NEG_INFINITY, f32::max) - margin;
        ratings
            .iter()
            .enumerate()
            .fold(0, |wanted, (way, &rating)| wanted | u32::from(rating >= floor) << way)
    }
}

#[inline(always)]
fn mean([twos, fours]: [f32; 2], empty: u32) -> f32 {
    ((1.0 - FOUR_CHANCE) as f32 * twos + FOUR_CHANCE as f32 * fours) / empty as f32
}
