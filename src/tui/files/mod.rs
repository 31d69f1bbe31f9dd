//! What the game keeps in the user's data folder.

mod document;
mod folder;
mod preferences;
mod recording;
mod scores;
mod slot;

pub use preferences::Preferences;
pub use recording::Recording;
pub use scores::Scores;
pub use slot::{Slot, keep_replay, keep_watched};
