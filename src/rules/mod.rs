//! What happens to one line of cells. `build.rs` mounts this module too, so it uses only `std`.
//!
//! A cell holds its tile's *rank*: the exponent, so 1 is a 2 and 11 is a 2048. Rank 0 is empty.

pub mod rating;
pub mod row;
mod slide;

pub use slide::{MAX_RANK, slide_line};

/// One new tile in this many is a 4; the others are 2s.
pub const SPAWNS_PER_FOUR: u32 = 10;
/// The chance that a new tile is a 4.
pub const FOUR_CHANCE: f64 = 1.0 / SPAWNS_PER_FOUR as f64;
/// A new tile's rank, which is also half its value, and its chance.
pub const NEW_TILES: [(u8, f64); 2] = [(1, 1.0 - FOUR_CHANCE), (2, FOUR_CHANCE)];
