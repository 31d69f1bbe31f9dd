//! Solving: exact best play on boards of up to 9 cells, and nearly that over the [`likely`] boards of larger ones.
//!
//! A slide keeps the tile sum and a new tile adds 2 or 4, so the positions fall into layers of equal
//! sum. A forward pass lists each layer from the two before it, and a backward pass values it from the
//! two after it. Mirror images count as one position.

mod beam;
mod frame;
mod layers;
pub mod likely;
mod small;
mod table;
#[cfg(test)]
mod tests;

pub use beam::{Beam, Met};
pub use frame::Frame;
pub use layers::{Solution, Watch, solve};
pub use small::Small;
pub use table::{ValueTable, stored_tables};

use crate::Size;

/// The most cells of a board that can be solved.
pub const MOST_CELLS: usize = 9;

/// Why a board was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// It has too many positions.
    #[error(
        "exact play needs a board of at most {MOST_CELLS} cells, and {0} has {cells}: each cell \
         multiplies the positions by about 30, from 49 million on 3x3 to over a trillion on 4x3",
        cells = .0.cells()
    )]
    TooLarge(Size),
    /// It would take too much memory.
    #[error("so wide a solve needs {gigabytes} GB of memory, and the limit is {}", likely::MOST_GIGABYTES)]
    TooWide { gigabytes: u64 },
    /// The system has no room for the work.
    #[error("there is not enough memory")]
    NoMemory,
    /// A stop was requested.
    #[error("the work was stopped")]
    Stopped,
}
