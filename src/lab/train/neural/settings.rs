//! The hyperparameters of the neural learners.

use crate::engine::eval::neural::Hidden;
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::lab::train::settings::{Settings, within};

/// The learning rate halves no more often than this.
const MOST_HALVINGS: f64 = 6.0;

/// How a neural learner learns. A checkpoint keeps these.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NeuralSettings {
    /// The widths of the hidden layers.
    pub hidden: Hidden,
    /// Adam's step size at the start.
    pub learning_rate: f32,
    /// The moves over which the learning rate halves; 0 keeps it constant.
    pub half_life: u64,
    /// What a point is worth for each move that it lies ahead.
    pub discount: f32,
    /// The share of moves that are made at random.
    pub epsilon: f32,
    /// The steps replayed for each update.
    pub batch: usize,
    /// The steps that the replay memory holds.
    pub replay: usize,
    /// The updates between copies to the target network.
    pub target_sync: u64,
    /// The games played side by side. Each makes one move between updates.
    pub parallel_games: usize,
}

impl Default for NeuralSettings {
    fn default() -> Self {
        Self {
            hidden: Hidden::default(),
            learning_rate: 0.002,
            half_life: 10_000_000,
            discount: 0.99,
            epsilon: 0.001,
            batch: 256,
            replay: 50_000,
            target_sync: 20,
            parallel_games: 256,
        }
    }
}

impl Settings for NeuralSettings {
    fn of(file: &WeightFile) -> Result<Self, StoreError> {
        Ok(Self {
            hidden: file.note("hidden")?,
            learning_rate: file.note("learning-rate")?,
            half_life: file.note("half-life")?,
            discount: file.note("discount")?,
            epsilon: file.note("epsilon")?,
            batch: file.note("batch")?,
            replay: file.note("replay")?,
            target_sync: file.note("target-sync")?,
            parallel_games: file.note("parallel-games")?,
        })
    }

    fn add_to<'a>(&self, contents: Contents<'a>) -> Contents<'a> {
        contents
            .note("learning-rate", self.learning_rate)
            .note("half-life", self.half_life)
            .note("discount", self.discount)
            .note("epsilon", self.epsilon)
            .note("batch", self.batch)
            .note("replay", self.replay)
            .note("target-sync", self.target_sync)
            .note("parallel-games", self.parallel_games)
    }

    fn check(&self) -> Result<(), String> {
        within("learning-rate", self.learning_rate, 1e-9..=10.0)?;
        within("discount", self.discount, 0.0..=1.0)?;
        within("epsilon", self.epsilon, 0.0..=1.0)?;
        within("batch", self.batch, 1..=16_384)?;
        within("replay", self.replay, self.batch..=100_000_000)?;
        within("target-sync", self.target_sync, 1..=1_000_000_000)?;
        within("parallel-games", self.parallel_games, 1..=16_384)
    }
}

impl NeuralSettings {
    /// The schedule follows moves, not time, so that it repeats and survives a resume.
    pub(super) fn rate_after(&self, moves: u64) -> f32 {
        let halvings = if self.half_life == 0 { 0.0 } else { moves as f64 / self.half_life as f64 };
        self.learning_rate / halvings.min(MOST_HALVINGS).exp2() as f32
    }
}

#[test]
fn the_rate_halves_down_to_a_sixty_fourth() {
    let mut settings = NeuralSettings { learning_rate: 1.0, half_life: 10, ..NeuralSettings::default() };
    assert_eq!([0, 10, 30, 1000].map(|moves| settings.rate_after(moves)), [1.0, 0.5, 0.125, 0.015625]);
    settings.half_life = 0;
    assert_eq!(settings.rate_after(1000), 1.0);
}
