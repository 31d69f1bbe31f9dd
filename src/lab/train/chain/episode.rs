//! Episodes: play with no search, in which each afterstate's target is a mean over all new tiles.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::replies::{Replies, Reply};
use super::starts::Starts;
use crate::board::words::along;
use crate::board::{Fours, Grid, Words};
use crate::cpu::compiled_for;
use crate::engine::eval::chain::{Chain, Network, Window, has_walls};
use crate::engine::eval::nnue::sigmoid;

/// The least moves of one call, and the most of an episode.
const LEAST_MOVES: usize = 900;
const MOST_MOVES: usize = 200;
/// How much of a target comes from later moves.
const LAMBDA: f32 = 0.6;
/// The chance of a random move, which shows the network the boards that it would avoid.
const EXPLORATION: f32 = 0.005;
/// Faults are rare, so in some episodes this share of the new tiles is drawn by the risk that it brings.
const TILT: f32 = 0.5;
/// The chance of playing on after a fault.
const PERSISTENCE: f32 = 0.3;
/// How much it matters that a tile lies behind a smaller one, by rank. Two tiles cost more than the one that they make,
/// or the network would keep them apart until the board is full.
const DISORDER: [f32; 10] = [0.0, 0.016, 0.029, 0.053, 0.095, 0.171, 0.309, 0.556, 1.0, 1.4];

/// An afterstate, and the risk that it turned out to have.
#[derive(Clone, Copy)]
pub struct Sample {
    pub window: Window,
    pub target: f32,
}

/// What the episodes of one round have in common.
pub struct Lesson<'a> {
    pub network: &'a Network,
    pub starts: &'a Starts,
    pub fours: Fours,
    /// What a risk counts for with each move that it lies ahead.
    pub discount: f32,
    pub disorder: f32,
}

/// Plays a few episodes. Returns their samples, and afterstates from which later ones may start.
pub fn practise(lesson: &Lesson, random: &mut Xoshiro256PlusPlus) -> (Vec<Sample>, Vec<Grid>) {
    let (mut samples, mut reached) = (Vec::new(), Vec::new());
    let (mut small, mut large) = (Replies::<6>::default(), Replies::<8>::default());
    while samples.len() < LEAST_MOVES {
        let start = lesson.starts.draw(random);
        match Words::<6>::new(&start) {
            Some(after) => lesson.episode(after, &mut small, random, (&mut samples, &mut reached)),
            None => Words::<8>::new(&start)
                .into_iter()
                .for_each(|after| lesson.episode(after, &mut large, random, (&mut samples, &mut reached))),
        }
    }
    (samples, reached)
}

impl Lesson<'_> {
    fn episode<const N: usize>(
        &self,
        start: Words<N>,
        replies: &mut Replies<N>,
        random: &mut Xoshiro256PlusPlus,
        (samples, reached): (&mut Vec<Sample>, &mut Vec<Grid>),
    ) {
        let has_walls = has_walls(start.size());
        let tilt = if has_walls && random.random() { TILT } else { 0.0 };
        // For each sample, the next one's estimate, and how much the error in that counts for it.
        let mut traces = Vec::with_capacity(MOST_MOVES);
        let (mut after, mut now, mut is_usual) = (start, self.afresh(&start), true);
        compiled_for!(
            self.network.cpu,
            #[inline(always)]
            || {
                while traces.len() < MOST_MOVES {
                    replies.find(self.network, &after, now);
                    let (mean, spawn, weight) = self.draw_tile(&after, replies, tilt, random);
                    let fine =
                        if has_walls { self.disorder * disorder(&after, now.chain).powi(3) } else { 0.0 };
                    samples.push(Sample {
                        window: Window::of(&after, now.chain),
                        target: mean + fine.min(0.01),
                    });
                    traces.push((0.0, 0.0));
                    let (spawn, last) = (replies.spawns.tiles[spawn], traces.len() - 1);
                    let Some(best) = replies.best(&after, spawn, self.discount).0 else { return };
                    let other = (random.random::<f32>() < EXPLORATION)
                        .then(|| replies.spawns.moves(&after, spawn)[random.random_range(0..4)]);
                    let other = other.flatten().filter(|&other| replies.get(other).1.price == 0.0);
                    (after, now) = replies.get(other.unwrap_or(best));
                    if other.is_some() {
                        is_usual = false;
                    } else if now.price == 0.0 {
                        traces[last] = (now.risk, LAMBDA * weight * self.discount);
                    } else if random.random::<f32>() < PERSISTENCE {
                        now = self.afresh(&after);
                    } else {
                        return;
                    }
                    if is_usual && last % 32 == 31 && now.chain.waste == 0 {
                        reached.push(after.to_grid());
                    }
                }
            },
        );
        let mut later = None;
        for (sample, &(estimate, share)) in samples.iter_mut().rev().zip(traces.iter().rev()) {
            sample.target =
                (sample.target + later.map_or(0.0, |later| share * (later - estimate))).clamp(0.0, 1.0);
            later = Some(sample.target);
        }
    }

    /// An afterstate whose faults have been paid for.
    fn afresh<const N: usize>(&self, after: &Words<N>) -> Reply {
        let (chain, mut logit) = (Chain::of(after), [0.0]);
        self.network.logits(&[Window::of(after, chain)], &mut logit);
        Reply { chain, price: 0.0, risk: sigmoid(logit[0]) }
    }

    /// The mean cost over the new tiles, the number of one of them, and its true chance over that of being drawn.
    #[inline(always)]
    fn draw_tile<const N: usize>(
        &self,
        after: &Words<N>,
        replies: &Replies<N>,
        tilt: f32,
        random: &mut Xoshiro256PlusPlus,
    ) -> (f32, usize, f32) {
        let (four, cells) = (self.fours.chance() as f32, replies.spawns.tiles.len() / 2);
        let chance = |spawn: usize| if spawn < cells { 1.0 - four } else { four } / cells as f32;
        let (mut costs, mut mean) = ([0.0; 128], f32::MIN_POSITIVE);
        for (number, (cost, &spawn)) in costs.iter_mut().zip(&replies.spawns.tiles).enumerate() {
            *cost = replies.best(after, spawn, self.discount).1;
            mean += chance(number) * *cost;
        }
        let (boost, mut left) =
            (|spawn: usize| 1.0 - tilt + tilt * costs[spawn] / mean, random.random::<f32>());
        let drawn = (0..2 * cells).find(|&spawn| {
            left -= chance(spawn) * boost(spawn);
            left < 0.0
        });
        let drawn = drawn.unwrap_or(0);
        (mean, drawn, 1.0 / boost(drawn))
    }
}

/// How far the tiles from the head on are from falling along the chain. On a roomy board, disorder brings its fault too
/// late to teach that. Its cube is what counts, so that a little of it does not drown the risk of a fault.
#[inline(always)]
pub(super) fn disorder<const N: usize>(board: &Words<N>, chain: Chain) -> f32 {
    let (size, (top, head), mut least, mut sum) = (board.size(), chain.head, DISORDER.len() - 1, 0.0);
    for (row, &ranks) in board.rows()[..size.rows()].iter().enumerate().skip(top) {
        let ranks = along(ranks, chain.is_reversed != ((row - top) % 2 == 1), size.columns()).to_le_bytes();
        for &rank in &ranks[if row == top { head } else { 0 }..size.columns()] {
            let rank = usize::from(rank).min(DISORDER.len() - 1);
            least = least.min(rank.wrapping_sub(1).saturating_add(1));
            sum += (DISORDER[rank] - DISORDER[least]).max(0.0);
        }
    }
    sum
}
