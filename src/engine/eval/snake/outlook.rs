//! The snake network as an evaluator: its danger, and the price of what a line of play has wasted.

use super::Network;
use super::chain::{CELL, Chain};
use crate::board::{Board, Words};
use crate::engine::eval::Evaluator;
use crate::engine::eval::ntuple::danger;
use crate::params::{Range, params};

const PRICE: Range = Range::log(0.0, 100.0);
/// The bits of a float count the doublings from 1 in this unit, and the way between two of them in a straight line.
const DOUBLING: f32 = (1 << 23) as f32;

params! {
    /// What faults cost, beside the network's danger, which is from 0 to 1.
    pub struct Prices {
        /// price of any new fault in the chain
        fault = 0.75, PRICE;
        /// more for each cell that it wastes
        cell = 0.1, PRICE;
        /// price of losing the game
        loss = 4.0, Range::log(1.0, 1e6);
        /// the factor on good log-odds, so that a fault in sight outweighs the common price of disorder
        sharpness = 6.0, Range::log(1.0, 20.0);
    }
}

impl Prices {
    /// The price of going from one chain to another.
    #[inline(always)]
    pub fn of(&self, before: Chain, after: Chain) -> f32 {
        let Some(more) = after.waste.checked_sub(before.waste + 1) else { return 0.0 };
        self.fault as f32 + self.cell as f32 * (more as f32 / CELL as f32)
    }
}

/// The network's view from one position.
pub struct Outlook<'a> {
    network: &'a Network,
    prices: &'a Prices,
    /// The best chain that a move can leave. Only further faults count against a line of play.
    chain: Chain,
}

impl<'a> Outlook<'a> {
    /// For a search from this position.
    pub fn new<const N: usize>(network: &'a Network, prices: &'a Prices, position: &Words<N>) -> Self {
        let afterstates = position.slides().into_iter().filter(|after| after != position);
        let chain = afterstates.map(|after| network.chain(&after)).min_by_key(|chain| chain.waste);
        Self { network, prices, chain: chain.unwrap_or_default() }
    }

    /// How well a position suits the network this way up: first by its waste, and then by its best move.
    pub fn merit<const N: usize>(&self, position: &Words<N>) -> f32 {
        let afterstates = position.slides().into_iter().filter(|after| after != position);
        let best = afterstates.map(|after| self.evaluate(&after)).fold(0.0, f32::max);
        best - 128.0 * self.chain.waste as f32
    }
}

/// An evaluation counts how many halvings of the price of losing a board costs.
impl<const N: usize> Evaluator<Words<N>> for Outlook<'_> {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn evaluate(&self, board: &Words<N>) -> f32 {
        let chain = self.network.chain(board);
        let odds = self.network.estimate::<N, false>(board, chain);
        let cost = danger(odds.max(self.prices.sharpness as f32 * odds)) + self.prices.of(self.chain, chain);
        // No living board costs as much as losing.
        let share = cost / (cost + self.prices.loss as f32);
        (1_f32.to_bits() - share.to_bits()) as f32 / DOUBLING
    }

    #[inline(always)]
    fn context(&self) -> u32 {
        self.chain.waste
    }

    #[inline(always)]
    fn value(&self, eval: f32) -> f32 {
        -f32::from_bits(1_f32.to_bits().saturating_sub((eval * DOUBLING) as u32))
    }

    #[inline(always)]
    fn lost(&self, _: &Words<N>) -> f32 {
        -1.0
    }
}
