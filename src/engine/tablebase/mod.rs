//! Solved play in the crowded phases of 4x4.
//!
//! The [solver](crate::engine::solve::likely) is given a [`Task`]: to pass one of the [phases], masked or [`ordered`], to meet the aim of a
//! [`Formation`], or to make a tile from a user's position. The boards that play then needs are a [`Stretch`], and a
//! [`Solved`] tablebase is one or more of those. `docs/tablebases.md` has more.

mod classic;
mod codes;
mod dense;
mod description;
mod file;
mod formation;
mod kinds;
mod masked;
pub mod ordered;
mod phases;
mod probe;
mod reader;
mod solved;
mod stretch;
mod task;
#[cfg(test)]
mod tests;
mod trie;
mod walls;

pub use classic::Classic;
pub use formation::{Aim, Formation, filled};
pub use kinds::Tablebase;
pub use masked::Slides;
pub use probe::Probe;
pub use solved::Solved;
pub use stretch::{Precision, Stretch, placement};
pub use task::Task;

/// What the header of every tablebase calls its kind.
const LEARNER: &str = "endgame";
/// Far more than the largest tablebase that can be made, and under 3 GiB in memory.
const MOST_BOARDS: usize = 1 << 28;
