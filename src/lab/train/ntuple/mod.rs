//! Teaching an n-tuple network: TD(λ) on the boards after a slide, on all threads without locks.

mod learning;
mod pools;
mod prune;
#[cfg(test)]
mod tests;
mod worker;

use rayon::prelude::*;

use super::settings::settings;
use super::{Diverged, Learner, Round, Settings};
use crate::cpu::Cpu;
use crate::engine::eval::ntuple::{Network, Tuples};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::{Fours, Size, seed};
use learning::Learning;
pub use prune::prune;
use worker::Worker;

settings! {
    /// How the network learns.
    pub struct TdSettings {
        /// The share of an error that fresh weights make up between them.
        rate: f32 = 1.0, 1e-6..=1e3;
        /// How much of a target comes from later moves rather than from the next estimate.
        lambda: f32 = 0.5, 0.0..=1.0;
        /// A death this many moves away counts for 1/e of one now.
        horizon: f32 = 500.0, 2.0..=1e6;
        /// Shortens the steps in positions that are nearly sure to live or die.
        damping: f32 = 0.02, 1e-4..=1.0;
        /// Moves of practice in hard phases, for each move of a whole game.
        practice: f32 = 7.0, 0.0..=1e3;
        /// How finely an export rounds the weights. Each doubling adds about half to its size.
        detail: f32 = 1.0, 1e-3..=1e3;
    }
}

/// A network that is learning.
pub struct Trainer {
    learning: Learning,
    settings: TdSettings,
    workers: Vec<Worker>,
}

impl Trainer {
    /// Starts from nothing, or says why it cannot.
    pub fn new(size: Size, tuples: Tuples, settings: TdSettings) -> Result<Self, String> {
        Ok(Self::with(Learning::new(Network::new(size, tuples, Cpu::detect())?)?, settings))
    }

    /// Goes on from a checkpoint.
    pub fn resume(file: &mut WeightFile, settings: TdSettings) -> Result<Self, StoreError> {
        Ok(Self::with(Learning::read(file)?, settings))
    }

    fn with(learning: Learning, settings: TdSettings) -> Self {
        let workers =
            (0..rayon::current_num_threads()).map(|_| Worker::new(learning.network.size())).collect();
        Self { learning, settings, workers }
    }

    /// The cells that the network looks at.
    pub fn tuples(&self) -> &Tuples {
        self.learning.network.tuples()
    }
}

impl Learner for Trainer {
    fn round(&mut self, seed: u64, fours: Fours, games_left: u64) -> Result<Round, Diverged> {
        let Self { learning, settings, workers } = self;
        let work = |(index, worker): (usize, &mut Worker)| {
            worker.round(learning, settings, fours, seed::draw(seed, index as u64), games_left)
        };
        let rounds: Vec<Round> = workers.par_iter_mut().enumerate().map(work).collect::<Result<_, _>>()?;
        let moves = rounds.iter().map(|round| round.moves).sum();
        Ok(Round { moves, scores: rounds.into_iter().flat_map(|round| round.scores).collect() })
    }

    fn checkpoint(&self) -> Contents<'_> {
        self.learning.coherence.checkpoint(self.settings.add_to(self.learning.network.header()))
    }

    fn export(&self) -> Contents<'_> {
        self.learning.coherence.export(self.learning.network.header(), self.settings.detail)
    }
}
