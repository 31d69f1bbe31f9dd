//! The backward pass: the best chance from every board of a formation.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::formation::{Formation, Numbering};
use crate::board::Packed;
use crate::cpu::Cpu;
use crate::memory::LargeArray;
use crate::rules::mean;
use crate::solve::{SolveError, Watch};

/// A board with a worse chance is forgotten once its layer is done. That is most of them.
const LEAST_KEPT: f32 = 0.1;
const HEADS_PER_TASK: usize = 64;

/// A chance in 16 bits.
pub(super) type StoredChance = u16;

pub(super) fn chance_of(share: StoredChance) -> f32 {
    f32::from(share) / f32::from(StoredChance::MAX)
}

/// The boards of one layer that are worth keeping, by number.
#[derive(Default)]
struct Kept {
    /// A bit for each of 32 boards, and the count of those kept before them.
    present: Vec<[u32; 2]>,
    shares: Vec<StoredChance>,
}

impl Kept {
    fn new(chances: &[f32]) -> Self {
        let mut kept = Self::default();
        for chances in chances.chunks(32) {
            let mut bits =
                chances.iter().rev().fold(0, |bits, &chance| bits << 1 | u32::from(chance >= LEAST_KEPT));
            kept.present.push([bits, kept.shares.len() as u32]);
            while bits != 0 {
                kept.shares.push(
                    (chances[bits.trailing_zeros() as usize] * f32::from(StoredChance::MAX) + 0.5)
                        as StoredChance,
                );
                bits &= bits - 1;
            }
        }
        kept.present.shrink_to_fit();
        kept.shares.shrink_to_fit();
        kept
    }

    fn get(&self, number: usize) -> Option<StoredChance> {
        let (&[bits, before], bit) = (self.present.get(number / 32)?, 1 << (number % 32));
        (bits & bit != 0).then(|| self.shares[(before + (bits & (bit - 1)).count_ones()) as usize])
    }
}

/// The best chance from each board of a formation, just after a slide.
pub struct Chances {
    numbering: Numbering,
    layers: Vec<Kept>,
}

impl Chances {
    /// Solves a formation on all threads of the rayon pool.
    pub fn solve(formation: Formation, watch: Watch) -> Result<Self, SolveError> {
        let numbering = Numbering::new(formation).map_err(|_| SolveError::NoMemory)?;
        let lengths = || numbering.layers.iter().map(|layer| layer.length);
        let (all, mut done) = (lengths().map(|length| length as f32).sum::<f32>(), 0.0);
        // One more, for the boards outside the formation.
        let buffer =
            || LargeArray::zeroed(lengths().max().unwrap_or(0) + 1).map_err(|_| SolveError::NoMemory);
        let (mut afters, mut after_two, mut after_four) = (buffer()?, buffer()?, buffer()?);
        let mut layers = Vec::new();
        for layer in (0..numbering.layers.len()).rev() {
            if layer + 2 < numbering.layers.len() {
                value_new_tiles(&numbering, layer, [&after_two, &after_four], &mut afters);
            }
            std::mem::swap(&mut after_two, &mut after_four);
            value_moves(&numbering, layer, &afters, &mut after_two);
            layers.push(Kept::new(&afters[..numbering.layers[layer].length]));
            done += numbering.layers[layer].length as f32;
            watch.report(0.99 * done / all)?;
        }
        layers.reverse();
        Ok(Self { numbering, layers })
    }

    /// The count of boards that were valued.
    pub fn boards(&self) -> u64 {
        self.numbering.layers.iter().map(|layer| layer.length as u64).sum()
    }

    /// The chance after a slide; `None` under one in ten, or outside the formation.
    pub fn after(&self, after: Packed) -> Option<f32> {
        self.share(after.0, self.formation().layer_of(after.0)).map(chance_of)
    }

    pub(super) fn formation(&self) -> Formation {
        self.numbering.formation
    }

    pub(super) fn share(&self, after: u64, layer: usize) -> Option<StoredChance> {
        self.formation().keeps_walls(after).then_some(())?;
        if self.formation().is_won(after) {
            return Some(StoredChance::MAX);
        }
        self.layers.get(layer)?.get(self.numbering.number(&self.numbering.layers[layer], after))
    }
}

/// Values a layer's boards after a slide, from the boards of the next two with the player to move.
fn value_new_tiles(numbering: &Numbering, layer: usize, ahead: [&[f32]; 2], afters: &mut [f32]) {
    let [with_two, with_four] = [1, 2].map(|step| &numbering.layers[layer + step]);
    value_each(
        numbering,
        layer,
        afters,
        #[inline(always)]
        |after| {
            let (mut empty, mut sums) = (Packed(after).empty_bits(), [0.0; 2]);
            if !can_follow_a_slide(empty) {
                return 0.0;
            }
            let count = empty.count_ones();
            while empty != 0 {
                let cell = empty & empty.wrapping_neg();
                empty ^= cell;
                sums[0] += ahead[0][numbering.number(with_two, after | cell)];
                sums[1] += ahead[1][numbering.number(with_four, after | cell << 1)];
            }
            mean(sums, count)
        },
    );
}

/// A slide leaves an empty cell, and all tiles against one side. Three boards in four fail that.
#[inline(always)]
fn can_follow_a_slide(empty: u64) -> bool {
    let full = !empty & 0x1111_1111_1111_1111;
    let gaps =
        [empty << 4 & 0x1110_1110_1110_1110, empty >> 4 & 0x0111_0111_0111_0111, empty << 16, empty >> 16];
    gaps.iter().fold(false, |packed, gaps| packed | (gaps & full == 0)) & (empty != 0)
}

/// Values a layer's boards with the player to move, from its boards after a slide.
fn value_moves(numbering: &Numbering, layer: usize, afters: &[f32], positions: &mut [f32]) {
    let (formation, boards) = (numbering.formation, &numbering.layers[layer]);
    let can_win = layer >= formation.first_winning_layer();
    value_each(
        numbering,
        layer,
        positions,
        #[inline(always)]
        |board| {
            // Chances are never negative, so their bits are in the same order, and compare with no branch.
            let mut best = 0;
            for Packed(after) in Packed(board).slides() {
                if formation.keeps_walls(after) {
                    let number =
                        select_unpredictable(after == board, boards.length, numbering.number(boards, after));
                    let chance = if can_win && formation.is_won(after) { 1.0 } else { afters[number] };
                    best = chance.to_bits().max(best);
                }
            }
            f32::from_bits(best)
        },
    );
}

#[inline(always)]
fn value_each(numbering: &Numbering, layer: usize, values: &mut [f32], value: impl Fn(u64) -> f32 + Sync) {
    let (mut rest, outside) = values.split_at_mut(numbering.layers[layer].length);
    outside[0] = 0.0;
    let mut tasks = Vec::new();
    for (heads, tails) in numbering.blocks(layer) {
        for heads in heads.chunks(HEADS_PER_TASK) {
            let (values, later) = rest.split_at_mut(heads.len() * tails.len());
            tasks.push((heads, tails, values));
            rest = later;
        }
    }
    let cpu = Cpu::detect();
    tasks.into_par_iter().for_each(|(heads, tails, values)| {
        cpu.run(
            #[inline(always)]
            || {
                for (head, values) in heads.iter().zip(values.chunks_mut(tails.len())) {
                    for (tail, slot) in tails.iter().zip(values) {
                        *slot = value(head | tail);
                    }
                }
            },
        );
    });
}
