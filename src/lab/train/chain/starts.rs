//! Where episodes start: where earlier ones have been, or on a made-up chain.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::engine::eval::chain::{LEAST_WALL, WIDEST, has_walls};
use crate::{Grid, Size};

/// The most boards in a pool.
const POOL: usize = 256;
/// With no chain, there is a pool for each 32 of the tiles' sum.
const POOLS: usize = 256;
/// The most walls of a made-up chain. A taller board looks like a shorter one with fewer.
const MOST_WALLS: usize = 16;
/// The share of made-up boards with tiles in no order after the walls. Good play seldom meets those, but must get out
/// of them.
const MESSY: f64 = 0.3;

/// Afterstates that play has reached.
pub struct Starts {
    /// The tallest board.
    family: Size,
    /// The share of made-up chains that are about to merge into the first row.
    cascades: f64,
    pools: Vec<Vec<Grid>>,
}

impl Starts {
    pub fn new(family: Size, cascades: f64) -> Self {
        Self { family, cascades, pools: vec![Vec::new(); if has_walls(family) { 1 } else { POOLS }] }
    }

    pub fn add(&mut self, after: Grid, random: &mut impl Rng) {
        let sum: usize = after.ranks().iter().map(|&rank| 1 << rank.min(20)).sum();
        let number = (sum / 32).min(self.pools.len() - 1);
        match self.pools[number].get_mut(random.random_range(0..POOL)) {
            Some(old) => *old = after,
            None => self.pools[number].push(after),
        }
    }

    /// A board with an empty cell.
    pub fn draw(&self, random: &mut impl Rng) -> Grid {
        if has_walls(self.family) {
            let reached = self.pools[0].choose(random).filter(|_| random.random_bool(0.4));
            return reached.cloned().unwrap_or_else(|| self.made_up(random));
        }
        // Whole games would spend nearly all their moves in easy stretches. Each one bit of the sum takes up a cell.
        // Few games get to the last quarter of the pools, so that counts for less.
        let weight =
            |number: usize| (2 + number.count_ones().pow(2)) / (1 + 4 * (number / (3 * POOLS / 4)) as u32);
        loop {
            let number = random.random_range(0..POOLS);
            match self.pools[number].choose(random) {
                _ if number == 0 => return with_small_tiles(Grid::empty(self.family), 2, random),
                Some(after) if random.random_range(0..64) < weight(number) => return after.clone(),
                _ => {}
            }
        }
    }

    /// Walls as a binary counter would leave them, half of the time with most bits set.
    fn made_up(&self, random: &mut impl Rng) -> Grid {
        // The widest network also plays the rows that are wider still.
        let width = self.family.columns();
        let width =
            width + if width == WIDEST { [0, 0, 0, 0, 1, 1, 2][random.random_range(0..7)] } else { 0 };
        let height = [5, 5, 5, 5, 6, 6, 7, 8][random.random_range(0..8)];
        let mut grid = Grid::empty(Size::new(height, width).unwrap_or(self.family));
        // With less room than this, few games get there, and play without search dies too soon to teach much.
        let room = [7, 9, 11, 14, 17, 20][width - 3];
        let share =
            if random.random() { random.random_range(0.6..1.0) } else { random.random_range(0.1..0.6) };
        let bits = (height * width - room).min(MOST_WALLS) as u8;
        let mut ranks: Vec<_> =
            (LEAST_WALL..LEAST_WALL + bits).rev().filter(|_| random.random_bool(share)).collect();
        let (mut is_messy, mut progress) = (random.random_bool(MESSY), 0.4);
        if self.cascades > 0.0 && random.random_bool(self.cascades) {
            (ranks, is_messy, progress) = (cascade(bits, width, random), false, 0.7);
            // The first row is no safer on a tall board, so all heights need these alike.
            let height = random.random_range(height..=self.family.rows());
            grid = Grid::empty(Size::new(height, width).unwrap_or(self.family));
        }
        if !is_messy {
            ranks.extend((3..LEAST_WALL).rev().filter(|_| random.random_bool(progress)).take(room - 5));
        }
        for (at, rank) in ranks.into_iter().enumerate() {
            let (row, place) = (at / width, at % width);
            grid.ranks_mut()[row * width + if row % 2 == 0 { place } else { width - 1 - place }] = rank;
        }
        for _ in 0..if is_messy { random.random_range(0..2 * width).min(room - 5) } else { 0 } {
            hang(&mut grid, random.random_range(2..=LEAST_WALL), random);
        }
        with_small_tiles(grid, 3, random)
    }
}

/// At most so many walls, which the next 256 will merge until the first row is no longer full. That is rare in a game,
/// but a fault there seldom mends.
fn cascade(most: u8, width: usize, random: &mut impl Rng) -> Vec<u8> {
    let standing = random.random_range(0..width as u8 - 1);
    // Half of them are short, so that play in the first row gets its share.
    let longest = if random.random() { most - standing } else { width as u8 - standing };
    let top = LEAST_WALL + random.random_range(0..=longest.min(most - standing));
    (LEAST_WALL..top).chain((0..standing).map(|wall| top + 1 + wall)).rev().collect()
}

fn with_small_tiles(mut grid: Grid, count: usize, random: &mut impl Rng) -> Grid {
    (0..count).for_each(|_| hang(&mut grid, random.random_range(1..=2), random));
    grid
}

/// Adds a tile at the top of a column's empty cells.
fn hang(grid: &mut Grid, rank: u8, random: &mut impl Rng) {
    let (width, ranks) = (grid.size().columns(), grid.ranks_mut());
    let hangs = |&cell: &usize| ranks[cell] == 0 && (cell < width || ranks[cell - width] != 0);
    if let Some(cell) = (0..ranks.len()).filter(hangs).choose(random) {
        ranks[cell] = rank;
    }
}
