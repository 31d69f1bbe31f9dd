//! Bots playing the same games, and what the games say about them. Start with [`Arena`].

mod compare;
pub(crate) mod file;
pub(crate) mod play;
mod report;
pub(crate) mod results;
pub(crate) mod review;
pub(crate) mod roster;
pub(crate) mod run;
pub(crate) mod stats;
mod summary;
pub(crate) mod table;
mod text;

pub use compare::Arena;
use play::StopRule;
pub use play::{Ending, Until};
pub use report::{BotReport, Pair, Report};
use results::Results;
pub use results::{Conditions, GameResult};
use run::{Schedule, Shard};
pub use summary::{Summary, TileShare};
