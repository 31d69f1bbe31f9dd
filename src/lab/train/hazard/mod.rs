//! Learning the hazard network by temporal differences, one stage at a time.

mod episode;
mod lesson;
mod starts;
mod study;
#[cfg(test)]
mod tests;

use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use self::episode::{Player, Sample};
use self::lesson::{Descent, learn, untrained};
use self::starts::{Start, Starts};
pub use self::study::Study;
use super::settings::settings;
use super::{Diverged, Learner, Round, Settings};
use crate::Fours;
use crate::board::{Direction, Packed};
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::Evaluator;
use crate::engine::eval::hazard::{LAST_STAGE, Network, Outlook, STAGES, place, stage};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::seed::{draw, generator};

/// A round's episodes are played in this many parts, however many threads there are, so that any number repeats.
const PARTS: u64 = 8;
/// The least moves in a part.
const PART_MOVES: usize = 2000;
/// The moves that the whole game, which only shows progress, makes in a round.
const SHOWN_MOVES: usize = 400;
/// The chance of a random move, which shows the network the boards that it would avoid.
const EXPLORATION: f32 = 0.001;
/// The moves over which the steps grow, when training starts from given weights.
const WARM_UP: f32 = 10e6;

settings! {
    /// What the user may choose.
    pub struct HazardSettings {
        /// The moves over which the horizon grows and the steps shrink.
        moves: u64 = 450_000_000, 1..=u64::MAX;
        /// The share of the full learning rates that the schedule starts from.
        rate: f32 = 1.0, 1e-6..=1e3;
        /// Multiplies the practice of stages with five large tiles or more.
        focus: f32 = 1.0, 0.0..=1e3;
        /// The share of episodes that start from a style that people play.
        styles: f32 = 0.12, 0.0..=1.0;
        /// How finely an export rounds the weights.
        detail: f32 = 1.0, 1e-3..=1e3;
    }
}

/// The network, and all that teaches it.
pub struct HazardTrainer {
    network: Network,
    descent: Descent,
    starts: Starts,
    settings: HazardSettings,
    /// Whether the training started from nothing.
    is_new: bool,
    moves: u64,
    rounds: usize,
    /// The afterstate and the score of the whole game.
    game: (Packed, u64),
}

impl HazardTrainer {
    /// The name in its files.
    pub const LEARNER: &str = crate::engine::eval::hazard::LEARNER;

    /// Starts from nothing.
    pub fn new(settings: HazardSettings) -> std::io::Result<Self> {
        Self::with(untrained(&mut generator(0), Cpu::detect())?, settings)
    }

    /// Starts from a network that can play already.
    pub fn from_weights(file: &mut WeightFile, settings: HazardSettings) -> Result<Self, StoreError> {
        let network = Network::read(file, Cpu::detect())?;
        let trainer = Self::with(network, settings).map_err(|error| file.error(error))?;
        Ok(Self { is_new: false, ..trainer })
    }

    /// Goes on from a checkpoint.
    pub fn resume(file: &mut WeightFile, settings: HazardSettings) -> Result<Self, StoreError> {
        let mut trainer = Self::from_weights(file, settings)?;
        trainer.descent.resume(file, &trainer.network.nnue, place)?;
        (trainer.moves, trainer.is_new) = (file.note("practised")?, file.note("from_nothing")?);
        Ok(trainer)
    }

    fn with(network: Network, settings: HazardSettings) -> std::io::Result<Self> {
        let (descent, starts) = (Descent::new(&network.nnue)?, Starts::new(settings.focus, settings.styles));
        Ok(Self {
            network,
            descent,
            starts,
            settings,
            is_new: true,
            moves: 0,
            rounds: 0,
            game: (Packed(1), 0),
        })
    }

    /// Plays one part of a round. Returns its samples, and the starts that it found for later rounds.
    fn practise(&self, progress: f32, fours: Fours, seed: u64) -> (Vec<Sample>, Vec<Start>) {
        // With a far horizon from the start, every board looks lost, and nothing can be learned.
        // It grows from 40 moves to 1,500 in the first 15% of the run.
        let growth = 1.0 + 2.35 * if self.is_new { (progress / 0.15).min(1.0) } else { 1.0 };
        let (horizon, drills) = (40.0 * growth * growth * growth, 0.7 - 0.55 * progress);
        let (mut random, mut player) = (generator(seed), Player::new(fours));
        let (mut samples, mut exits) = (Vec::new(), Vec::new());
        while samples.len() < PART_MOVES {
            let (Start { after, is_odd, .. }, most_moves) = self.starts.draw(drills, &mut random);
            let outlook = Outlook { network: &self.network, stage: stage(after), is_late: false };
            let ending = compiled_for!(
                Cpu::detect(),
                #[inline(always)]
                || {
                    player.episode(
                        outlook,
                        (after, most_moves),
                        (horizon, EXPLORATION),
                        &mut random,
                        &mut samples,
                    )
                },
            );
            let exit = ending.exit.filter(|_| outlook.stage < LAST_STAGE);
            let is_odd = is_odd || ending.has_explored;
            exits.extend(exit.map(|after| Start { after, is_odd, is_late: false }));
            exits.extend(ending.late.map(|after| Start { after, is_odd, is_late: true }));
        }
        (samples, exits)
    }

    /// Moves the whole game on, with no search. Returns its score if it ends.
    fn show(&mut self, fours: Fours, random: &mut impl Rng) -> Option<u64> {
        for _ in 0..SHOWN_MOVES {
            let (after, score) = self.game;
            let board = after.with_new_tile(random.next_u64(), fours);
            let (afters, mut evals) = (board.slides(), [0.0; 4]);
            Outlook { network: &self.network, stage: stage(board), is_late: false }
                .evaluate_batch(&afters, &mut evals);
            let legal = (0..4).filter(|&way| afters[way] != board);
            let Some(way) = legal.max_by(|&a, &b| evals[a].total_cmp(&evals[b])) else {
                self.game = (Packed(1), 0);
                return Some(score);
            };
            self.game = (afters[way], score + u64::from(board.gain(Direction::ALL[way])));
        }
        None
    }
}

impl Learner for HazardTrainer {
    fn round(&mut self, seed: u64, fours: Fours, games_left: u64) -> Result<Round, Diverged> {
        let progress = (self.moves as f64 / self.settings.moves as f64).min(1.0) as f32;
        let parts: Vec<_> =
            (0..PARTS).into_par_iter().map(|part| self.practise(progress, fours, draw(seed, part))).collect();
        let (mut random, mut samples) = (generator(draw(seed, PARTS)), Vec::new());
        for (part, exits) in parts {
            samples.extend(part);
            exits.into_iter().for_each(|exit| self.starts.add(exit, &mut random));
        }
        samples.shuffle(&mut random);
        let Self { descent, network, settings, .. } = self;
        // A longer memory means shorter steps for the common rows, whose noise is what limits a long run.
        let fading = 1.0 - (45_000.0 / settings.moves as f32).min(1e-4);
        // Steps are divided by the gradients so far, of which weights that came from a file have none yet.
        let warmth = if self.is_new { 1.0 } else { (self.moves as f32 / WARM_UP).min(1.0) };
        let pace = settings.rate * (1.0 - 0.98 * progress) * warmth;
        if !learn(descent, network, &samples, pace, fading) {
            return Err(Diverged);
        }
        for _ in 0..4 {
            self.rounds += 1;
            self.starts.update_baseline(&mut self.network, self.rounds % STAGES);
        }
        self.moves += samples.len() as u64;
        let scores = self.show(fours, &mut random).filter(|_| games_left > 0).into_iter().collect();
        Ok(Round { moves: samples.len() as u64, scores })
    }

    fn moves_left(&self) -> Option<u64> {
        Some(self.settings.moves.saturating_sub(self.moves))
    }

    fn checkpoint(&self) -> Contents<'_> {
        let contents = self.settings.add_to(self.network.contents(|_| 1));
        let contents = contents.note("practised", self.moves).note("from_nothing", self.is_new);
        self.descent.add_to(contents, &self.network.nnue, place)
    }

    fn export(&self) -> Contents<'_> {
        self.network.contents(|slot| self.descent.rounding(slot, self.moves, self.settings.detail))
    }
}
