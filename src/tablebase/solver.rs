//! The backward pass: the best chance from every board of a formation.
//!
//! A slide keeps the tile sum and a new tile adds 2 or 4. So a layer's afterstates are valued from the
//! positions of the next two layers, and its positions from its own afterstates.

use std::time::Duration;

use rayon::prelude::*;

use super::description::FormationError;
use super::formation::Formation;
use super::masked::set_bits;
use super::nodes::{chance_nodes, max_nodes};
use super::numbering::{FIRST, Layer, Numbering, WON};
use super::risk::Risk;
#[cfg(test)]
use crate::board::Packed;
use crate::cpu::Cpu;
use crate::memory::LargeArray;
use crate::solve::{SolveError, Watch};
use crate::text::grouped;

/// The most memory that a solve may need.
const MOST_BYTES: u64 = 16_000_000_000;
/// What one core of a current desktop takes for a board.
const NANOSECONDS_PER_BOARD: u64 = 35;
/// An afterstate with a worse chance is forgotten once its layer is done. It still counts in the chances
/// of those before it.
const LEAST_KEPT: f32 = 1.0 / 256.0;
/// The price of a move in the chain of merges, so that of two certain ways the shorter is played.
const DELAY: f32 = 1.0 / (1 << 21) as f32;
const BOARDS_PER_PART: usize = 1 << 16;

/// A formation that is small enough to solve.
pub struct Solver {
    numbering: Numbering,
    /// The count of boards in each layer.
    counts: Vec<u64>,
}

impl Solver {
    /// Counts the boards, and refuses too many.
    pub fn new(formation: Formation) -> Result<Self, FormationError> {
        let advice = |cause| {
            FormationError(format!(
                "the formation is too large: {cause}; draw more walls or fewer placements, or prune more"
            ))
        };
        let numbering = Numbering::new(formation).map_err(|error| advice(error.0))?;
        let counts = (0..=numbering.formation.last_layer()).map(|layer| numbering.count(layer)).collect();
        let solver = Self { numbering, counts };
        if solver.bytes() > MOST_BYTES {
            let [needed, most] =
                [solver.bytes(), MOST_BYTES].map(|bytes| grouped(bytes.div_ceil(1_000_000_000)));
            return Err(advice(format!(
                "its {} boards need {needed} GB, and the limit is {most}",
                grouped(solver.boards())
            )));
        }
        Ok(solver)
    }

    /// The count of boards to value.
    pub fn boards(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// About the most memory that the work takes: three layers of chances, and a [`Part`] for all boards,
    /// of which under half are afterstates.
    pub fn bytes(&self) -> u64 {
        3 * 4 * self.longest_layer()
            + self.boards() * 5 / 4
            + 1024 * self.numbering.patterns.len().min(1 << 19) as u64
    }

    /// About the time that one core takes.
    pub fn time(&self) -> Duration {
        Duration::from_nanos(self.boards() * NANOSECONDS_PER_BOARD)
    }

    fn longest_layer(&self) -> u64 {
        self.counts.iter().max().unwrap_or(&0) + FIRST as u64
    }

    /// Solves the formation on all threads of the rayon pool.
    pub fn solve(self, watch: Watch) -> Result<Solution, SolveError> {
        let (numbering, last) = (&self.numbering, self.counts.len() - 1);
        let buffer =
            || LargeArray::<f32>::zeroed(self.longest_layer() as usize).map_err(|_| SolveError::NoMemory);
        let mut afterstates = buffer()?;
        afterstates[WON] = 1.0;
        let mut ahead = [(numbering.layer(last + 1), buffer()?), (numbering.layer(last + 2), buffer()?)];
        let (mut layers, mut done) = (Vec::new(), 0);
        for number in (0..=last).rev() {
            let layer = numbering.layer(number);
            let discount = if number >= numbering.formation.goal_layer() { 1.0 - DELAY } else { 1.0 };
            let positions = ahead.each_ref().map(|(layer, positions)| (layer, &positions[..]));
            chance_nodes(numbering, &layer, positions, discount, &mut afterstates);
            ahead.swap(0, 1);
            max_nodes(numbering, &layer, &afterstates, &mut ahead[0].1);
            layers.push(afterstates[..layer.length].par_chunks(BOARDS_PER_PART).map(Part::new).collect());
            ahead[0].0 = layer;
            done += self.counts[number];
            watch.report(0.95 * done as f32 / self.boards() as f32)?;
        }
        layers.reverse();
        Ok(Solution { numbering: self.numbering, layers })
    }
}

/// Of some boards with consecutive numbers, the afterstates that are worth keeping.
struct Part {
    /// A bit for each of 32 boards, and the count of those kept before them.
    present: Vec<[u32; 2]>,
    risks: Vec<Risk>,
}

impl Part {
    fn new(chances: &[f32]) -> Self {
        let (mut present, mut kept) =
            (Vec::with_capacity(chances.len().div_ceil(32)), Vec::with_capacity(chances.len()));
        Cpu::detect().run(
            #[inline(always)]
            || {
                for chances in chances.chunks(32) {
                    let bit = |(at, &chance): (usize, &f32)| u32::from(chance >= LEAST_KEPT) << at;
                    let bits = chances.iter().enumerate().map(bit).fold(0, |bits, bit| bits | bit);
                    present.push([bits, kept.len() as u32]);
                    kept.extend(set_bits(bits.into()).map(|at| chances[at as usize]));
                }
                Self { risks: kept.iter().map(|&chance| Risk::of(chance)).collect(), present }
            },
        )
    }

    fn get(&self, number: usize) -> Option<Risk> {
        let ([bits, before], bit) = (self.present[number / 32], 1 << (number % 32));
        (bits & bit != 0).then(|| self.risks[(before + (bits & (bit - 1)).count_ones()) as usize])
    }
}

/// The best chance from each afterstate of a formation.
pub struct Solution {
    pub(super) numbering: Numbering,
    layers: Vec<Vec<Part>>,
}

impl Solution {
    /// The chance from each of some real afterstates; `None` under 1 in 256, outside the formation, or
    /// when the aim is met.
    #[cfg(test)]
    pub fn chances(&self, afterstates: &[Packed]) -> Vec<Option<f32>> {
        let formation = &self.numbering.formation;
        let layers: Vec<_> = (0..self.layers.len()).map(|number| self.numbering.layer(number)).collect();
        let chance = |&after: &Packed| {
            let after = formation.mask(after)?.board;
            let number = formation.layer_of(after);
            self.find(number, layers.get(number)?, after).map(|(_, risk)| risk.chance())
        };
        afterstates.iter().map(chance).collect()
    }

    /// No afterstate of the layer has a better chance, but for the won ones.
    pub(super) fn best_chance(&self, layer: usize) -> f32 {
        let least = self.layers[layer].iter().filter_map(|part| part.risks.iter().copied().min());
        // The first part starts with the stand-in for all won boards.
        let first = self.layers[layer][0].risks[1..].iter().copied().min();
        least.skip(1).chain(first).min().map_or(0.0, Risk::chance)
    }

    /// A masked afterstate as the formation is turned, and its risk.
    pub(super) fn find(&self, layer_number: usize, layer: &Layer, after: u64) -> Option<(u64, Risk)> {
        match self.numbering.find(Cpu::detect(), layer, after) {
            (after, WON) => Some((after, Risk::NONE)),
            (after, number) => {
                let part = &self.layers.get(layer_number)?[number / BOARDS_PER_PART];
                Some((after, part.get(number % BOARDS_PER_PART)?))
            }
        }
    }
}
