//! Result files: one JSON line for each finished game. `docs/formats/results.md` describes them.

mod append;
mod line;
mod read;
mod stored;

pub(super) use append::ResultFile;
pub use read::merge;
pub(super) use stored::{Entry, MAX_BOTS, Stored};
