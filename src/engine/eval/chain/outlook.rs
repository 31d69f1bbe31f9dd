//! The chain network as an evaluator: its risk, and the price of what a line of play has wasted.

use super::walls::{CELL, Chain, has_walls, is_anchored};
use super::{BATCH, Network, Spawns, Window};
use crate::board::{Board, Words};
use crate::cpu::compiled_for;
use crate::engine::eval::nnue::{logit, sigmoid};
use crate::engine::eval::{Evaluator, evaluate_legal, highest};
use crate::params::{Range, params};

const PRICE: Range = Range::log(0.0, 1.0);
/// No living board costs as much as losing.
const MOST_PRICE: f32 = 0.8;
/// With more new waste than this, the chain is beyond mending.
const RUIN: u32 = 25 * CELL / 2;
/// What a ruin has in place of the network's estimate. It is high, or a bot would flee into ruin from a mere muddle.
const RUIN_LOGIT: f32 = 2.0;

params! {
    /// What faults cost, as shares of a lost game.
    pub struct Prices {
        /// price of walls that have slid along their row, and may yet slide back
        slip = 0.05, PRICE;
        /// price of any other new fault in the chain
        fault = 0.3, PRICE;
        /// more for each cell that it wastes
        cell = 0.04, PRICE;
        /// what mending a fault takes off the log-odds of the risk
        mend = 2.0, Range::linear(0.0, 30.0);
        /// iterations added where a fault would be hard to mend: in the first row, or beside another
        care = 0.5, Range::linear(0.0, 4.0).effort();
        /// with a higher risk than this, a board with room is a muddle, which the `rows` heuristic clears
        muddle = 0.18, PRICE;
    }
}

impl Prices {
    /// The price of going from one waste to another.
    #[inline(always)]
    pub fn of(&self, before: u32, after: u32) -> f32 {
        match after.saturating_sub(before) {
            0 => 0.0,
            1..CELL if !after.is_multiple_of(CELL) => self.slip as f32,
            more => (self.fault as f32 + self.cell as f32 * (more as f32 / CELL as f32)).min(MOST_PRICE),
        }
    }
}

/// The network's view from one position. An evaluation is the log-odds against failing.
pub struct Outlook<'a> {
    network: &'a Network,
    prices: &'a Prices,
    /// That of the best chain that a move can leave, or 0 if the position has none. Only further faults count against a
    /// line of play.
    pub waste: u32,
    /// Whether a fault would now be hard to mend.
    pub is_delicate: bool,
    is_anchored: bool,
}

impl<'a> Outlook<'a> {
    /// For a search from this position.
    pub fn new<const N: usize>(network: &'a Network, prices: &'a Prices, position: &Words<N>) -> Self {
        let least_after_a_move = || {
            let afterstates = position.slides().into_iter().filter(|after| after != position);
            afterstates.map(|after| Chain::of(&after).waste).min().unwrap_or(0)
        };
        let chain = Chain::of(position);
        let waste = if chain.waste == 0 { 0 } else { least_after_a_move() };
        Self {
            network,
            prices,
            waste,
            is_delicate: has_walls(position.size()) && (chain.head.0 == 0 || waste > 0),
            is_anchored: is_anchored(position),
        }
    }

    /// Evaluates up to [`BATCH`] afterstates.
    #[inline(always)]
    fn read_off<const N: usize>(&self, boards: &[Words<N>], evals: &mut [f32]) {
        let (mut windows, mut wastes, mut count) = ([Window::default(); BATCH], [0; BATCH], 0);
        // The network need not look at a ruin.
        let is_ruin = |waste: u32| waste > self.waste + RUIN;
        for (board, waste) in boards.iter().zip(&mut wastes) {
            let chain = Chain::after(self.is_anchored, board);
            *waste = chain.waste;
            if !is_ruin(chain.waste) {
                (windows[count], count) = (Window::of(board, chain), count + 1);
            }
        }
        let mut logits = [0.0; BATCH];
        self.network.logits(&windows[..count], &mut logits);
        let mut logits = logits.into_iter();
        for (eval, waste) in evals.iter_mut().zip(wastes) {
            let found = if is_ruin(waste) { RUIN_LOGIT } else { logits.next().unwrap_or(0.0) };
            *eval = if waste > self.waste {
                let price = self.prices.of(self.waste, waste);
                -logit(price + (1.0 - price) * sigmoid(found))
            } else {
                f32::from(waste < self.waste) * self.prices.mend as f32 - found
            };
        }
    }
}

impl<const N: usize> Evaluator<Words<N>> for Outlook<'_> {
    const IS_COSTLY: bool = true;
    // A small board has short runs of empty cells, and its deeper searches gain more from the cache.
    const HAS_LAST_PLY: bool = N > 5;

    fn evaluate(&self, board: &Words<N>) -> f32 {
        let mut eval = [0.0];
        self.evaluate_batch(&[*board], &mut eval);
        eval[0]
    }

    fn evaluate_batch(&self, boards: &[Words<N>], evals: &mut [f32]) {
        compiled_for!(
            self.network.cpu,
            #[inline(always)]
            || {
                for (boards, evals) in boards.chunks(BATCH).zip(evals.chunks_mut(BATCH)) {
                    self.read_off(boards, evals);
                }
            },
        );
    }

    #[inline(always)]
    fn evaluate_moves(&self, board: &Words<N>, afterstates: &[Words<N>; 4]) -> [f32; 4] {
        evaluate_legal(self, board, afterstates)
    }

    #[inline(always)]
    fn context(&self) -> u32 {
        2 * self.waste + u32::from(self.is_anchored)
    }

    #[inline(always)]
    fn value(&self, eval: f32) -> f32 {
        -sigmoid(-eval)
    }

    #[inline(always)]
    fn lost(&self, _: &Words<N>) -> f32 {
        -1.0
    }

    #[inline(always)]
    fn last_ply<const RANKS: usize>(
        &self,
        afterstates: &[Words<N>],
        lost: f32,
        mut found: impl FnMut(usize, [f32; RANKS]),
    ) {
        let (mut spawns, mut evals) = (Spawns::default(), Vec::new());
        for (index, after) in afterstates.iter().enumerate() {
            spawns.find(after, &[1, 2][2 - RANKS..]);
            evals.resize(spawns.slides.len(), 0.0);
            self.evaluate_batch(&spawns.slides, &mut evals);
            let mut sums = [0.0; RANKS];
            for &spawn in &spawns.tiles {
                let eval = |number: Option<usize>| number.map_or(f32::NEG_INFINITY, |number| evals[number]);
                let [a, b, c, d] = spawns.moves(after, spawn);
                let best = highest([eval(a), eval(b), eval(c), eval(d)]);
                sums[usize::from(spawn.rank) + RANKS - 3] +=
                    if best.is_finite() { Evaluator::<Words<N>>::value(self, best) } else { lost };
            }
            found(index, sums);
        }
    }
}
