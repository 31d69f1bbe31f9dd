//! Recorded games: writing and reading them, going back and forth in them, and judging their moves.

mod format;
mod history;
mod reader;
mod recorder;
mod review;
mod save;
mod verse;

pub use history::History;
pub use reader::Replay;
pub use recorder::Recorder;
pub use review::{Mistake, Review, review};
pub use save::{Marks, SaveFile};
