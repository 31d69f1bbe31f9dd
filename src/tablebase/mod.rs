//! Solved play in the crowded phases of 4x4.
//!
//! The built-in [`Tablebase`] is [`Solved`]: stretches of real boards from the [solver](crate::solve::likely), which
//! stand in for all [`phases`] of their kind. A user's solved position is one too.
//!
//! A [`Formation`] instead treats the largest tiles as walls, lists where they may stand, and names the tile to build
//! in the other cells. Its [`Solver`] values billions of boards exactly, of which best play meets well under a million.
//! `docs/tablebases.md` has both methods.

mod audit;
mod bridge;
mod cover;
mod cut;
mod description;
mod file;
mod fillings;
mod fixed;
mod formation;
mod kinds;
mod masked;
mod nodes;
mod numbering;
mod pattern_map;
pub mod phases;
mod probe;
mod risk;
mod solved;
mod solver;
mod stretch;
mod table;
#[cfg(test)]
mod tests;
mod trie;
mod unslide;
mod visits;
mod walls;

pub use cut::Keep;
pub use formation::{Aim, Formation};
pub use kinds::Tablebase;
pub use masked::Slides;
pub use probe::Probe;
pub use solved::{OWN_BOARDS, Solved};
pub use solver::Solver;
pub use stretch::Stretch;

/// What the header of every tablebase calls its kind.
const LEARNER: &str = "endgame";
/// Far more than the largest tablebase that can be made, and under 3 GiB in memory.
const MOST_BOARDS: usize = 1 << 28;
