//! What a board is worth.

mod evaluator;
pub mod heuristic;
pub mod neural;
pub mod ntuple;

use evaluator::plain_last_ply;
pub use evaluator::{Evaluator, highest};
