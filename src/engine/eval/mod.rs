//! Static evaluation: how good a board is, with no search.

pub mod chain;
mod evaluator;
pub mod hazard;
pub mod heuristic;
pub mod neural;
pub mod nnue;
pub mod ntuple;
pub mod snake;
pub mod sparse;

pub use evaluator::{Evaluator, evaluate_legal, highest};
