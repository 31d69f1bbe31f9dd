//! Random games from a position, and the boards that they run on.

mod packed;

use crate::board::{Direction, Fours, Grid};

/// Random numbers by the wyrand method, which takes a third of the instructions of the game's own.
#[derive(Clone, Debug)]
pub(crate) struct FastRng(u64);

impl FastRng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline(always)]
    pub fn next_bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }
}

/// A board that games are simulated on. Only `clone` and `playouts` may allocate.
pub(crate) trait Simulated: Clone + Sync {
    /// Becomes a board of the same size.
    fn copy_from(&mut self, other: &Self);

    /// Makes a move and returns its points; `None` when it changes nothing.
    fn play(&mut self, direction: Direction) -> Option<u64>;

    /// Adds the tile that the random bits pick, unless the board is full. Returns a number that tells
    /// this tile and cell from the others that could have come.
    fn spawn(&mut self, random: u64, fours: Fours) -> u16;

    fn is_full(&self) -> bool;

    /// The points of one game of random legal moves, from this board, which it uses up.
    fn playout(&mut self, length: u32, fours: Fours, rng: &mut FastRng) -> u64;

    /// The summed points of `count` such games, each after a new tile of its own.
    fn playouts(&self, count: u32, length: u32, fours: Fours, rng: &mut FastRng) -> u64 {
        let mut board = self.clone();
        let one = |_| {
            board.copy_from(self);
            board.spawn(rng.next_bits(), fours);
            board.playout(length, fours, rng)
        };
        (0..count).map(one).sum()
    }
}

/// The low 16 bits decide the tile, the next 16 a playout's move, and the high 32 the cell.
#[inline(always)]
fn is_four(random: u64, fours: Fours) -> bool {
    random & 0xffff < fours.threshold().div_ceil(1 << 16)
}

#[inline(always)]
fn pick_move(random: u64, choices: u64) -> u64 {
    ((random >> 16 & 0xffff) * choices) >> 16
}

impl Simulated for Grid {
    fn copy_from(&mut self, other: &Self) {
        self.ranks_mut().copy_from_slice(other.ranks());
    }

    #[inline]
    fn play(&mut self, direction: Direction) -> Option<u64> {
        self.slide_in_place(direction)
    }

    #[inline]
    fn spawn(&mut self, random: u64, fours: Fours) -> u16 {
        let cell = self.pick_empty((random >> 32) as u32);
        let rank = &mut self.ranks_mut()[cell];
        if *rank == 0 {
            *rank = 1 + u8::from(is_four(random, fours));
        }
        2 * cell as u16 + u16::from(is_four(random, fours))
    }

    fn is_full(&self) -> bool {
        !self.ranks().contains(&0)
    }

    fn playout(&mut self, length: u32, fours: Fours, rng: &mut FastRng) -> u64 {
        (0..length).map_while(|_| random_turn(self, fours, rng)).sum()
    }
}

/// Most moves are legal, so trying them in random order is cheaper than finding the legal ones.
fn random_turn(grid: &mut Grid, fours: Fours, rng: &mut FastRng) -> Option<u64> {
    let mut untried = Direction::ALL;
    for count in (1..=untried.len()).rev() {
        let random = rng.next_bits();
        let pick = pick_move(random, count as u64) as usize;
        if let Some(gain) = grid.slide_in_place(untried[pick]) {
            grid.spawn(random, fours);
            return Some(gain);
        }
        untried[pick] = untried[count - 1];
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Packed;

    fn boards() -> impl Iterator<Item = (Grid, Packed)> {
        let grids = include_str!("../../../benches/positions.txt").lines().map(|line| line.parse().unwrap());
        grids.filter_map(|grid: Grid| Some((grid.clone(), Packed::exact(&grid, 2000)?)))
    }

    #[test]
    fn both_boards_get_the_same_new_tile() {
        let mut rng = FastRng::new(1);
        for (mut grid, mut packed) in boards() {
            // Sixteen tiles fill any board, so the full one is tried too.
            for _ in 0..16 {
                let random = rng.next_bits();
                grid.spawn(random, Fours::CLASSIC);
                packed.spawn(random, Fours::CLASSIC);
                assert_eq!(packed.to_grid(), grid);
            }
        }
    }

    #[test]
    fn a_forced_move_scores_exactly_its_merge() {
        // Only the two 32s can move, and they make 64 whichever way they go.
        let grid: Grid = "5534/3467/4678/6789".parse().unwrap();
        let mut packed = Packed::exact(&grid, 1).unwrap();
        for seed in 0..50 {
            assert_eq!(packed.playout(1, Fours::CLASSIC, &mut FastRng::new(seed)), 64);
            assert_eq!(grid.clone().playout(1, Fours::CLASSIC, &mut FastRng::new(seed)), 64);
        }
        // With one gap, a new 2 or 4 merges with nothing, and the same move is forced.
        let packed = Packed::exact(&"5534/3467/4678/6780".parse().unwrap(), 2).unwrap();
        for count in [1, 3, 4, 5, 37] {
            assert_eq!(
                packed.playouts(count, 1, Fours::CLASSIC, &mut FastRng::new(1)),
                64 * u64::from(count)
            );
        }
    }

    /// Random play is known to average about 1,100 points, with a deviation of about 530.
    #[test]
    fn random_games_score_what_random_play_scores() {
        let grid: Grid = "0000/0100/0000/0000".parse().unwrap();
        let packed = Packed::exact(&grid, 2000).unwrap();
        for total in [
            packed.playouts(4000, 1024, Fours::CLASSIC, &mut FastRng::new(1)),
            grid.playouts(4000, 1024, Fours::CLASSIC, &mut FastRng::new(2)),
        ] {
            assert!((1060..1130).contains(&(total / 4000)), "{total}");
        }
    }
}
