//! The books of release 0.1, which all have one formation and do not describe it.
//!
//! The five largest tiles stay where they are, and the aim is a 512 in cell `a` with another beside it:
//!
//! ```text
//! # # # .
//! # # a .
//! . . . .
//! . . . .
//! ```

use crate::board::{Packed, Symmetry};
use crate::engine::tablebase::{Aim, MOST_BOARDS, Probe};
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::text::grouped;
use crate::{Direction, Grid};

/// The walls, as different ranks that never merge.
const WALLS: u64 = 0x00bc_0def;
const WALL_CELLS: u64 = 0x00ff_0fff;
const AIM: Aim = Aim { walls: 5, goal: 10, merges: 0, is_drawn: true };

/// The cells of a key, from its highest four bits. Those that change least often come first, which
/// keeps the boards of a game close together, and the steps between keys short.
const KEY_CELLS: [usize; 11] = [6, 8, 9, 10, 11, 12, 3, 7, 13, 14, 15];
const WALL_PLACES: [usize; 5] = [0, 1, 2, 4, 5];
/// The walls that lie side by side, the one nearer the corner first.
const NEIGHBOURS: [[usize; 2]; 5] = [[0, 1], [1, 2], [0, 4], [4, 5], [1, 5]];

#[derive(Debug)]
pub struct FixedBook {
    /// Rising.
    keys: Vec<u64>,
    /// In 65,535ths.
    chances: Vec<u16>,
}

fn key(board: u64) -> u64 {
    KEY_CELLS.iter().fold(0, |key, cell| key << 4 | board >> (4 * cell) & 0xf)
}

impl FixedBook {
    /// `None` unless the five largest tiles are in order in a corner, and the book has a move.
    pub fn probe(&self, grid: &Grid) -> Option<Probe> {
        let ranks = grid.classic_ranks()?;
        Symmetry::ALL.into_iter().find_map(|symmetry| {
            let (board, smallest_wall) = with_walls(symmetry.image(ranks))?;
            let mut chances = [None; 4];
            for (way, after) in Direction::ALL.into_iter().zip(board.slides()) {
                chances[symmetry.original(way).index()] =
                    (after != board).then(|| self.chance(after.0)).flatten();
            }
            let (aim, small_wall) =
                if smallest_wall < AIM.goal { (None, Some(smallest_wall)) } else { (Some(AIM), None) };
            chances.iter().any(Option::is_some).then_some(Probe { chances, aim, small_wall })
        })
    }

    fn chance(&self, after: u64) -> Option<f32> {
        (after & WALL_CELLS == WALLS).then_some(())?;
        let has_512 = |cell: usize| after >> (4 * cell) & 0xf == 9;
        if has_512(6) && (has_512(7) || has_512(10)) {
            return Some(1.0);
        }
        Some(f32::from(self.chances[self.keys.binary_search(&key(after)).ok()?]) / f32::from(u16::MAX))
    }

    pub fn read(mut file: WeightFile) -> Result<Self, StoreError> {
        let (fresh, digits) = (file.take::<u8>("fresh")?, file.take::<u8>("digits")?);
        if fresh.len() > MOST_BOARDS {
            return Err(file.error(format!("a book has at most {} boards", grouped(MOST_BOARDS as u64))));
        }
        let chances = file.take_shaped::<u16>("chances", &[fresh.len()])?.to_vec();
        let (mut keys, mut digits, mut key) = (Vec::with_capacity(fresh.len()), &digits[..], 0_u64);
        for &count in fresh.iter() {
            let new = digits.split_off(..usize::from(count)).filter(|new| new.len() <= KEY_CELLS.len());
            let new = new.ok_or_else(|| file.error("the boards are damaged"))?;
            key = new.iter().fold(key >> (4 * new.len()), |key, &digit| key << 4 | u64::from(digit & 0xf));
            keys.push(key);
        }
        if !keys.is_sorted() {
            return Err(file.error("the boards are out of order"));
        }
        Ok(Self { keys, chances })
    }
}

/// The board with the walls in the place of its five largest tiles, and the rank of the smallest of them.
/// Two of one rank are left to the search, which will merge them.
fn with_walls(mut ranks: [u8; 16]) -> Option<(Packed, u8)> {
    NEIGHBOURS.iter().all(|&[near, far]| ranks[near] > ranks[far]).then_some(())?;
    let walls = WALL_PLACES.iter().fold(0_u64, |walls, &cell| walls | 1 << std::mem::take(&mut ranks[cell]));
    let smallest = walls.trailing_zeros() as u8;
    let fits = walls.count_ones() == 5 && ranks.iter().all(|&rank| rank < smallest.min(10));
    fits.then(|| (Packed(Packed::from_ranks(&ranks).0 | WALLS), smallest))
}
