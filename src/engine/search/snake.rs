//! The snake network as a model, with the `rows` heuristic for positions that hold no chain.

use std::sync::Arc;

use super::deepening::{Deepening, Policy, Scale};
use super::facing::{facing, upright};
use super::models::Model;
use super::root::{Found, Root};
use crate::board::{Grid, Words};
use crate::engine::eval::heuristic::{Rows, RowsWeights};
use crate::engine::eval::highest;
use crate::engine::eval::snake::{LOSS, Network, Outlook, Stance, refusal, suits};

/// Plays a chain with the network, and gathers scattered tiles into one with the heuristic.
pub struct Snake {
    network: Arc<Network>,
    rows: Rows,
}

impl Snake {
    /// The model with this network.
    pub fn new(network: Arc<Network>) -> Self {
        Self { network, rows: Rows::new(RowsWeights::STOCK) }
    }

    fn follow<const N: usize>(&self, board: &Words<N>, root: &Root) -> Option<Found> {
        let found = root
            .search(&Outlook::<false> { network: &self.network, stuck: Stance::of(board).stuck()? }, board);
        // Dangers lie within millionths of each other. Their fourth roots are easier to read, and in the same order.
        let values = found
            .values
            .map(|value| if value.is_finite() { -(value.abs() / LOSS).sqrt().sqrt() } else { value });
        Some(Found { values, ..found })
    }

    /// The best move is given an even chance, and the others less by their share of the price of losing.
    fn gather(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let policy = match root.policy.clone() {
            Policy::ByEffort { effort, schedule, .. } => {
                Policy::ByEffort { effort: effort - 2.0, schedule, deepening: Deepening::ROWS }
            }
            fixed => fixed,
        };
        let (scale, allowance) = (self.rows.scale(), policy.allowance(grid));
        let found = self.rows.search(grid, &Root { policy: &policy, scale, allowance, ..*root })?;
        let best = highest(found.values);
        let danger = |value: f32| 1.0 - 0.5 / (1.0 + (best - value) / self.rows.loss());
        let values = found.values.map(|value| if value.is_finite() { -danger(value) } else { value });
        Ok(Found { values, ..found })
    }
}

impl Model for Snake {
    fn scale(&self) -> Scale {
        Scale::Chance
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let size = grid.size();
        if !suits(size) {
            return Err(refusal(size));
        }
        let merit = |grid: &Grid| Words::<8>::new(grid).map(|board| Stance::of(&board).merit());
        let follow = |grid: &Grid| match Words::<5>::new(grid) {
            Some(board) => self.follow(&board, root),
            None => self.follow(&Words::<8>::new(grid)?, root),
        };
        facing(grid, upright(size), &merit, &follow).map_or_else(|| self.gather(grid, root), Ok)
    }
}
