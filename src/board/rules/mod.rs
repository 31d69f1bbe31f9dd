//! What happens to one line of cells. `build.rs` mounts this module too, so it uses only `std`.
//!
//! A cell holds its tile's *rank*: the exponent, so 1 is a 2 and 11 is a 2048. Rank 0 is empty.

pub mod row;
mod slide;

pub use slide::{MAX_RANK, slide_line};
