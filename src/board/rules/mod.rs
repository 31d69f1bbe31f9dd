//! What happens to one line of cells. `build.rs` mounts this module too, so it uses only `std`.
//!
//! A cell holds its tile's *rank*: the exponent, so 1 is a 2 and 11 is a 2048. Rank 0 is empty.

pub mod row;
mod slide;

pub use slide::{MAX_RANK, slide_line};

/// One new tile in this many is a 4; the others are 2s.
pub const SPAWNS_PER_FOUR: u32 = 10;
/// The chance that a new tile is a 4.
pub const FOUR_CHANCE: f64 = 1.0 / SPAWNS_PER_FOUR as f64;
/// A new tile's rank, which is also half its value, and its chance.
pub const NEW_TILES: [(u8, f64); 2] = [(1, 1.0 - FOUR_CHANCE), (2, FOUR_CHANCE)];

/// The mean over all new tiles, from the sums over the `empty` cells for a new 2 and for a new 4.
#[inline(always)]
pub fn mean([twos, fours]: [f32; 2], empty: u32) -> f32 {
    // The division need not wait for the sums.
    let share = 1.0 / empty as f32;
    (1.0 - FOUR_CHANCE) as f32 * share * twos + FOUR_CHANCE as f32 * share * fours
}
