//! Bots playing games, and what the games say about them.

mod file;
mod play;
mod report;
mod results;
mod roster;
mod run;
pub mod stats;
mod summary;
mod table;
mod text;

pub use file::{Merged, ResultFile};
pub use play::{Ending, StopRule, Until, play_game, start_bot, take_turn};
pub use report::{BotReport, Pair, Report};
pub use results::{Conditions, GameResult, Results};
pub use roster::{default_roster, sweep};
pub use run::{Arena, Shard};
pub use summary::{Summary, TileShare};
pub use table::figure;
