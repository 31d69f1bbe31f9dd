//! The engine. Each file uses only those above it.
//!
//! | file | job |
//! |---|---|
//! | `horizon` | where a line of play ends |
//! | `limits` | the deadline and the stop flag |
//! | `cache` | the transposition cache |
//! | `batch` | the lists in which nodes wait |
//! | `moves` | a batch's moves, on their way through the cache |
//! | `deepening` | how many iterations a position gets, and which moves stay in them |
//! | `survival` | the rule against certain death |
//! | `expectimax` | the search proper: chance nodes and max nodes |
//! | `root` | iterative deepening on one board |
//! | `facing` | which way up a position is searched |
//! | `models` | each evaluator's view of a position |
//! | `snake` | the same for the snake network, which hands some positions to a heuristic |
//! | `probe` | when a tablebase is followed |
//! | `engine` | all of it: a position in, the moves' values out |

mod batch;
mod cache;
mod chain;
mod deepening;
mod engine;
mod expectimax;
mod facing;
mod horizon;
mod limits;
mod models;
mod moves;
mod probe;
mod root;
mod snake;
mod survival;
#[cfg(test)]
mod tests;

pub use chain::ChainModel;
pub use deepening::{Deepening, Policy, Scale};
pub use engine::{Engine, EngineParams};
pub use horizon::Horizon;
pub use limits::Limits;
pub use models::{Model, RowModel};
pub use probe::{Trust, Trusted, best_move};
pub use root::Wanted;
pub use snake::Snake;
pub use survival::{lasts, ranked_by_life};
