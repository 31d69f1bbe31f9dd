//! Playouts on the packed board.
//!
//! Several games advance together, one stage of a move at a time. No stage has a branch, so all but
//! the table lookups compile to vector instructions.

use super::{FastRng, Simulated, is_four, pick_move};
use crate::board::{Direction, Fours, Packed};
use crate::cpu::{Cpu, compiled_for};

/// The lowest bit of every cell.
const ONES: u64 = 0x1111_1111_1111_1111;
const LANES: usize = 8;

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
    fn spawn(&mut self, random: u64, fours: Fours) -> u16 {
        let tile = new_tile(*self, random, fours);
        self.0 |= tile;
        tile.trailing_zeros() as u16
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.empty_bits() == 0
    }

    fn playout(&mut self, length: u32, fours: Fours, rng: &mut FastRng) -> u64 {
        let mut game = Games { boards: [*self], moves_left: [length.into()] };
        let start = game.potential(0);
        while game.step(fours, rng) == 0 {}
        (game.potential(0) - start) as u64
    }

    fn playouts(&self, count: u32, length: u32, fours: Fours, rng: &mut FastRng) -> u64 {
        let rng = FastRng::new(rng.next_bits());
        compiled_for!(
            Cpu::detect(),
            #[inline(always)]
            move || side_by_side(*self, count, length, fours, rng),
        )
    }
}

/// A lane whose game has ended begins the next, until none is waiting.
#[inline(always)]
fn side_by_side(start: Packed, mut waiting: u32, length: u32, fours: Fours, mut rng: FastRng) -> u64 {
    let mut games = Games { boards: [start; LANES], moves_left: [0; LANES] };
    let (mut points, mut busy, mut ended) = (0, 0, (1u64 << LANES) - 1);
    loop {
        while ended != 0 {
            let lane = ended.trailing_zeros() as usize % LANES;
            ended &= ended - 1;
            if busy >> lane & 1 == 1 {
                points += games.potential(lane);
            }
            busy &= !(1 << lane);
            if waiting > 0 {
                games.boards[lane] = Packed(start.0 | new_tile(start, rng.next_bits(), fours));
                games.moves_left[lane] = length.into();
                points -= games.potential(lane);
                busy |= 1 << lane;
                waiting -= 1;
            }
        }
        if busy == 0 {
            return points as u64;
        }
        ended = games.step(fours, &mut rng) & busy;
    }
}

/// Random games. They keep no score, since the last board tells it.
struct Games<const N: usize> {
    boards: [Packed; N],
    moves_left: [u64; N],
}

impl<const N: usize> Games<N> {
    /// Makes a random legal move in each game. Returns a bit for each game that had ended instead.
    #[inline(always)]
    fn step(&mut self, fours: Fours, rng: &mut FastRng) -> u64 {
        let mut random = [0; N];
        for random in &mut random {
            *random = rng.next_bits();
        }
        let (mut lines, mut backward, mut moves) = ([Packed(0); N], [0; N], [0; N]);
        for lane in 0..N {
            // Random play is the same on a transposed board, so a column move is not transposed back.
            let (rows, columns) = (self.boards[lane], self.boards[lane].transposed());
            let [right, up, left, down] = rows.legal();
            let legal = left + right + up + down;
            let pick = pick_move(random[lane], legal);
            let in_rows = pick < left + right;
            lines[lane] = if in_rows { rows } else { columns };
            backward[lane] = u64::from(pick >= if in_rows { left } else { left + right + up });
            moves[lane] = u64::from((legal != 0) & (self.moves_left[lane] != 0));
        }
        for lane in 0..N {
            lines[lane] = slide_rows(lines[lane], backward[lane]);
        }
        let mut ended = 0;
        for lane in 0..N {
            let next = Packed(lines[lane].0 | new_tile(lines[lane], random[lane], fours));
            self.boards[lane] = if moves[lane] == 0 { self.boards[lane] } else { next };
            self.moves_left[lane] -= moves[lane];
            ended |= (moves[lane] ^ 1) << lane;
        }
        ended
    }

    /// A number that rises by exactly the points scored. Count (rank - 3) times its value for each
    /// tile: a merge then adds its points, and a new tile takes 4 away whether it is a 2 or a 4.
    #[inline(always)]
    fn potential(&self, lane: usize) -> i64 {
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
        let pairs = self.boards[lane].0.to_le_bytes();
        let tiles: i32 = pairs.iter().map(|&pair| OF_TWO_CELLS[usize::from(pair)]).sum();
        i64::from(tiles) - 4 * self.moves_left[lane] as i64
    }
}

/// The board slid left, or right when `backward` is 1.
#[inline(always)]
fn slide_rows(board: Packed, backward: u64) -> Packed {
    const EVEN_ROWS: u64 = 0x0000_ffff_0000_ffff;
    let both_ways = |shift: u32| {
        let [left, right] = Packed::slide_row((board.0 >> shift) as u16);
        u64::from(u32::from(left) | u32::from(right) << 16)
    };
    let chosen = |rows: u64| rows >> (16 * backward) & EVEN_ROWS;
    Packed(chosen(both_ways(0) | both_ways(32) << 32) | chosen(both_ways(16) | both_ways(48) << 32) << 16)
}

/// The bits of the new tile that `random` picks; 0 on a full board. The board must hold a tile.
#[inline(always)]
fn new_tile(board: Packed, random: u64, fours: Fours) -> u64 {
    let empty = board.empty_bits();
    // Each cell now holds the number of empty cells up to and including itself.
    let counts = empty.wrapping_mul(ONES);
    let wanted = 1 + (((random >> 32) * (counts >> 60)) >> 32);
    // Only an empty cell raises the count, so the first match is the wanted one.
    let differences = counts ^ (wanted * ONES);
    let matches = (differences.wrapping_sub(ONES) & !differences) >> 3 & empty;
    (matches & matches.wrapping_neg()) << u32::from(is_four(random, fours))
}
