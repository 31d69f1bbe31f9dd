//! The row heuristics: a board's evaluation is the sum of those of its rows and its columns.

mod any_size;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod forced;
mod line;
mod memo;
mod rows;
mod tables;
mod weights;
mod worst;

pub use any_size::{Heuristic, Pattern};
pub use rows::{Rows, RowsView, RowsWeights};
pub use tables::RowTables;
#[cfg(test)]
pub use {line::LineEvaluator, line::Order, weights::Weights};
