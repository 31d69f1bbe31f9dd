//! Exact play in the crowded phase before a great merge on 4x4.
//!
//! The five largest tiles lie in a corner, and count as walls:
//!
//! ```text
//! # # # .
//! # # a .
//! . . . .
//! . . . .
//! ```
//!
//! The task is to build a 512 in cell `a` and another beside it, without moving a wall. It does not
//! matter what the walls are worth, so one solution serves every such phase of a game. The solver values
//! billions of boards, of which best play meets only about a million; those make up the [`Tablebase`].

mod formation;
mod solver;
mod table;
mod visits;

pub use formation::Formation;
pub use solver::Chances;
pub use table::Tablebase;
