//! A snake network of the first design as a model, with the `rows` heuristic for positions that hold no chain.

use std::sync::Arc;

use super::deepening::{Deepening, Policy, Scale};
use super::facing::{turned_back, upright};
use super::models::Model;
use super::root::{Found, Root};
use crate::board::{Grid, Words};
use crate::engine::eval::heuristic::{Rows, RowsWeights};
use crate::engine::eval::snake::Network;
use crate::engine::eval::snake::strict::{LOSS, Outlook, Stance};
use crate::engine::eval::{Evaluator, highest};

/// Plays a chain with the network, and gathers scattered tiles into one with the heuristic.
pub struct StrictSnake {
    network: Arc<Network>,
    rows: Rows,
}

impl StrictSnake {
    /// The model with this network.
    pub fn new(network: Arc<Network>) -> Self {
        Self { network, rows: Rows::new(RowsWeights::STOCK) }
    }

    fn follow<const N: usize>(&self, stance: &Stance<N>, root: &Root) -> Found {
        let outlook = Outlook { network: &self.network, stuck: stance.stuck };
        let found = root.search(&outlook, &stance.board);
        // Dangers lie within millionths of each other. Their fourth roots are easier to read, and in the same order.
        let values = found
            .values
            .map(|value| if value.is_finite() { -(value.abs() / LOSS).sqrt().sqrt() } else { value });
        turned_back(Found { values, ..found }, stance.symmetry)
    }

    /// The best move is given an even chance, and the others less by their share of the price of losing.
    fn gather(&self, grid: &Grid, root: &Root) -> Option<Found> {
        let whole = Words::<8>::new(grid)?;
        let views = upright(grid.size()).iter().map(|&symmetry| (symmetry, whole.turned(symmetry)));
        let valued = views.map(|(symmetry, board)| (symmetry, board, self.rows.evaluate(&board)));
        let (symmetry, board, _) = valued.reduce(|best, next| if next.2 > best.2 { next } else { best })?;
        let policy = match root.policy.clone() {
            Policy::ByEffort { effort, schedule, .. } => {
                Policy::ByEffort { effort: effort - 2.0, schedule, deepening: Deepening::ROWS }
            }
            fixed => fixed,
        };
        let (scale, allowance) = (self.rows.scale(), policy.allowance(grid));
        let found = Root { policy: &policy, scale, allowance, ..*root }.search(&self.rows, &board);
        let best = highest(found.values);
        let danger = |value: f32| 1.0 - 0.5 / (1.0 + (best - value) / self.rows.loss());
        let values = found.values.map(|value| if value.is_finite() { -danger(value) } else { value });
        Some(turned_back(Found { values, ..found }, symmetry))
    }
}

impl Model for StrictSnake {
    fn scale(&self) -> Scale {
        Scale::Chance
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let (design, ways) = (self.network.design(), upright(grid.size()));
        if !design.suits(grid.size()) {
            return Err(design.refusal(grid.size()));
        }
        let found = if Words::<5>::new(grid).is_some() {
            Stance::<5>::of(grid, ways).map(|stance| self.follow(&stance, root))
        } else {
            Stance::<8>::of(grid, ways).map(|stance| self.follow(&stance, root))
        };
        found.or_else(|| self.gather(grid, root)).ok_or_else(|| design.refusal(grid.size()))
    }
}
