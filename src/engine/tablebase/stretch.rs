//! The solved boards of one stretch of a 4x4 game, as they are stored.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::classic::Classic;
use super::codes::Codes;
use super::masked::tiles_from;
use super::task::{Goal, Task};
use super::trie::Packing;
use crate::board::Packed;
use crate::engine::eval::hazard::{LARGE, Network};
use crate::engine::solve::likely::{Estimate, Fringe, Kept, Problem, Settings, Value};

/// The layers that share one fit of the network to the values.
const BAND: usize = 8;
/// The boards of a band that are fitted, on average.
const SAMPLES: usize = 150;

/// How finely a stretch is stored, and how far it is believed.
#[derive(Clone, Copy, Debug)]
pub struct Precision {
    /// The width of the solve's last pass.
    pub width: usize,
    /// The solve's temperature, which says how fine the differences are that matter.
    pub temperature: f32,
    /// A code `c` stands for the layer's top, less `c`^2 times this share of it. So the best boards are told apart best.
    pub grain: f32,
    /// A board that is not stored has the network's guess, less this share of it. So play keeps to the stored boards.
    pub doubt: f32,
}

impl Precision {
    /// What suits a solve with these settings. With less doubt, the network's errors overrule good moves.
    pub fn of(Settings { temperature, .. }: Settings, width: usize) -> Self {
        Self { width, temperature, grain: temperature / 784.0, doubt: 16.0 * temperature }
    }
}

/// A task's boards from one tile sum to another, each with its value.
#[derive(Debug)]
pub struct Stretch {
    pub task: Task,
    pub(super) first_sum: u32,
    pub precision: Precision,
    /// The highest value in each layer.
    pub(super) tops: Vec<f32>,
    pub(super) packing: Packing,
    /// The value that is shown as certain.
    pub(super) ceiling: f32,
    /// Made when play first comes to this stretch, so that a game starts at once.
    index: OnceLock<Option<Index>>,
}

/// A stretch's boards, unpacked for play.
#[derive(Debug)]
pub(super) struct Index {
    pub codes: Codes,
    /// Each [`placement`] of its boards, and how many have it.
    pub placements: BTreeMap<Packed, u32>,
    /// For each band, what the network's guesses are worth. They are not stored, so that a file suits any later network.
    fits: Vec<Fringe>,
}

impl Index {
    /// What the network's guesses are worth in a layer.
    pub fn fit(&self, layer: usize) -> &Fringe {
        &self.fits[layer / BAND]
    }
}

impl Stretch {
    /// From boards in the order of their tile sums.
    pub fn new(task: Task, kept: &[Kept], precision: Precision) -> Self {
        let first_sum = kept.first().map_or(task.last_sum, |kept| kept.board.tile_sum());
        let layer = |kept: &Kept| (kept.board.tile_sum() - first_sum) as usize / 2;
        let mut tops = vec![f32::MIN_POSITIVE; kept.last().map_or(0, layer) + 1];
        kept.iter().for_each(|kept| tops[layer(kept)] = tops[layer(kept)].max(kept.value.min(1.0)));
        let code = |kept: &Kept| {
            let shortfall = (1.0 - kept.value / tops[layer(kept)]).max(0.0);
            (shortfall / precision.grain).sqrt().round() as u16
        };
        let packing = Packing::new(kept.iter().map(|kept| (kept.board, code(kept))).collect());
        Self::stored(task, first_sum, precision, tops, packing)
    }

    /// From what a file holds.
    pub(super) fn stored(
        task: Task,
        first_sum: u32,
        precision: Precision,
        tops: Vec<f32>,
        packing: Packing,
    ) -> Self {
        // A phase's values count the start of the next one too, but a user asks about this one.
        let is_phase = matches!(task.goal, Goal::Phase(_) | Goal::Ordered(_));
        let ceiling = tops.iter().copied().fold(if is_phase { 0.0 } else { 1.0 }, f32::max);
        Self { task, first_sum, precision, tops, packing, ceiling, index: OnceLock::new() }
    }

    /// The count of its boards.
    pub fn boards(&self) -> usize {
        self.packing.boards()
    }

    /// `None` if the stored boards are damaged. `network` must be the same at each call.
    #[inline]
    pub(super) fn index(&self, network: &Network) -> Option<&Index> {
        let index = self.index.get().unwrap_or_else(|| {
            // Not under the lock: a process that forked meanwhile would wait for it for ever.
            let index = self.unpacked(network);
            self.index.get_or_init(|| index)
        });
        index.as_ref()
    }

    #[cold]
    fn unpacked(&self, network: &Network) -> Option<Index> {
        let (codes, samples) = self.packing.unpack(self.boards() * BAND / (SAMPLES * self.tops.len()) + 1)?;
        let mut placements = BTreeMap::new();
        for (pattern, count) in codes.patterns() {
            *placements.entry(placement(pattern)).or_default() += count;
        }
        Some(Index { fits: self.fits(&samples, network), codes, placements })
    }

    fn fits(&self, boards: &[(Packed, u16)], network: &Network) -> Vec<Fringe> {
        let mut samples = vec![(Vec::new(), Vec::new()); self.tops.len()];
        for &(board, code) in boards {
            if let Some(layer) = self.layer(board.tile_sum()) {
                let value = self.decoded(layer, code);
                samples[layer].0.push(board);
                samples[layer].1.push(Value { hopeful: value, safe: value });
            }
        }
        let (game, mut fit, mut fits) = (Classic::new(&self.task, network), Fringe::new(0.0), Vec::new());
        for (band, layers) in samples.chunks(BAND).enumerate().rev() {
            let (mut estimates, mut values) = (Vec::new(), Vec::new());
            for (layer, (boards, own)) in (band * BAND..).zip(layers) {
                estimates.resize(values.len() + boards.len(), Estimate::default());
                game.estimate(boards, self.first_sum + 2 * layer as u32, &mut estimates[values.len()..]);
                values.extend(own);
            }
            fit = fit.fitted(&estimates, &values);
            fits.push(fit);
        }
        fits.reverse();
        fits
    }

    /// The number of the layer with this tile sum, if the stretch has it.
    #[inline]
    pub(super) fn layer(&self, sum: u32) -> Option<usize> {
        Some(sum.checked_sub(self.first_sum)? as usize / 2).filter(|&layer| layer < self.tops.len())
    }

    /// The value that a code stands for.
    #[inline]
    pub(super) fn decoded(&self, layer: usize, code: u16) -> f32 {
        self.tops[layer] * (1.0 - f32::from(code).powi(2) * self.precision.grain).max(0.0)
    }
}

/// A board's tiles of 512 and up alone, the same for all its images.
pub fn placement(board: Packed) -> Packed {
    Packed(tiles_from(board.0, LARGE)).canonical()
}
