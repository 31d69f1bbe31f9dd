//! The snake network as a model, with the `rows` heuristic for positions that hold no chain.

use super::deepening::{Deepening, Policy, Scale};
use super::models::Model;
use super::root::{Found, Root};
use crate::board::{Direction, Grid, Symmetry, Words};
use crate::engine::eval::heuristic::{Rows, RowsWeights};
use crate::engine::eval::snake::{LOSS, Network, Outlook, Stance, refusal, upright};
use crate::engine::eval::{Evaluator, highest};

/// Plays a chain with the network, and gathers scattered tiles into one with the heuristic.
pub struct Snake {
    network: Network,
    rows: Rows,
}

impl Snake {
    /// The model with this network.
    pub fn new(network: Network) -> Self {
        Self { network, rows: Rows::new(RowsWeights::STOCK) }
    }

    fn follow<const N: usize>(&self, stance: &Stance<N>, root: &Root) -> Found {
        let outlook = Outlook::<false> { network: &self.network, stuck: stance.stuck };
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
        let views = upright(grid.size()).map(|symmetry| (symmetry, whole.turned(symmetry)));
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

fn turned_back(found: Found, symmetry: Symmetry) -> Found {
    let mut values = found.values;
    for (way, value) in Direction::ALL.into_iter().zip(found.values) {
        values[symmetry.original(way).index()] = value;
    }
    Found { values, ..found }
}

impl Model for Snake {
    fn scale(&self) -> Scale {
        Scale::Chance
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let found = if Words::<5>::new(grid).is_some() {
            Stance::<5>::of(grid).map(|stance| self.follow(&stance, root))
        } else {
            Stance::<8>::of(grid).map(|stance| self.follow(&stance, root))
        };
        found.or_else(|| self.gather(grid, root)).ok_or_else(|| refusal(grid.size()))
    }
}
