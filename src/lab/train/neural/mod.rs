//! DQN and SARSA: one network and one loop, with two targets.
//!
//! Many games are played side by side. After each has made one move, a batch of steps is drawn from
//! the replay memory, and the network takes one step toward their targets.

mod checkpoint;
mod replay;
mod settings;
#[cfg(test)]
mod tests;
mod worker;

use rand::RngExt;
use rayon::prelude::*;

use super::adam::Adam;
use super::{Diverged, Learner, Round, Settings};
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::neural::kernels::add_scaled;
use crate::engine::eval::neural::{Network, Shape};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::{Fours, Game, Grid, Seed, Size, seed};
use replay::ReplayBuffer;
pub use settings::NeuralSettings;
use worker::Worker;

/// With less of a batch than this, a thread costs more than it brings.
const LEAST_STEPS_PER_WORKER: usize = 64;
/// A round makes as many updates as take about this many multiplications.
const WORK_PER_ROUND: usize = 400_000_000;
const MOST_UPDATES_PER_ROUND: usize = 50;
/// It builds up to the square of Adam's usual epsilon, 1e-8.
const SQUARE_FLOOR: f32 = 1e-19;
const MOST_REPLAY_BYTES: u64 = 4 << 30;

/// Which next move a learner's target follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The best one, whatever exploration would play.
    Dqn,
    /// The one that the exploring player picks.
    Sarsa,
}

impl Rule {
    /// The name of the learner, and of its bot.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dqn => "dqn",
            Self::Sarsa => "sarsa",
        }
    }
}

/// Why a learner could not be set up.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// A setting is out of range, or does not fit the board or the checkpoint.
    #[error("{0}")]
    Setting(String),
    /// The checkpoint lacks something.
    #[error(transparent)]
    Checkpoint(#[from] StoreError),
}

struct Networks {
    online: Network,
    /// An older copy, which keeps the targets from chasing every update.
    target: Network,
}

/// A neural learner, with its games in progress.
pub struct NeuralLearner {
    rule: Rule,
    settings: NeuralSettings,
    networks: Networks,
    adam: Adam,
    updates: u64,
    moves: u64,
    workers: Vec<Worker>,
    /// The checkpoint's games in progress with their scores, until the first round takes them up.
    saved_games: Vec<(Grid, u64)>,
}

impl NeuralLearner {
    /// A learner for the current rayon pool, which starts afresh or from a checkpoint of this size.
    pub fn new(
        rule: Rule,
        size: Size,
        settings: NeuralSettings,
        checkpoint: Option<WeightFile>,
    ) -> Result<Self, SetupError> {
        settings.check().map_err(SetupError::Setting)?;
        let shape = Shape::new(size, settings.hidden.clone()).map_err(SetupError::Setting)?;
        let most_steps = (MOST_REPLAY_BYTES / ReplayBuffer::step_bytes(size.cells()) as u64) as usize;
        if settings.replay > most_steps {
            return Err(SetupError::Setting(format!("replay must be at most {most_steps} on {size}")));
        }
        let useful = (settings.batch / LEAST_STEPS_PER_WORKER).clamp(1, settings.parallel_games);
        let count = rayon::current_num_threads().min(useful);
        let worker = |index| {
            let share = |total: usize| (total + index) / count;
            Worker::new(&shape, share(settings.batch), share(settings.replay))
        };
        let mut learner = Self {
            rule,
            workers: (0..count).map(worker).collect(),
            settings,
            adam: Adam::new(shape.parameters(), 0.0, SQUARE_FLOOR),
            updates: 0,
            networks: Networks { online: Network::zeros(shape.clone()), target: Network::zeros(shape) },
            moves: 0,
            saved_games: Vec::new(),
        };
        checkpoint.map_or(Ok(()), |file| learner.restore(file))?;
        Ok(learner)
    }

    fn shape(&self) -> &Shape {
        &self.networks.online.shape
    }

    /// Takes the round's randomness; in the first round, the starting weights and games too.
    fn begin(&mut self, seed: u64, fours: Fours) {
        let (mut random, size) = (seed::generator(seed), self.shape().size);
        if self.moves == 0 {
            let online = Network::random(self.shape().clone(), &mut random);
            self.networks = Networks { target: online.clone(), online };
        }
        if self.workers[0].players.is_empty() {
            for seat in (0..self.workers.len()).cycle().take(self.settings.parallel_games) {
                let (grid, score) = self.saved_games.pop().unwrap_or_else(|| (Grid::empty(size), 0));
                let game = Game::from_position_with(grid, Seed::new(random.random()), fours);
                self.workers[seat].seat(game.with_progress(score, 0));
            }
            self.saved_games.clear();
        }
        for worker in &mut self.workers {
            worker.random = seed::generator(random.random());
        }
    }

    /// One move in every game, and one update.
    fn step(&mut self) {
        let ready = self.workers.iter().all(Worker::is_ready);
        self.workers.par_iter_mut().for_each(|worker| {
            worker.play(&self.networks.online, self.settings.epsilon);
            if ready {
                worker.learn(&self.networks, self.rule, &self.settings);
            }
        });
        self.moves = self.moves.saturating_add(self.settings.parallel_games as u64);
        if let (true, [first, others @ ..]) = (ready, &mut self.workers[..]) {
            for other in others {
                add_scaled(&mut first.gradient, 1.0, &other.gradient);
                other.gradient.fill(0.0);
            }
            let Networks { online, target } = &mut self.networks;
            self.updates = self.updates.saturating_add(1);
            let rate = self.settings.rate_after(self.moves) * Adam::bias_correction(self.updates);
            compiled_for!(
                Cpu::detect(),
                #[inline(always)]
                || self.adam.step(&mut online.parameters, &mut first.gradient, -rate),
            );
            if self.updates.is_multiple_of(self.settings.target_sync) {
                target.parameters.copy_from_slice(&online.parameters);
            }
        }
    }

    fn steps_per_round(&self) -> usize {
        let (shape, settings) = (self.shape(), &self.settings);
        let per_pass = shape.parameters() - shape.first().len() + shape.first().len() / shape.symbols;
        let passes = 4 * settings.parallel_games + 8 * settings.batch;
        let work = per_pass.saturating_mul(passes).saturating_add(8 * shape.parameters());
        (WORK_PER_ROUND / work).clamp(1, MOST_UPDATES_PER_ROUND)
    }
}

impl Learner for NeuralLearner {
    fn round(&mut self, seed: u64, fours: Fours, games_left: u64) -> Result<Round, Diverged> {
        self.begin(seed, fours);
        let mut round = Round::default();
        // Entering the pool once spares each step the wait for a sleeping thread.
        rayon::scope(|_| {
            for _ in 0..self.steps_per_round() {
                self.step();
                round.moves += self.settings.parallel_games as u64;
                self.workers.iter_mut().for_each(|worker| round.scores.append(&mut worker.scores));
                if round.scores.len() as u64 >= games_left {
                    break;
                }
            }
        });
        let online = &self.networks.online;
        self.workers[0].check(online)?;
        // A ReLU turns a NaN into 0, so the outputs do not show every fault.
        let numbers = online.parameters.iter().chain(&self.adam.squares);
        numbers.fold(true, |finite, number| finite & number.is_finite()).then_some(round).ok_or(Diverged)
    }

    fn checkpoint(&self) -> Contents<'_> {
        self.contents()
    }

    fn export(&self) -> Contents<'_> {
        self.networks.online.rounded(self.rule.name())
    }
}
