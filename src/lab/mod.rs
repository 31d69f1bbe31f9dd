//! Long work with bots: comparing, training and tuning them. A [`job`] is one such command, for any front end.

pub mod arena;
#[cfg(feature = "cli")]
mod export;
pub mod job;
pub(crate) mod train;
mod tune;

// What the commands build their runs and learners from.
pub use arena::bench::Bench;
pub use arena::file::merge;
pub use arena::findings::Findings;
pub use arena::lineup::lineup;
pub use arena::run::Run;
pub use arena::schedule::{Shard, moves_to_make};
pub use arena::starts::{Goal, Starts};
pub use arena::table::figure;
pub use train::chain::{ChainSettings, ChainTrainer};
pub use train::hazard::{HazardSettings, HazardTrainer};
pub use train::neural::{NeuralSettings, Rule};
pub use train::ntuple::{TdSettings, prune};
pub use train::snake::{SnakeSettings, SnakeTrainer};
pub use train::{Learner, Settings};

pub use crate::engine::eval::neural::Hidden;
pub use crate::engine::eval::ntuple::Tuples;
