//! Bots playing the same games, and what the games say about them. Start with [`Arena`].
//!
//! A run's games are played in any order, and counted in one: by seed, by index, then by bot. So no
//! figure depends on the threads, and none needs the games to be kept.

pub(crate) mod bench;
mod best;
mod card;
mod compare;
mod conditions;
pub(crate) mod file;
pub(crate) mod findings;
mod journal;
mod kernels;
pub(crate) mod lineup;
pub(crate) mod origin;
mod phases;
mod queue;
mod report;
mod results;
mod roster;
pub(crate) mod run;
pub(crate) mod schedule;
mod sequential;
mod spool;
pub(crate) mod starts;
pub(crate) mod stats;
mod summary;
pub(crate) mod sweep;
pub(crate) mod table;
mod tally;
pub(crate) mod text;

pub use compare::Arena;
pub use conditions::Conditions;
pub use phases::Phase;
pub use report::{BotReport, Pair, Report};
pub use results::GameResult;
use schedule::Schedule;
use starts::Starts;
pub use summary::{Summary, TileShare};
use tally::Tally;

use crate::bot::play::StopRule;
pub use crate::bot::play::{Ending, Until};
