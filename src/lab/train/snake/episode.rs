//! One episode: greedy play from a made-up chain until it breaks, learned from backward in short stretches.

use std::sync::atomic::Ordering::Relaxed;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt};

use super::{Diverged, SnakeTrainer};
use crate::board::words::along;
use crate::board::{Board, Words};
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::ntuple::danger;
use crate::engine::eval::snake::{Chain, LEAST_WALL, MOST_LOOSE, MOST_WEIGHTS, Network, Outlook};
use crate::lab::train::backward::{Pupil, TdRule};
use crate::lab::train::greedy::{best_move, with_new_tile};
use crate::{Grid, Size};

/// Rows and columns. Each is as likely as the others, and a taller board looks like the tallest here.
const SIZES: [(usize, usize); 8] = [(5, 4), (5, 4), (5, 4), (6, 4), (5, 5), (5, 5), (5, 5), (6, 5)];
const STRETCH: usize = 64;
const MOST_STRETCHES: usize = 16;
/// With fewer cells than this beside the walls, play without search dies too soon to teach much.
const LEAST_ROOM: usize = 10;
/// How much it matters that a tile lies behind a smaller one, by rank.
const DISORDER: [f32; MOST_LOOSE as usize + 1] =
    [0.0, 0.0016, 0.004, 0.01, 0.026, 0.064, 0.16, 0.4, 1.0, 1.4];

impl SnakeTrainer {
    /// Returns the moves that it made, at least one.
    pub(super) fn practise(&self, random: &mut Xoshiro256PlusPlus) -> Result<u64, Diverged> {
        let grid = start(random).ok_or(Diverged)?;
        match Words::<5>::new(&grid) {
            Some(board) => self.episode(board, random),
            None => self.episode(Words::<8>::new(&grid).ok_or(Diverged)?, random),
        }
    }

    fn episode<const N: usize>(&self, mut board: Words<N>, random: &mut impl Rng) -> Result<u64, Diverged> {
        let outlook = Outlook::<true> { network: &self.network, stuck: 0 };
        let (mut path, mut moves) = (Vec::with_capacity(STRETCH), 1);
        // A rare break must count in full, or the network would take it for rarer still.
        let rule = TdRule { horizon: self.settings.horizon, lambda: 0.8, damping: 0.02, errors: -30.0..=4.0 };
        compiled_for!(
            Cpu::detect(),
            #[inline(always)]
            || {
                for _ in 0..4 {
                    board = with_new_tile(&board, random.next_u64(), self.fours).0;
                }
                for _ in 0..MOST_STRETCHES {
                    path.clear();
                    let last_danger = loop {
                        let Some((after, eval)) = best_move(&outlook, &board) else { break 1.0 };
                        let chain = Chain::of(&after);
                        if path.len() == STRETCH || chain.stuck > 0 || chain.gap.is_some() {
                            break danger(eval);
                        }
                        path.push((after, chain));
                        board = with_new_tile(&after, random.next_u64(), self.fours).0;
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

    fn danger_after_any_tile<const N: usize>(&self, board: &Words<N>) -> f32 {
        let (outlook, four) =
            (Outlook::<true> { network: &self.network, stuck: 0 }, self.fours.chance() as f32);
        let after = |cell, rank| {
            best_move(&outlook, &board.with_tile(cell, rank)).map_or(1.0, |(_, eval)| danger(eval))
        };
        let sum: f32 =
            board.empty_cells().map(|cell| (1.0 - four) * after(cell, 1) + four * after(cell, 2)).sum();
        sum / board.empty_count() as f32
    }
}

#[derive(Clone, Copy)]
pub struct Selection {
    indices: [u32; MOST_WEIGHTS],
    count: usize,
    /// Whether one new tile can break the chain.
    is_exposed: bool,
}

impl<const N: usize> Pupil<(Words<N>, Chain)> for SnakeTrainer {
    type Selection = Selection;
    const EMPTY: Selection = Selection { indices: [0; MOST_WEIGHTS], count: 0, is_exposed: false };

    #[inline(always)]
    fn select(&self, (board, chain): &(Words<N>, Chain), selection: &mut Selection) {
        let (indices, is_exposed) = self.network.select(board, *chain, &mut selection.indices);
        self.coherence.prefetch(indices);
        (selection.count, selection.is_exposed) = (indices.len(), is_exposed);
    }

    #[inline(always)]
    fn target(&self, (board, chain): &(Words<N>, Chain), selection: &Selection, later: f32) -> f32 {
        // Most of the noise in a target is whether the one bad tile came, so take the exact mean.
        let target = if selection.is_exposed { self.danger_after_any_tile(board) } else { later };
        target + (1.0 - target) * (self.settings.disorder * disorder(board, *chain)).min(0.5)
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

/// How far the tiles from the head on are from falling along the chain. Breaks alone are too rare to teach that.
#[inline(always)]
pub(super) fn disorder<const N: usize>(board: &Words<N>, Chain { head: (top, head), .. }: Chain) -> f32 {
    let (size, mut least, mut sum, mut largest) = (board.size(), MOST_LOOSE, 0.0, [0; 2]);
    for (row, &ranks) in board.rows()[..size.rows()].iter().enumerate().skip(top) {
        let ranks = along(ranks, row % 2 == 1, size.columns()).to_le_bytes();
        for &rank in ranks[if row == top { head } else { 0 }..size.columns()].iter().filter(|&&rank| rank > 0)
        {
            least = least.min(rank);
            sum += DISORDER[usize::from(rank)] - DISORDER[usize::from(least)];
            largest[row.min(1)] = rank.max(largest[row.min(1)]);
        }
    }
    // Before the first wall, nothing else keeps the tiles at the top.
    sum + if (top, head) == (0, 0) && largest[1] > largest[0] { 3.0 } else { 0.0 }
}

/// Walls as a binary counter would leave them, at times with most bits set, and at times with none.
fn start(random: &mut impl Rng) -> Option<Grid> {
    let (rows, columns) = SIZES[random.random_range(0..SIZES.len())];
    let mut grid = Grid::empty(Size::new(rows, columns).ok()?);
    let share = match random.random_range(0..10) {
        0 => 0.0,
        1..=4 => 0.5,
        _ => random.random_range(0.3..0.95),
    };
    let bits = (rows * columns - LEAST_ROOM) as u8;
    let walls = (0..bits).rev().filter(|_| random.random_bool(share));
    for (at, bit) in walls.enumerate() {
        let (row, place) = (at / columns, at % columns);
        grid.ranks_mut()[row * columns + if row % 2 == 0 { place } else { columns - 1 - place }] =
            LEAST_WALL + bit;
    }
    Some(grid)
}
