//! Exact play in the crowded phases of 4x4.
//!
//! A [`Formation`] treats the largest tiles as walls, lists where they may stand, and names the tile to
//! build in the other cells. It does not matter what the walls are worth, so one solution serves every
//! such phase of a game. The [`Solver`] values billions of boards, of which best play meets well under a
//! million; those make up the [`Tablebase`]. `docs/tablebases.md` has the method.

mod audit;
mod bridge;
mod cover;
mod cut;
mod description;
mod file;
mod fillings;
mod fixed;
mod formation;
mod masked;
mod nodes;
mod numbering;
mod pattern_map;
mod probe;
mod risk;
mod solver;
mod table;
#[cfg(test)]
mod tests;
mod unslide;
mod visits;
mod walls;

pub use cut::Keep;
pub use formation::{Aim, Formation};
pub use masked::Slides;
pub use solver::Solver;
pub use table::Tablebase;
