//! One episode: greedy play from a made-up chain, through any faults, learned from backward in short stretches.

use std::sync::atomic::Ordering::Relaxed;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::start::start;
use super::{Diverged, SnakeTrainer};
use crate::board::{Board, Words};
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::ntuple::danger;
use crate::engine::eval::snake::{Chain, MOST_WEIGHTS, Network, Prices, along};
use crate::lab::train::backward::{Pupil, TdRule};
use crate::lab::train::greedy::with_new_tile;

const STRETCH: usize = 64;
const MOST_STRETCHES: usize = 8;
/// How much it matters that a tile lies behind a smaller one, from the largest loose tile down. Two tiles cost more
/// than the one that they make, or the network would keep them apart until the board is full.
const DISORDER: [f32; 9] = [1.4, 1.0, 0.556, 0.309, 0.171, 0.095, 0.053, 0.029, 0.016];

/// A board after a slide.
#[derive(Clone, Copy)]
pub struct Step<const N: usize> {
    after: Words<N>,
    chain: Chain,
    /// What the next move paid for new faults.
    price: f32,
}

/// The chance that either of two things happens.
#[inline(always)]
fn either(a: f32, b: f32) -> f32 {
    a + (1.0 - a) * b
}

/// The price of going from one chain to another, as a share of a lost game.
#[inline(always)]
fn price(before: Chain, after: Chain) -> f32 {
    Prices { fault: 0.4, cell: 0.06, ..Prices::STOCK }.of(before, after).min(1.0)
}

impl SnakeTrainer {
    /// Returns the moves that it made, at least one.
    pub(super) fn practise(&self, random: &mut Xoshiro256PlusPlus) -> Result<u64, Diverged> {
        let board = start(self.network.design(), random).and_then(|grid| Words::<8>::new(&grid));
        let mut board = board.ok_or(Diverged)?;
        let (mut path, mut moves) = (Vec::<Step<8>>::with_capacity(STRETCH), 1);
        // A rare fault must count in full, or the network would take it for rarer still.
        let rule = TdRule { horizon: self.settings.horizon, lambda: 0.8, damping: 0.02, errors: -30.0..=4.0 };
        compiled_for!(
            Cpu::detect(),
            #[inline(always)]
            || {
                for _ in 0..MOST_STRETCHES {
                    path.clear();
                    let last_danger = loop {
                        let Some((step, danger)) = self.best_move(&board) else { break 1.0 };
                        if let Some(last) = path.last_mut() {
                            last.price = price(last.chain, step.chain);
                        }
                        if path.len() == STRETCH {
                            break danger;
                        }
                        path.push(step);
                        board = with_new_tile(&step.after, random.next_u64(), self.fours).0;
                    };
                    rule.learn(self, &path, last_danger)?;
                    moves += path.len() as u64;
                    if path.len() < STRETCH {
                        break;
                    }
                }
                Ok(moves)
            },
        )
    }

    /// The move with the least danger and waste, and that danger; `None` if the game is over.
    fn best_move<const N: usize>(&self, board: &Words<N>) -> Option<(Step<N>, f32)> {
        compiled_for!(
            Cpu::detect(),
            #[inline(always)]
            || {
                let (afters, mut chains) = (board.slides(), [None; 4]);
                for (chain, after) in chains.iter_mut().zip(&afters).filter(|(_, after)| *after != board) {
                    *chain = Some(self.network.chain(after));
                }
                let least = chains.into_iter().flatten().min_by_key(|chain| chain.waste)?;
                let (mut best, mut best_cost) = (None, f32::INFINITY);
                // Up is seldom a fault, and one that is dearer than it need not be estimated.
                for way in [1, 2, 0, 3] {
                    let Some(chain) = chains[way].filter(|&chain| price(least, chain) < best_cost) else {
                        continue;
                    };
                    let danger = danger(self.network.estimate::<N, true>(&afters[way], chain));
                    if either(danger, price(least, chain)) < best_cost {
                        (best, best_cost) = (Some((way, chain, danger)), either(danger, price(least, chain)));
                    }
                }
                best.map(|(way, chain, danger)| (Step { after: afters[way], chain, price: 0.0 }, danger))
            },
        )
    }

    fn danger_after_any_tile<const N: usize>(&self, Step { after, chain, .. }: &Step<N>) -> f32 {
        let four = self.fours.chance() as f32;
        let with = |cell, rank| {
            let best = self.best_move(&after.with_tile(cell, rank));
            best.map_or(1.0, |(next, danger)| either(danger, price(*chain, next.chain)))
        };
        let sum: f32 =
            after.empty_cells().map(|cell| (1.0 - four) * with(cell, 1) + four * with(cell, 2)).sum();
        sum / after.empty_count() as f32
    }
}

#[derive(Clone, Copy)]
pub struct Selection {
    indices: [u32; MOST_WEIGHTS],
    count: usize,
    /// Whether one new tile can force a fault.
    is_exposed: bool,
}

impl<const N: usize> Pupil<Step<N>> for SnakeTrainer {
    type Selection = Selection;
    const EMPTY: Selection = Selection { indices: [0; MOST_WEIGHTS], count: 0, is_exposed: false };

    #[inline(always)]
    fn select(&self, step: &Step<N>, selection: &mut Selection) {
        let (indices, is_exposed) = self.network.select(&step.after, step.chain, &mut selection.indices);
        self.coherence.prefetch(indices);
        (selection.count, selection.is_exposed) = (indices.len(), is_exposed);
    }

    #[inline(always)]
    fn target(&self, step: &Step<N>, selection: &Selection, later: f32) -> f32 {
        // Most of the noise in a target is whether the one bad tile came, so take the exact mean.
        let target =
            if selection.is_exposed { self.danger_after_any_tile(step) } else { either(later, step.price) };
        let disorder = disorder(&step.after, step.chain, self.network.design().least_wall);
        let clutter = clutter(&step.after, step.chain);
        either(
            target,
            (self.settings.disorder * disorder + self.settings.clutter * clutter * clutter).min(0.5),
        )
    }

    #[inline(always)]
    fn odds(&self, &Selection { ref indices, count, .. }: &Selection) -> f32 {
        let weights = self.network.weights();
        let weight = |&index: &u32| i32::from(weights[index as usize].load(Relaxed));
        Network::odds(indices[..count].iter().map(weight).sum::<i32>() as f32)
    }

    #[inline(always)]
    fn correct(&self, &Selection { ref indices, count, .. }: &Selection, error: f32) -> f32 {
        Network::odds(self.coherence.correct(self.network.weights(), &indices[..count], error, 1.0))
    }
}

/// How far the tiles from the head on are from falling along the chain. Faults alone are too rare to teach that.
#[inline(always)]
pub(super) fn disorder<const N: usize>(board: &Words<N>, chain: Chain, least_wall: u8) -> f32 {
    let (size, (top, head), mut least, mut sum) = (board.size(), chain.head, least_wall + 1, 0.0);
    let (price, mut largest) = (|rank: u8| DISORDER[usize::from(least_wall + 1 - rank)], [0; 2]);
    for (row, &ranks) in board.rows()[..size.rows()].iter().enumerate().skip(top) {
        let ranks = along(ranks, chain.is_reversed != ((row - top) % 2 == 1), size.columns()).to_le_bytes();
        for &rank in ranks[if row == top { head } else { 0 }..size.columns()].iter().filter(|&&rank| rank > 0)
        {
            least = least.min(rank);
            sum += price(rank) - price(least);
            largest[row.min(1)] = rank.max(largest[row.min(1)]);
        }
    }
    // Before the first wall, nothing else keeps the tiles at the top.
    sum + if (top, head) == (0, 0) && largest[1] > largest[0] { 3.0 } else { 0.0 }
}

/// The tiles from the head on, beyond those that keep about two rows full.
#[inline(always)]
fn clutter<const N: usize>(board: &Words<N>, Chain { head: (top, head), .. }: Chain) -> f32 {
    let (width, tiles) = (board.size().columns(), board.size().cells() - board.empty_count() as usize);
    tiles.saturating_sub(top * width + head + (width + 4).max(2 * width - 1)) as f32
}
