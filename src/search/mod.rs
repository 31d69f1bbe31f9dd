//! Looking ahead.

mod cache;
mod expectimax;
mod horizon;
pub mod playout;
mod searcher;
mod walk;

pub use cache::Cache;
pub use expectimax::MoveValues;
pub use horizon::Horizon;
pub use searcher::{Found, Plan, SearchOptions, Searcher, Step, Wanted};
pub(crate) use walk::mean;
