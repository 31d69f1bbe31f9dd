//! What a board is worth.

pub mod neural;
pub mod ntuple;
