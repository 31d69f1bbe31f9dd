//! Teaching the snake network: TD(λ) on made-up chains, on boards of every size that it plays.

mod episode;
mod start;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use super::coherence::Coherence;
use super::settings::settings;
use super::{Diverged, Learner, Round, Settings};
use crate::engine::eval::snake::{DESIGN, Design, LEARNER, Network};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::{Fours, Size, seed};

const MOVES_PER_ROUND: u64 = 30_000;

settings! {
    /// How the network learns.
    pub struct SnakeSettings {
        /// The moves of the whole training, resumed runs included.
        moves: u64 = 500_000_000, 1..=u64::MAX;
        /// A fault in the chain this many moves away counts for 1/e of one now.
        horizon: f32 = 120.0, 2.0..=1e6;
        /// What a 128 behind a smaller tile costs at each move, as a share of a lost game.
        disorder: f32 = 0.003, 0.0..=1.0;
        /// The same for the square of the count of small tiles, beyond about two rows of them.
        clutter: f32 = 0.00015, 0.0..=1.0;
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
        let network = Network::new(Design::CURRENT)?;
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
        let (network, present) = Network::read_to_learn(file)?;
        let coherence = Coherence::read(file, network.weights().len(), &present)?;
        Ok(Self { network, coherence, settings, fours: Fours::CLASSIC, moves: file.note("practised")? })
    }

    /// One network serves every board, so its files all name the same one.
    pub fn size() -> Size {
        Size::new(8, 5).unwrap_or(Size::CLASSIC)
    }

    fn header(&self) -> Contents<'_> {
        Contents::new(LEARNER, Self::size()).note(DESIGN, self.network.design().number)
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
        let header = self.header().note("practised", self.moves);
        self.coherence.checkpoint(self.settings.add_to(header))
    }

    fn export(&self) -> Contents<'_> {
        self.coherence.export(self.header(), self.settings.detail)
    }
}
