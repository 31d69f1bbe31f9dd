//! What the game keeps in the user's data folder: saves, replays, best scores and preferences.

mod document;
mod folder;
mod last;
mod scores;
mod slot;

pub use document::Document;
pub use scores::Scores;
pub use slot::Slot;
