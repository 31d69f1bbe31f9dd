//! The numbers of the row heuristics. `build.rs` mounts this module too.

use crate::params::{Range, params};

const PRICE: Range = Range::log(-1e9, 1e9);
/// Quarters can be worked out with square roots, which round alike on every platform.
const POWER: Range = Range::linear(0.25, 8.0).step(0.25);

params! {
    /// The weights of `expectimax`. A tile counts as `(rank / 10) ^ power`, so a price for tiles is the
    /// price at the 1024 tile.
    pub struct Weights {
        /// reward for an empty cell
        empty = 200.0, PRICE;
        /// reward for equal neighbours
        merge = 600.0, PRICE;
        /// price of a tile out of order
        order = 100_000.0, PRICE;
        /// how that price, and `centre`, grow with the tile
        order_power = 3.5, POWER;
        /// price of a tile, which rewards merging
        mass = 14_000.0, PRICE;
        /// how that price grows with the tile
        mass_power = 3.25, POWER;
        /// price of unlike neighbours
        rough = 300.0, PRICE;
        /// how that price grows with the tiles
        rough_power = 1.5, POWER;
        /// price of a large tile away from the edge
        centre = 300.0, PRICE;
        /// price of losing, below the worst board that the tiles can make
        loss = 600_000.0, Range::log(0.0, 1e9);
    }
}

impl Weights {
    /// For lines that may run either way, chosen on 4x4.
    pub const MONOTONIC: Self = Self::STOCK;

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
