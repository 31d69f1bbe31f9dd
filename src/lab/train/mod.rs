//! The learners, and the one loop that trains them.

mod adam;
mod backward;
pub mod chain;
mod coherence;
mod descent;
mod greedy;
pub mod hazard;
mod history;
pub mod neural;
pub mod ntuple;
pub mod phases;
mod run;
mod settings;
pub mod snake;
#[cfg(test)]
mod tests;

pub use history::History;
pub use run::{Plan, TrainError, train};
pub use settings::Settings;

use crate::Fours;
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, Packing};

/// Something that improves its weights by playing.
pub trait Learner {
    /// Learns for a short while, on all threads of the rayon pool.
    ///
    /// Limits, Ctrl-C and checkpoints wait for the end of a round, so it should take about a
    /// twentieth of a second. Its work must not depend on the clock: one thread then repeats exactly.
    /// `seed` is new in every round, also after a resume. Games beyond `games_left` are not counted.
    fn round(&mut self, seed: u64, fours: Fours, games_left: u64) -> Result<Round, Diverged>;

    /// The moves that are left, if its schedule has an end. Training stops there.
    fn moves_left(&self) -> Option<u64> {
        None
    }

    /// All that is needed to play, and to go on learning.
    fn checkpoint(&self) -> Contents<'_>;

    /// Only what is needed to play, in its smallest form.
    fn export(&self) -> Contents<'_>;
}

impl dyn Learner + '_ {
    /// Writes the [export](Learner::export), compressed.
    pub fn export_to(&self, path: &std::path::Path) -> Result<(), StoreError> {
        self.export().save(path, Packing::Zstd)
    }
}

/// What one round did.
#[derive(Clone, Debug, Default)]
pub struct Round {
    /// The moves made, in whole games or not.
    pub moves: u64,
    /// The score of each whole game that ended.
    pub scores: Vec<u64>,
}

/// The weights have left the range in which they mean anything, and must not be saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Diverged;
