//! Bots playing games.

mod play;

pub use play::{Ending, StopRule, Until, play_game, start_bot, take_turn};
