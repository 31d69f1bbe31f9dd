//! Random games from a position, and the boards that they run on.

use crate::board::{Direction, Grid, Packed, Size};
use crate::rules::SPAWNS_PER_FOUR;

/// Random numbers by the wyrand method, which takes a third of the instructions of the game's own.
#[derive(Clone, Debug)]
pub(crate) struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline(always)]
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }
}

/// The most moves in a playout. Random play on up to 16 cells dies long before its limit. On larger
/// boards it can last for ever, so there a playout has a fixed budget of cells to slide.
pub(crate) fn horizon(size: Size) -> u32 {
    const BUDGET: usize = 1024;
    if size.cells() <= 16 { BUDGET as u32 } else { (BUDGET / size.cells()).max(1) as u32 }
}

/// A board that games are simulated on. Only `clone` and `playouts` may allocate.
pub(crate) trait Simulated: Clone + Sync {
    /// Becomes a board of the same size.
    fn copy_from(&mut self, other: &Self);

    /// Makes a move and returns its points; `None` when it changes nothing.
    fn play(&mut self, direction: Direction) -> Option<u64>;

    /// Adds the tile that the random bits pick, unless the board is full. Returns a number that tells
    /// this tile and cell from the others that could have come.
    fn spawn(&mut self, random: u64) -> u16;

    fn is_full(&self) -> bool;

    /// The points of one game of random legal moves, from this board, which it uses up.
    fn playout(&mut self, horizon: u32, dice: &mut Dice) -> u64;

    /// The summed points of `count` such games, each after a new tile of its own.
    fn playouts(&self, count: u32, horizon: u32, dice: &mut Dice) -> u64 {
        let mut board = self.clone();
        let one = |_| {
            board.copy_from(self);
            board.spawn(dice.roll());
            board.playout(horizon, dice)
        };
        (0..count).map(one).sum()
    }
}

/// The low 16 bits decide the tile, the next 16 a playout's move, and the high 32 the cell.
#[inline(always)]
fn is_four(random: u64) -> bool {
    u32::from(random as u16) * SPAWNS_PER_FOUR < 1 << 16
}

#[inline(always)]
fn pick_move(random: u64, choices: usize) -> usize {
    (usize::from((random >> 16) as u16) * choices) >> 16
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
    fn spawn(&mut self, random: u64) -> u16 {
        let cell = self.pick_empty((random >> 32) as u32);
        let rank = &mut self.ranks_mut()[cell];
        if *rank == 0 {
            *rank = 1 + u8::from(is_four(random));
        }
        2 * cell as u16 + u16::from(is_four(random))
    }

    fn is_full(&self) -> bool {
        !self.ranks().contains(&0)
    }

    fn playout(&mut self, horizon: u32, dice: &mut Dice) -> u64 {
        (0..horizon).map_while(|_| random_turn(self, dice)).sum()
    }
}

/// Most moves are legal, so trying them in random order is cheaper than finding the legal ones.
fn random_turn(grid: &mut Grid, dice: &mut Dice) -> Option<u64> {
    let mut untried = Direction::ALL;
    for count in (1..=untried.len()).rev() {
        let random = dice.roll();
        let pick = pick_move(random, count);
        if let Some(gain) = grid.slide_in_place(untried[pick]) {
            grid.spawn(random);
            return Some(gain);
        }
        untried[pick] = untried[count - 1];
    }
    None
}

impl Simulated for Packed {
    #[inline(always)]
    fn copy_from(&mut self, other: &Self) {
        *self = *other;
    }

    #[inline(always)]
    fn play(&mut self, direction: Direction) -> Option<u64> {
        let before = std::mem::replace(self, self.slid(direction));
        (*self != before).then(|| before.gain(direction).into())
    }

    #[inline(always)]
    fn spawn(&mut self, random: u64) -> u16 {
        let tile = new_tile(*self, random);
        self.0 |= tile;
        tile.trailing_zeros() as u16
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.empty_bits() == 0
    }

    fn playout(&mut self, horizon: u32, dice: &mut Dice) -> u64 {
        let mut walk = Walk::new(*self, horizon);
        let start = walk.worth();
        while walk.step(dice.roll()) {}
        (walk.worth() - start) as u64
    }

    /// Each move waits for the one before it, so several games take turns to keep the core busy.
    fn playouts(&self, count: u32, horizon: u32, dice: &mut Dice) -> u64 {
        const LANES: usize = 4;
        let (start, mut dice) = (*self, Dice::new(dice.roll()));
        let begin = |random: u64| Walk::new(Self(start.0 | new_tile(start, random)), horizon);
        let mut lanes: [Walk; LANES] = std::array::from_fn(|_| begin(dice.roll()));
        let busy = LANES.min(count as usize);
        let mut waiting = count as usize - busy;
        let mut points = -lanes[..busy].iter().map(Walk::worth).sum::<i64>();
        while waiting > 0 {
            for walk in &mut lanes {
                if !walk.step(dice.roll()) && waiting > 0 {
                    let finished = std::mem::replace(walk, begin(dice.roll()));
                    points += finished.worth() - walk.worth();
                    waiting -= 1;
                }
            }
        }
        for walk in &mut lanes[..busy] {
            while walk.step(dice.roll()) {}
            points += walk.worth();
        }
        points as u64
    }
}

/// The bits of the new tile that `random` picks, found without a branch; 0 on a full board.
/// The board must hold a tile.
#[inline(always)]
fn new_tile(board: Packed, random: u64) -> u64 {
    const ONES: u64 = 0x1111_1111_1111_1111;
    let empty = board.empty_bits();
    // Each cell now holds the number of empty cells up to and including itself.
    let counts = empty.wrapping_mul(ONES);
    let wanted = 1 + (((random >> 32) * (counts >> 60)) >> 32);
    // Only an empty cell raises the count, so the first match is the wanted one.
    let differences = counts ^ (wanted * ONES);
    let matches = (differences.wrapping_sub(ONES) & !differences) >> 3 & empty;
    (matches & matches.wrapping_neg()) << u32::from(is_four(random))
}

/// For each set of legal moves, twelve picks that hold each of them equally often.
const PICKS: [[u8; 12]; 16] = {
    let mut picks = [[0; 12]; 16];
    let mut legal = 1;
    while legal < 16 {
        let (mut filled, mut candidate) = (0, 0);
        while filled < 12 {
            if legal >> candidate & 1 == 1 {
                picks[legal][filled] = candidate;
                filled += 1;
            }
            candidate = (candidate + 1) % 4;
        }
        legal += 1;
    }
    picks
};

/// A random game on the packed board. It keeps no score, since the last board tells it.
#[derive(Clone, Copy)]
struct Walk {
    board: Packed,
    moves_left: u32,
}

impl Walk {
    fn new(board: Packed, horizon: u32) -> Self {
        Self { board, moves_left: horizon }
    }

    /// Makes a move, or says that the game is over.
    #[inline(always)]
    fn step(&mut self, random: u64) -> bool {
        // Random play is the same on a transposed board, so a column move is not transposed back.
        let (rows, columns) = (self.board, self.board.transposed());
        let ([left, right], [up, down]) = (slide_rows(rows), slide_rows(columns));
        let moved = |after: u64, before: Packed| usize::from(after != before.0);
        let legal =
            moved(left, rows) + 2 * moved(right, rows) + 4 * (moved(up, columns) + 2 * moved(down, columns));
        if legal == 0 || self.moves_left == 0 {
            return false;
        }
        let after = [left, right, up, down][usize::from(PICKS[legal][pick_move(random, 12)] % 4)];
        self.board = Packed(after | new_tile(Packed(after), random));
        self.moves_left -= 1;
        true
    }

    /// A number that rises by exactly the points scored. Count (rank - 3) times its value for each
    /// tile: a merge then adds its points, and a new tile takes 4 away whether it is a 2 or a 4.
    #[inline(always)]
    fn worth(&self) -> i64 {
        static OF_TWO_CELLS: [i32; 256] = {
            let mut table = [0; 256];
            let mut byte = 0;
            while byte < 256i32 {
                let (low, high) = (byte & 15, byte >> 4);
                table[byte as usize] = (low - 3) * ((1 << low) & !1) + (high - 3) * ((1 << high) & !1);
                byte += 1;
            }
            table
        };
        let tiles: i32 = self.board.0.to_le_bytes().iter().map(|&byte| OF_TWO_CELLS[usize::from(byte)]).sum();
        i64::from(tiles) - 4 * i64::from(self.moves_left)
    }
}

/// [`Packed::slide_rows`], putting two rows in place with each mask.
#[inline(always)]
fn slide_rows(board: Packed) -> [u64; 2] {
    const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
    let both_ways = |shift: u32| {
        let [left, right] = Packed::slide_row((board.0 >> shift) as u16);
        u64::from(u32::from(left) | u32::from(right) << 16)
    };
    let (even, odd) = (both_ways(0) | both_ways(32) << 32, both_ways(16) | both_ways(48) << 32);
    let swapped = (even >> 16 ^ odd) & EVEN_ROWS;
    [even ^ swapped << 16, odd ^ swapped]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards() -> impl Iterator<Item = (Grid, Packed)> {
        let grids = include_str!("../../benches/positions.txt").lines().map(|line| line.parse().unwrap());
        grids.filter_map(|grid: Grid| Some((grid.clone(), Packed::exact(&grid, 2000)?)))
    }

    #[test]
    fn both_boards_get_the_same_new_tile() {
        let mut dice = Dice::new(1);
        for (mut grid, mut packed) in boards() {
            // Sixteen tiles fill any board, so the full one is tried too.
            for _ in 0..16 {
                let random = dice.roll();
                grid.spawn(random);
                packed.spawn(random);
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
            assert_eq!(packed.playout(1, &mut Dice::new(seed)), 64);
            assert_eq!(grid.clone().playout(1, &mut Dice::new(seed)), 64);
        }
        // With one gap, a new 2 or 4 merges with nothing, and the same move is forced.
        let packed = Packed::exact(&"5534/3467/4678/6780".parse().unwrap(), 2).unwrap();
        for count in [1, 3, 4, 5, 37] {
            assert_eq!(packed.playouts(count, 1, &mut Dice::new(1)), 64 * u64::from(count));
        }
    }

    /// Random play is known to average about 1,100 points, with a deviation of about 530.
    #[test]
    fn random_games_score_what_random_play_scores() {
        let grid: Grid = "0000/0100/0000/0000".parse().unwrap();
        let packed = Packed::exact(&grid, 2000).unwrap();
        for total in
            [packed.playouts(4000, 1024, &mut Dice::new(1)), grid.playouts(4000, 1024, &mut Dice::new(2))]
        {
            assert!((1060..1130).contains(&(total / 4000)), "{total}");
        }
    }
}
