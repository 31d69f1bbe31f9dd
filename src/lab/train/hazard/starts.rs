//! Where episodes start.
//!
//! Whole games would spend nearly all their moves in easy stages, and keep to the first arrangement of large tiles
//! that worked. So each stage is practised by itself: from where the stage before it really ended, from the T, which
//! exact solves show to be the best arrangement, and from the arrangements that people play.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::board::Packed;
use crate::engine::eval::hazard::{LARGE, LAST_STAGE, Network, STAGES, baseline, stage};

/// How many entries to each stage are kept, of each kind.
const POOL: usize = 128;
/// How much a stage is practised, by its number of large tiles.
const PRACTICE: [f32; 8] = [0.3, 0.4, 0.4, 0.45, 0.6, 1.2, 3.0, 8.0];

/// The shares that play only the end of a stage, and only its first moves. Most is decided at those two times.
const LATE: f32 = 0.45;
const SHORT: f32 = 0.4;

/// The cells of the tiles, from the largest down.
const T_SHAPES: [&[u8]; 3] =
    [&[0, 1, 4, 5, 3, 7, 8, 12], &[0, 4, 1, 5, 3, 7, 8, 12], &[0, 4, 5, 1, 3, 7, 8, 12]];
const STYLES: [&[u8]; 6] = [
    &[0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10],
    &[0, 1, 2, 3, 7, 6, 5, 4, 8, 9, 10],
    &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    &[0, 1, 2, 4, 5, 6, 3, 7, 8, 9, 10],
    &[0, 1, 4, 5, 2, 6, 8, 9, 3, 7, 10],
    &[0, 1, 4, 2, 5, 8, 3, 6, 9, 12, 7],
];

/// The first afterstate of an episode.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub after: Packed,
    /// Whether it comes of a style or a random move, and so says nothing of how well a stage can be entered.
    pub is_odd: bool,
    /// Whether it is near the end of its stage.
    pub is_late: bool,
}

/// The latest entries to each stage: the usual ones, and the odd.
pub struct Starts {
    pools: Vec<[Vec<Packed>; 4]>,
    /// The running sum of how much each stage is practised.
    shares: Vec<f32>,
    /// The share of episodes that start from a style, or after a random move.
    odd: f32,
}

impl Starts {
    pub fn new(focus: f32, odd: f32) -> Self {
        let practice = |stage: usize| match stage {
            LAST_STAGE => 1.0,
            // Every game passes through the stages before 32768, and a loss there costs most.
            _ => PRACTICE[stage.count_ones() as usize] * if stage < LAST_STAGE / 2 { 2.0 } else { 1.0 },
        };
        let shares = (0..STAGES).scan(0.0, |sum, stage| {
            *sum += practice(stage) * if stage.count_ones() >= 5 { focus } else { 1.0 };
            Some(*sum)
        });
        Self { pools: vec![Default::default(); STAGES], shares: shares.collect(), odd }
    }

    /// A start, and the most moves to play from it. A whole stage is a drill in the T with the chance `drills`.
    pub fn draw(&self, drills: f32, random: &mut impl Rng) -> (Start, usize) {
        let share = random.random::<f32>() * self.shares[LAST_STAGE];
        let stage = self.shares.partition_point(|&sum| sum < share).min(LAST_STAGE);
        let is_odd = random.random::<f32>() < self.odd;
        let part = random.random::<f32>();
        let (is_late, is_short) = (part < LATE, part > 1.0 - SHORT);
        let is_made = !is_late
            && random.random::<f32>()
                < if is_odd {
                    0.7
                } else if is_short {
                    0.0
                } else {
                    drills
                };
        let pool = &self.pools[stage][usize::from(is_odd) + 2 * usize::from(is_late)];
        let kept = pool.choose(random).filter(|_| !is_made || stage == LAST_STAGE);
        let after = kept.copied().unwrap_or_else(|| arranged(stage.min(LAST_STAGE - 1), is_odd, random));
        (Start { after, is_odd, is_late }, if is_short { 30 } else { 2000 })
    }

    /// Keeps a board of an episode as a start.
    pub fn add(&mut self, Start { after, is_odd, is_late }: Start, random: &mut impl Rng) {
        let pool = &mut self.pools[stage(after)][usize::from(is_odd) + 2 * usize::from(is_late)];
        if pool.len() < POOL {
            pool.push(after);
        } else {
            pool[random.random_range(..POOL)] = after;
        }
    }

    /// Moves a stage's baseline toward a little less than the hazard of its better entries.
    pub fn update_baseline(&self, network: &mut Network, stage: usize) {
        let mut hazards = Vec::new();
        network.hazards(&self.pools[stage][0], |_, _, hazard| hazards.push(hazard));
        hazards.sort_unstable_by(f32::total_cmp);
        if let Some(hazard) = hazards.get(hazards.len() * 15 / 100) {
            network.baselines[stage] += 0.2 * (baseline(*hazard) - network.baselines[stage]);
        }
    }
}

/// A stage's large tiles in the T or in a style, with some smaller tiles.
fn arranged(stage: usize, is_styled: bool, random: &mut impl Rng) -> Packed {
    let mut tiles: Vec<u8> = (LARGE..16).rev().filter(|rank| stage >> (rank - LARGE) & 1 == 1).collect();
    if is_styled {
        let chance = random.random::<f32>();
        tiles.extend((4..LARGE).rev().filter(|_| random.random::<f32>() < chance));
        if tiles.len() > 1 && random.random_ratio(1, 4) {
            let first = random.random_range(..tiles.len() - 1);
            tiles.swap(first, first + 1);
        }
        // A small tile has got in among the large ones.
        if random.random_ratio(1, 4) {
            tiles.insert(random.random_range(..=tiles.len().min(6)), random.random_range(1..LARGE - 1));
        }
    } else if random.random_ratio(3, 10) {
        tiles.push(LARGE - 1);
    }
    let cells = match is_styled {
        true if random.random_ratio(2, 5) => &staircase(random),
        true => STYLES[random.random_range(..STYLES.len())],
        false => T_SHAPES[random.random_range(..T_SHAPES.len())],
    };
    let mut board =
        cells.iter().zip(tiles).fold(0, |board, (cell, rank)| board | u64::from(rank) << (4 * cell));
    for _ in 0..random.random_range(2..=6) {
        if Packed(board).empty_bits().count_ones() > 2 {
            // Beside the large tiles first, as a slide would leave them.
            let [a, b] = [(); 2].map(|()| Packed(board).pick_empty(random.next_u32()));
            board |= a.min(b) * random.random_range(1..=3);
        }
    }
    Packed(board)
}

/// Cells in a random order in which the tiles fall along each row and each column.
fn staircase(random: &mut impl Rng) -> [u8; 11] {
    let mut lengths = [0; 4];
    std::array::from_fn(|_| {
        let open = (0..4).filter(|&row| lengths[row] < if row == 0 { 4 } else { lengths[row - 1] });
        // The upper rows fill sooner.
        let row = open.min_by_key(|&row| random.random_range(..100 * (row + 1))).unwrap_or(0);
        lengths[row] += 1;
        4 * row as u8 + lengths[row] - 1
    })
}
