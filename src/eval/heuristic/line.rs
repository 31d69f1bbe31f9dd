//! The evaluation of one line of cells. `build.rs` mounts this module too.

use super::weights::{FormationWeights, Weights};
use crate::rules::MAX_RANK;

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
    merge: ByRank,
    order: ByRank,
    mass: ByRank,
    rough: ByRank,
    /// For the second cell, for the other inner ones, and for the last.
    places: [ByRank; 3],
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
            merge: prices(weights.merge, 0.0),
            order: prices(weights.order, weights.order_power),
            mass: prices(weights.mass, weights.mass_power),
            rough: prices(weights.rough, weights.rough_power),
            places: [weights.centre, weights.centre, 0.0].map(|weight| prices(weight, weights.order_power)),
        }
    }

    /// For lines that fall from the formation's corner.
    pub fn for_formation(weights: &FormationWeights) -> Self {
        // What a tile took to make, if every new tile were a 1.
        let points = |rank: usize| ((rank as u64) << rank) as f64;
        // Capped, or a pair of large tiles would be worth more than the tile that they make.
        let pair_points = |rank: usize| weights.merge_cap.min(rank as f64) * (1_u64 << rank) as f64;
        let order_growth = [weights.order_small, weights.order_medium, weights.order_large];
        let place_growth = [weights.place_small, weights.place_medium, weights.place_large];
        let prices = |price: &dyn Fn(usize) -> f64| std::array::from_fn(|rank| price(rank).round() as i64);
        Self {
            empty: weights.empty.round() as i64,
            merge: prices(&|rank| weights.merge + weights.merge_points * pair_points(rank)),
            order: prices(&|rank| weights.order * grown(rank, order_growth)),
            mass: prices(&|rank| -weights.points * points(rank)),
            rough: prices(&|_| 0.0),
            places: [weights.second, weights.third, weights.last]
                .map(|weight| prices(&|rank| weight * grown(rank, place_growth))),
        }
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
            if index > 0 {
                sum -= self.places[if index + 1 == line.len() { 2 } else { index.min(2) - 1 }][rank];
            }
            if rank == last_tile {
                sum += self.merge[rank];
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

/// 1 at the 128 tile, and growing by the three factors for each rank up to 128, up to 2048, and beyond.
fn grown(rank: usize, growth: [f64; 3]) -> f64 {
    let product =
        |rank| (1..=rank).map(|rank| growth[usize::from(rank > 7) + usize::from(rank > 11)]).product::<f64>();
    if rank == 0 { 0.0 } else { product(rank) / product(7) }
}
