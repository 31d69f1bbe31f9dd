//! What one line of cells is worth. A board is worth the sum over its rows and its columns.

use super::MAX_RANK;

/// The heuristic's weights. A tile's *heft* is `(rank / 10) ^ power`, so a weight that multiplies a
/// heft is the price at the 1024 tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    /// Reward for each empty cell.
    pub empty: f64,
    /// Reward for each pair of equal neighbours.
    pub merge: f64,
    /// Price of the steps in heft that go against the line's order.
    pub order: f64,
    /// The power of the heft in `order` and `centre`.
    pub order_power: f64,
    /// Price of each tile's heft, which rewards merging.
    pub mass: f64,
    /// The power of the heft in `mass`.
    pub mass_power: f64,
    /// Price of the steps in heft between neighbouring tiles.
    pub rough: f64,
    /// The power of the heft in `rough`.
    pub rough_power: f64,
    /// Price of heft away from the ends of the line.
    pub centre: f64,
    /// Price of losing the game.
    pub loss: f64,
}

impl Weights {
    /// For lines that may run either way, chosen on 4x4.
    pub const MONOTONIC: Self = Self {
        empty: 200.0,
        merge: 600.0,
        order: 100_000.0,
        order_power: 3.5,
        mass: 14_000.0,
        mass_power: 3.25,
        rough: 300.0,
        rough_power: 1.5,
        centre: 300.0,
        loss: 600_000.0,
    };

    /// For lines that follow the snake. A fixed order is broken more often, so it costs less.
    pub const SNAKE: Self = Self { order: 20_000.0, ..Self::MONOTONIC };

    /// For lines that fall from one corner, chosen on 5x5. Lower powers keep the small tiles in view
    /// beside tiles in the millions.
    pub const CORNER: Self = Self {
        empty: 400.0,
        merge: 800.0,
        order: 20_000.0,
        order_power: 2.75,
        mass: 14_000.0,
        mass_power: 2.75,
        rough: 450.0,
        rough_power: 2.0,
        centre: 900.0,
        loss: 300_000.0,
    };
}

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
#[derive(Clone, Debug)]
pub struct LineRater {
    empty: i64,
    merge: i64,
    order: ByRank,
    mass: ByRank,
    rough: ByRank,
    centre: ByRank,
}

type ByRank = [i64; MAX_RANK as usize + 1];

impl LineRater {
    /// Powers count in quarters, and are rounded to them.
    pub fn new(weights: &Weights) -> Self {
        let prices = |weight: f64, power: f64| -> ByRank {
            std::array::from_fn(|rank| (weight * heft(rank, power)).round() as i64)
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

    /// The worth of a line of ranks.
    #[inline]
    pub fn rate(&self, line: &[u8], order: Order) -> i64 {
        let (mut worth, mut rises, mut falls) = (0, 0, 0);
        let mut last_tile = 0;
        for (index, rank) in line.iter().map(|&rank| usize::from(rank)).enumerate() {
            if index > 0 {
                let step = self.order[rank] - self.order[usize::from(line[index - 1])];
                rises += step.max(0);
                falls += (-step).max(0);
            }
            if rank == 0 {
                worth += self.empty;
                continue;
            }
            worth -= self.mass[rank];
            if index > 0 && index + 1 < line.len() {
                worth -= self.centre[rank];
            }
            if rank == last_tile {
                worth += self.merge;
            } else if last_tile != 0 {
                worth -= (self.rough[rank] - self.rough[last_tile]).abs();
            }
            last_tile = rank;
        }
        worth
            - match order {
                Order::Either => rises.min(falls),
                Order::Falling => rises,
                Order::Rising => falls,
            }
    }
}

/// Square roots and products round alike on every platform, which `powf` does not.
fn heft(rank: usize, power: f64) -> f64 {
    let quarter = (rank as f64 / 10.0).sqrt().sqrt();
    (0..(4.0 * power).round() as u32).fold(1.0, |heft, _| heft * quarter)
}
