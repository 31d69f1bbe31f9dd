//! Teaching the snake network: TD(λ) on made-up chains, on boards of every size that it plays.

mod episode;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::coherence::Coherence;
use super::settings::settings;
use super::{Diverged, Learner, Round, Settings};
use crate::engine::eval::snake::{LEARNER, Network};
use crate::engine::eval::sparse;
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::{Fours, Size, seed};

const MOVES_PER_ROUND: u64 = 30_000;

settings! {
    /// How the network learns.
    pub struct SnakeSettings {
        /// The moves of the whole training, resumed runs included.
        moves: u64 = 500_000_000, 1..=u64::MAX;
        /// A break in the chain this many moves away counts for 1/e of one now.
        horizon: f32 = 120.0, 2.0..=1e6;
        /// What a 256 behind a smaller tile costs at each move, as a share of a break.
        disorder: f32 = 0.005, 0.0..=1.0;
        /// How finely an export rounds the weights.
        detail: f32 = 1.0, 1e-3..=1e3;
    }
}

/// A snake network that is learning.
pub struct SnakeTrainer {
    network: Network,
    coherence: Coherence,
    settings: SnakeSettings,
    /// That of the present round.
    fours: Fours,
    moves: u64,
}

impl SnakeTrainer {
    /// The name in its files.
    pub const LEARNER: &str = LEARNER;

    /// Starts from nothing, or says why it cannot.
    pub fn new(settings: SnakeSettings) -> Result<Self, String> {
        let network = Network::new()?;
        Ok(Self {
            coherence: Coherence::new(network.weights().len())?,
            network,
            settings,
            fours: Fours::CLASSIC,
            moves: 0,
        })
    }

    /// Goes on from a checkpoint.
    pub fn resume(file: &mut WeightFile, settings: SnakeSettings) -> Result<Self, StoreError> {
        let network = Network::new().map_err(|cause| file.error(cause))?;
        let present = sparse::read(file, network.weights())?;
        let coherence = Coherence::read(file, network.weights().len(), &present)?;
        Ok(Self { network, coherence, settings, fours: Fours::CLASSIC, moves: file.note("practised")? })
    }

    /// One network serves every board, so its files name the largest.
    pub fn size() -> Size {
        Size::new(8, 5).unwrap_or(Size::CLASSIC)
    }
}

impl Learner for SnakeTrainer {
    fn round(&mut self, seed: u64, fours: Fours, _: u64) -> Result<Round, Diverged> {
        self.fours = fours;
        let work = |thread: usize| {
            let (mut random, mut moves) = (seed::generator(seed::draw(seed, thread as u64)), 0);
            while moves < MOVES_PER_ROUND {
                moves += self.practise(&mut random)?;
            }
            Ok(moves)
        };
        let moves = (0..rayon::current_num_threads()).into_par_iter().map(work).sum::<Result<u64, _>>()?;
        self.moves += moves;
        Ok(Round { moves, scores: Vec::new() })
    }

    fn moves_left(&self) -> Option<u64> {
        Some(self.settings.moves.saturating_sub(self.moves))
    }

    fn checkpoint(&self) -> Contents<'_> {
        let header = Contents::new(LEARNER, Self::size()).note("practised", self.moves);
        self.coherence.checkpoint(self.settings.add_to(header))
    }

    fn export(&self) -> Contents<'_> {
        self.coherence.export(Contents::new(LEARNER, Self::size()), self.settings.detail)
    }
}
