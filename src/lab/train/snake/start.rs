//! The made-up positions from which the snake network practises.

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use crate::engine::eval::snake::Design;
use crate::{Grid, Size};

/// Rows and columns. Each is as likely as the others, and a taller board looks like the tallest here.
const SIZES: [(usize, usize); 14] = [
    (6, 3),
    (6, 3),
    (8, 3),
    (5, 4),
    (5, 4),
    (5, 4),
    (7, 4),
    (5, 5),
    (5, 5),
    (5, 5),
    (6, 5),
    (6, 6),
    (6, 6),
    (6, 6),
];
/// With fewer cells than this beside the walls, play without search dies too soon to teach much.
const LEAST_ROOM: usize = 8;
const MOST_WALLS: usize = 24;
/// The share of starts with tiles in no order below the walls. Good play seldom meets those, but must get out of them.
const MESSY: f64 = 0.3;

/// Walls as a binary counter would leave them, at times with most bits set, and at times with none.
pub fn start(design: Design, random: &mut impl Rng) -> Option<Grid> {
    let sizes: Vec<_> = SIZES.into_iter().filter(|&(_, columns)| design.has_width(columns)).collect();
    let &(rows, columns) = sizes.choose(random)?;
    let mut grid = Grid::empty(Size::new(rows, columns).ok()?);
    let ranks = grid.ranks_mut();
    let share = match random.random_range(0..10) {
        0 => 0.0,
        1..=4 => 0.5,
        _ => random.random_range(0.3..0.95),
    };
    let bits = (ranks.len() - LEAST_ROOM).min(MOST_WALLS) as u8;
    for (at, bit) in (0..bits).rev().filter(|_| random.random_bool(share)).enumerate() {
        let (row, place) = (at / columns, at % columns);
        ranks[row * columns + if row % 2 == 0 { place } else { columns - 1 - place }] =
            design.least_wall + bit;
    }
    if random.random_bool(MESSY) {
        let room = ranks.iter().filter(|&&rank| rank == 0).count();
        for _ in 0..random.random_range(0..2 * columns).min(room - 5) {
            let hangs = |&cell: &usize| ranks[cell] == 0 && (cell < columns || ranks[cell - columns] != 0);
            let cell = (0..ranks.len()).filter(hangs).choose(random)?;
            ranks[cell] = random.random_range(2..design.least_wall + 2);
        }
    }
    for _ in 0..4 {
        let cell = (0..ranks.len()).filter(|&cell| ranks[cell] == 0).choose(random)?;
        ranks[cell] = 1;
    }
    Some(grid)
}
