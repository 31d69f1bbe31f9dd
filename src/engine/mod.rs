//! What chooses a move. Each part uses only those before it: evaluators, the solver, its tablebases, and the search.

pub mod eval;
pub mod playout;
pub mod search;
pub mod solve;
pub mod tablebase;
