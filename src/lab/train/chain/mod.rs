//! Teaching a chain network by temporal differences, from short episodes.

mod episode;
mod replies;
mod starts;
#[cfg(test)]
mod tests;

use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use self::episode::{Lesson, Sample, practise};
use self::starts::Starts;
use super::descent::{Descent, Rates, scatter, untrained};
use super::settings::settings;
use super::{Diverged, Learner, Round, Settings};
use crate::cpu::Cpu;
use crate::engine::eval::chain::{FEATURES, HIDDEN, LANES, LEARNER, Network, family, has_walls};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::seed::{draw, generator};
use crate::simd::with_vectors;
use crate::{Fours, Size};

/// A round's episodes are played in this many parts, however many threads there are, so that any number repeats.
const PARTS: u64 = 8;
/// The rates at the start of a run.
const ROW_RATE: f32 = 0.5;
const HEAD_RATE: f32 = 0.0002;
/// The rows that these first moves meet start with random weights. A later one would only add noise.
const SCATTERED_MOVES: u64 = 200_000;
/// With a far horizon from the start, every board looks lost, and nothing can be learned.
const FIRST_HORIZON: f32 = 20.0;
/// Until the network keeps order, faults are all it would see.
const FIRST_DISORDER: f32 = 0.002;
/// Risks that are far smaller than this need not be told apart.
const LEAST_RISK: f32 = 1e-5;

settings! {
    /// What the user may choose.
    pub struct ChainSettings {
        /// The moves of the whole training, over which the horizon grows and the steps shrink.
        moves: u64 = 150_000_000, 1..=u64::MAX;
        /// A fault this many moves away counts for 1/e of one now.
        horizon: f32 = 220.0, 2.0..=1e6;
        /// What a 256 behind a small tile costs at each move, as a share of a lost game.
        disorder: f32 = 0.0001, 0.0..=1.0;
        /// The share of made-up chains that are about to merge into the first row.
        cascades: f32 = 0.5, 0.0..=1.0;
        /// How finely an export rounds the weights.
        detail: f32 = 1.0, 1e-3..=1e3;
    }
}

/// The network, and all that teaches it.
pub struct ChainTrainer {
    network: Network,
    descent: Descent<LANES, HIDDEN>,
    starts: Starts,
    settings: ChainSettings,
    /// The board that its files name.
    size: Size,
    moves: u64,
}

impl ChainTrainer {
    /// The name in its files.
    pub const LEARNER: &str = LEARNER;

    /// Starts from nothing, for all boards as wide as this one; or says why it cannot.
    pub fn new(size: Size, settings: ChainSettings) -> Result<Self, String> {
        let (family, nnue) = (family(size)?, untrained((FEATURES, 1), &mut generator(0)));
        let network = nnue.map(|nnue| Network { nnue, family, cpu: Cpu::detect() });
        network.and_then(|network| Self::with(network, size, settings)).map_err(|error| error.to_string())
    }

    /// Goes on from a checkpoint.
    pub fn resume(file: &mut WeightFile, settings: ChainSettings) -> Result<Self, StoreError> {
        let trainer = Self::with(Network::read(file, true)?, file.size()?, settings);
        let mut trainer = trainer.map_err(|error| file.error(error))?;
        trainer.descent.resume(file, &trainer.network.nnue, |same| same)?;
        Ok(Self { moves: file.note("practised")?, ..trainer })
    }

    fn with(network: Network, size: Size, settings: ChainSettings) -> std::io::Result<Self> {
        let (descent, starts) =
            (Descent::new(&network.nnue)?, Starts::new(network.family, settings.cascades.into()));
        Ok(Self { network, descent, starts, settings, size, moves: 0 })
    }

    /// Takes a step for each sample. Returns whether the weights still mean something.
    fn learn(&mut self, samples: &[Sample], rates: Rates, random: &mut impl Rng) -> bool {
        let Self { network: Network { nnue, family, cpu }, descent, .. } = self;
        let (mut slots, mut ends) = (Vec::new(), vec![0]);
        for sample in samples {
            sample.window.features(|feature| {
                if self.moves < SCATTERED_MOVES && nnue.slots[feature as usize] == 0 {
                    scatter(nnue, feature, random);
                }
                slots.push(nnue.slot(feature));
            });
            ends.push(slots.len());
        }
        descent.adopt_new_rows(nnue);
        let has_walls = has_walls(*family);
        with_vectors!(*cpu, |_simd| {
            for (sample, ends) in samples.iter().zip(ends.windows(2)) {
                // With a chain, every risk is small and recurs, so each counts by its relative error. Without one, the
                // large risks decide the game.
                let scale = |risk: f32| if has_walls { risk + LEAST_RISK } else { risk.sqrt() };
                let error = |risk: f32| ((sample.target - risk) / scale(risk)).clamp(-3.0, 10.0);
                descent.step(&slots[ends[0]..ends[1]], 0, error, rates);
            }
            descent.publish(nnue)
        })
    }

    fn contents(&self, step: &dyn Fn(usize) -> u16) -> Contents<'_> {
        self.network.nnue.add_to(Contents::new(LEARNER, self.size), |same| same, step)
    }
}

/// Goes from one number to another as `share` goes from 0 to 1, by nearly even factors. It needs no power, which would
/// differ between platforms.
fn between(from: f32, to: f32, share: f32) -> f32 {
    let [from, to] = [from, to].map(|number| f64::from(number.max(1e-12).to_bits()));
    f32::from_bits((from + (to - from) * f64::from(share.min(1.0))) as u32)
}

impl Learner for ChainTrainer {
    fn round(&mut self, seed: u64, fours: Fours, _: u64) -> Result<Round, Diverged> {
        let ChainSettings { moves, horizon, disorder, .. } = self.settings;
        let progress = (self.moves as f64 / moves as f64).min(1.0) as f32;
        // Without a chain there is no disorder to learn from, and so the horizon must grow more slowly.
        let growth = if has_walls(self.network.family) { 0.05 } else { 0.6 };
        let lesson = Lesson {
            network: &self.network,
            starts: &self.starts,
            fours,
            discount: 1.0 - 1.0 / between(FIRST_HORIZON.min(horizon), horizon, progress / growth),
            disorder: between(FIRST_DISORDER.max(disorder), disorder, progress / 0.5),
        };
        let parts: Vec<_> = (0..PARTS)
            .into_par_iter()
            .map(|part| practise(&lesson, &mut generator(draw(seed, part))))
            .collect();
        let (mut random, mut samples) = (generator(draw(seed, PARTS)), Vec::new());
        for (part, reached) in parts {
            samples.extend(part);
            reached.into_iter().for_each(|board| self.starts.add(board, &mut random));
        }
        samples.shuffle(&mut random);
        let pace = 1.0 - 0.99 * progress;
        // A longer memory means shorter steps for the common rows, whose noise is what limits a long run.
        let fading = 1.0 - (4000.0 / moves as f32).min(1e-4);
        if !self.learn(
            &samples,
            Rates { rows: ROW_RATE * pace, heads: HEAD_RATE * pace, fading },
            &mut random,
        ) {
            return Err(Diverged);
        }
        self.moves += samples.len() as u64;
        Ok(Round { moves: samples.len() as u64, scores: Vec::new() })
    }

    fn moves_left(&self) -> Option<u64> {
        Some(self.settings.moves.saturating_sub(self.moves))
    }

    fn checkpoint(&self) -> Contents<'_> {
        let contents = self.settings.add_to(self.contents(&|_| 1)).note("practised", self.moves);
        self.descent.add_to(contents, &self.network.nnue, |same| same)
    }

    fn export(&self) -> Contents<'_> {
        self.contents(&|slot| self.descent.rounding(slot, self.moves, self.settings.detail))
    }
}
