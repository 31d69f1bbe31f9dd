//! The part of the solution that games need, in memory and on disk.

use std::path::Path;

use super::formation::{Formation, WALLS};
use super::solver::{Chances, StoredChance, chance_of};
use crate::board::{Packed, Symmetry};
use crate::store::StoreError;
use crate::store::weights::{Contents, Packing, WeightFile};
use crate::text::grouped;
use crate::{Direction, Grid, Size};

const LEARNER: &str = "endgame";
const BUILT_IN: &[u8] = include_bytes!("../../weights/endgame-4x4.safetensors.zst");
/// Far more than the largest book that can be made, and under 3 GiB in memory.
const MOST_BOARDS: usize = 1 << 28;

/// The cells of a key, from its highest four bits. Those that change least often come first, which
/// keeps the boards of a game close together, and the steps between keys short.
const KEY_CELLS: [usize; 11] = [6, 8, 9, 10, 11, 12, 3, 7, 13, 14, 15];
const WALL_PLACES: [usize; 5] = [0, 1, 2, 4, 5];
/// The walls that lie side by side, the one nearer the corner first.
const NEIGHBOURS: [[usize; 2]; 5] = [[0, 1], [1, 2], [0, 4], [4, 5], [1, 5]];

/// Exact chances of the boards after a slide that best play meets.
#[derive(Debug)]
pub struct Tablebase {
    /// Rising.
    keys: Vec<u64>,
    shares: Vec<StoredChance>,
}

/// What the book knows about one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    /// The chance after each move that it has, by direction number.
    pub chances: [Option<f32>; 4],
    /// The rank of the smallest of the five tiles that count as walls.
    pub smallest_wall: u8,
}

fn key(board: u64) -> u64 {
    KEY_CELLS.iter().fold(0, |key, cell| key << 4 | board >> (4 * cell) & 0xf)
}

impl Tablebase {
    /// The boards that best play meets with a chance of `rarest` or more.
    pub fn new(chances: &Chances, rarest: f64) -> Self {
        let mut entries: Vec<_> =
            chances.visited(rarest).into_iter().map(|(after, share)| (key(after), share)).collect();
        entries.sort_unstable();
        let (keys, shares) = entries.into_iter().unzip();
        Self { keys, shares }
    }

    /// The count of its boards.
    pub fn boards(&self) -> usize {
        self.keys.len()
    }

    /// `None` unless the five largest tiles are in order in a corner, and the book has a move.
    pub fn probe(&self, grid: &Grid) -> Option<Probe> {
        let ranks = grid.classic_ranks()?;
        Symmetry::ALL.into_iter().find_map(|symmetry| {
            let (board, smallest_wall) = with_walls(symmetry.image(ranks))?;
            let mut chances = [None; 4];
            for (way, after) in Direction::ALL.into_iter().zip(board.slides()) {
                let share = (after != board).then(|| self.share(after.0)).flatten();
                chances[symmetry.original(way).index()] = share.map(chance_of);
            }
            chances.iter().any(Option::is_some).then_some(Probe { chances, smallest_wall })
        })
    }

    fn share(&self, after: u64) -> Option<StoredChance> {
        Formation::FULL.keeps_walls(after).then_some(())?;
        if Formation::FULL.is_won(after) {
            return Some(StoredChance::MAX);
        }
        Some(self.shares[self.keys.binary_search(&key(after)).ok()?])
    }

    /// The book that is part of the program.
    pub fn built_in() -> Result<Self, StoreError> {
        Self::read(WeightFile::built_in(BUILT_IN, LEARNER)?)
    }

    /// Reads a book, and checks it.
    pub fn load(path: &Path) -> Result<Self, StoreError> {
        Self::read(WeightFile::load(path, LEARNER)?)
    }

    fn read(mut file: WeightFile) -> Result<Self, StoreError> {
        file.check_size(Size::CLASSIC)?;
        let (fresh, digits) = (file.take::<u8>("fresh")?, file.take::<u8>("digits")?);
        if fresh.len() > MOST_BOARDS {
            return Err(file.error(format!("a book has at most {} boards", grouped(MOST_BOARDS as u64))));
        }
        let shares = file.take_shaped::<StoredChance>("chances", &[fresh.len()])?.to_vec();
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
        Ok(Self { keys, shares })
    }

    /// Writes the book in one step. A key is stored as the digits in which it differs from the last.
    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        let (mut fresh, mut digits, mut last) = (Vec::new(), Vec::new(), 0);
        for &key in &self.keys {
            let count = (u64::BITS - (key ^ last).leading_zeros()).div_ceil(4);
            fresh.push(count as u8);
            digits.extend((0..count).rev().map(|place| (key >> (4 * place) & 0xf) as u8));
            last = key;
        }
        Contents::new(LEARNER, Size::CLASSIC)
            .tensor("fresh", &[fresh.len()], &fresh)
            .tensor("digits", &[digits.len()], &digits)
            .tensor("chances", &[self.shares.len()], &self.shares)
            .save(path, Packing::Zstd)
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
