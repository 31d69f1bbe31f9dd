//! Recorded games: writing and reading them, and going back and forth in them.

mod format;
mod history;
mod marks;
mod reader;
mod recorder;
mod recording;
mod save;
mod standing;
mod tape;
mod verse;

pub use history::History;
pub use marks::{BestScores, Marks, ScoreKind};
pub use reader::Replay;
pub use recorder::Recorder;
pub use recording::Recording;
pub use save::{SaveFile, Saved};
pub use standing::Standing;
pub use tape::Tape;
