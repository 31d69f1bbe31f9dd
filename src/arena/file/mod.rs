//! Result files: one JSON line for each finished game. `docs/formats/results.md` describes them.

mod append;
mod line;
mod merge;

pub use append::ResultFile;
pub use merge::Merged;

const MAX_FILE_BYTES: u64 = 1 << 30;
