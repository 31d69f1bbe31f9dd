//! The evaluation of one line of cells. `build.rs` mounts this module too.

use super::weights::Weights;
use crate::board::rules::MAX_RANK;

/// The order that a line should have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Whichever is nearer.
    Either,
    /// The largest tile first.
    Falling,
    /// The largest tile last.
    Rising,
}

/// The weights as whole prices for each rank, so that sums are exact in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineEvaluator {
    empty: i64,
    merge: i64,
    order: ByRank,
    mass: ByRank,
    rough: ByRank,
    centre: ByRank,
}

type ByRank = [i64; MAX_RANK as usize + 1];

impl LineEvaluator {
    /// Powers count in quarters, and are rounded to them.
    pub fn new(weights: &Weights) -> Self {
        let prices = |weight: f64, power: f64| -> ByRank {
            std::array::from_fn(|rank| (weight * powered(rank, power)).round() as i64)
        };
        Self {
            empty: weights.empty.round() as i64,
            merge: weights.merge.round() as i64,
            order: prices(weights.order, weights.order_power),
            mass: prices(weights.mass, weights.mass_power),
            rough: prices(weights.rough, weights.rough_power),
            centre: prices(weights.centre, weights.order_power),
        }
    }

    /// The most that any cell can cost its line.
    pub fn worst_cell(&self) -> i64 {
        (-self.empty).max(0)
    }

    /// The most that a tile can add to that. It is the larger side of at most one step against the order, and is in
    /// two steps of roughness.
    pub fn worst_tile(&self, rank: usize) -> i64 {
        let prices = [-self.merge, self.mass[rank], self.centre[rank]];
        prices.map(|price| price.max(0)).iter().sum::<i64>()
            + self.order[rank].abs()
            + 2 * self.rough[rank].abs()
    }

    /// The evaluation of a line of ranks.
    #[inline]
    pub fn evaluate(&self, line: &[u8], order: Order) -> i64 {
        let (mut sum, mut rises, mut falls) = (0, 0, 0);
        let mut last_tile = 0;
        for (index, rank) in line.iter().map(|&rank| usize::from(rank)).enumerate() {
            if index > 0 {
                let step = self.order[rank] - self.order[usize::from(line[index - 1])];
                rises += step.max(0);
                falls += (-step).max(0);
            }
            if rank == 0 {
                sum += self.empty;
                continue;
            }
            sum -= self.mass[rank];
            if index > 0 && index + 1 < line.len() {
                sum -= self.centre[rank];
            }
            if rank == last_tile {
                sum += self.merge;
            } else if last_tile != 0 {
                sum -= (self.rough[rank] - self.rough[last_tile]).abs();
            }
            last_tile = rank;
        }
        sum - match order {
            Order::Either => rises.min(falls),
            Order::Falling => rises,
            Order::Rising => falls,
        }
    }
}

/// `(rank / 10) ^ power`. Square roots and products round alike on every platform, which `powf` does not.
fn powered(rank: usize, power: f64) -> f64 {
    let quarter = (rank as f64 / 10.0).sqrt().sqrt();
    (0..(4.0 * power).round() as u32).fold(1.0, |product, _| product * quarter)
}
