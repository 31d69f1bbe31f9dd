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

/// The weights for the 4x4 formation that the endgame book continues. Its prices grow as the tiles'
/// values do, so that a crowd of small tiles never makes up for a large one out of place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FormationWeights {
    /// Reward for each empty cell. It is negative, and takes back part of what `points` pays for a small merge.
    pub empty: f64,
    /// Price of the steps in heft that lead up, away from the corner.
    pub order: f64,
    /// The heft in `order` is 1 at the 128 tile. It grows by these for each rank up to 128, up to 2048, and beyond.
    pub order_growth: [f64; 3],
    /// Price of heft in the second, the third and the last cell.
    pub places: [f64; 3],
    /// How that heft grows.
    pub places_growth: [f64; 3],
    /// Reward for each point that it took to make a tile.
    pub points: f64,
    /// Reward for each pair of equal neighbours...
    pub merge: f64,
    /// ...and more for each point that it took to make one of them.
    pub merge_points: f64,
    /// Price of losing the game.
    pub loss: f64,
}

impl FormationWeights {
    /// Found by an evolution strategy, for the fewest games lost between 12288 and 32768 in a given time.
    pub const TUNED: Self = Self {
        empty: -300.0,
        order: 24_000.0,
        order_growth: [2.14, 2.0, 1.4],
        places: [-900.0, 1400.0, 2350.0],
        places_growth: [1.9, 1.78, 1.4],
        points: 7.3,
        merge: 250.0,
        merge_points: 3.1,
        loss: 410_000.0,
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineRater {
    empty: i64,
    merge: ByRank,
    order: ByRank,
    mass: ByRank,
    rough: ByRank,
    /// For the second cell, for the other inner ones, and for the last.
    places: [ByRank; 3],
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
        let pair_points = |rank: usize| ((rank.min(8) as u64) << rank) as f64;
        let prices = |price: &dyn Fn(usize) -> f64| std::array::from_fn(|rank| price(rank).round() as i64);
        Self {
            empty: weights.empty.round() as i64,
            merge: prices(&|rank| weights.merge + weights.merge_points * pair_points(rank)),
            order: prices(&|rank| weights.order * grown_heft(rank, weights.order_growth)),
            mass: prices(&|rank| -weights.points * points(rank)),
            rough: prices(&|_| 0.0),
            places: weights
                .places
                .map(|weight| prices(&|rank| weight * grown_heft(rank, weights.places_growth))),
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
            if index > 0 {
                worth -= self.places[if index + 1 == line.len() { 2 } else { index.min(2) - 1 }][rank];
            }
            if rank == last_tile {
                worth += self.merge[rank];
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

fn grown_heft(rank: usize, growth: [f64; 3]) -> f64 {
    let grown =
        |rank| (1..=rank).map(|rank| growth[usize::from(rank > 7) + usize::from(rank > 11)]).product::<f64>();
    if rank == 0 { 0.0 } else { grown(rank) / grown(7) }
}
