//! What a board is worth.

mod evaluator;
pub mod heuristic;
pub mod neural;
pub mod ntuple;
pub mod weights;

pub use evaluator::Evaluator;
