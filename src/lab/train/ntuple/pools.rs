//! Positions to practise from.
//!
//! A whole game spends most of its moves where nothing can go wrong. Games are lost just before a
//! great merge, when many large tiles crowd the board, so most practice starts there.

use rand::{Rng, RngExt};

use crate::{Grid, Size};

const POOLS: usize = 256;
const POSITIONS_PER_POOL: usize = 256;

/// Recent positions, by tile sum. Each set bit of a pool's number stands for one large tile.
pub struct Pools {
    pools: Vec<Vec<Grid>>,
    /// The running total of the chances of the pools, up to and including each.
    chances: Vec<f32>,
    sum_per_pool: u64,
}

impl Pools {
    pub fn new(size: Size) -> Self {
        // A board of n cells is full of different tiles at a sum of about 2^n.
        let sum_per_pool = (1 << size.cells().clamp(10, 16)) / POOLS as u64;
        Self { pools: vec![Vec::new(); POOLS], chances: vec![0.0; POOLS], sum_per_pool }
    }

    pub fn add(&mut self, position: &Grid, random: &mut impl Rng) {
        let number = (position.tile_sum() / self.sum_per_pool).min(POOLS as u64) as usize;
        let Some(pool) = self.pools.get_mut(number) else { return };
        if pool.is_empty() {
            let chance = chance(number);
            self.chances[number..].iter_mut().for_each(|total| *total += chance);
        }
        match pool.len() {
            POSITIONS_PER_POOL => pool[random.random_range(0..POSITIONS_PER_POOL)].clone_from(position),
            _ => pool.push(position.clone()),
        }
    }

    pub fn draw(&self, random: &mut impl Rng) -> Option<&Grid> {
        let point = random.random::<f32>() * self.chances.last()?;
        let pool = self.pools.get(self.chances.partition_point(|&total| total <= point))?;
        pool.get(random.random_range(0..pool.len().max(1)))
    }
}

/// Each large tile makes a pool 1.6 times as likely.
fn chance(pool: usize) -> f32 {
    let crowding = (0..pool.count_ones()).fold(1.0, |chance, _| chance * 1.6);
    // Few games get as far as the upper half, and less is won there.
    if pool < POOLS / 2 { crowding } else { crowding * 0.15 }
}
