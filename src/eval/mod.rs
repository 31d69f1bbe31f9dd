//! What a board is worth.

pub mod neural;
pub mod ntuple;
pub mod weights;
