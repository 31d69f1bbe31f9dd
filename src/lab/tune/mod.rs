//! Searching a bot's numeric keys for stronger play. `docs/tuning.md` gives the method.

mod axis;
mod checkpoint;
mod generation;
mod outcome;
mod strategy;
mod tuner;

pub use checkpoint::Checkpoint;
pub use outcome::Tuned;
pub use tuner::{Budget, Stage, Tuner};

use crate::SpecError;
use crate::formats::store::StoreError;

/// Why tuning failed.
#[derive(Debug, thiserror::Error)]
pub enum TuneError {
    /// The bot, or a key to tune, is not as it must be.
    #[error(transparent)]
    Spec(#[from] SpecError),
    /// The checkpoint could not be read or written.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The time was up before the bot had finished a game.
    #[error(
        "the games are too long for this time; give it longer, or shorten them with late starts, a goal or a limit on the moves"
    )]
    TooSlow,
}
