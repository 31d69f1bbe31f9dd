//! The long commands, each from a request to its outcome, for every front end. Progress is told to a callback.

mod book;
mod error;
mod games;
mod phases;
mod position;
mod solve;
#[cfg(feature = "cli")]
mod train;
mod tune;

pub use book::BookJob;
pub use error::JobError;
pub use games::{Games, Spellings, out_of_reach};
pub use phases::PhasesJob;
pub use position::PositionJob;
pub use solve::{list_tables, solve_board};
#[cfg(feature = "cli")]
pub use train::TrainJob;
pub use tune::TuneJob;

use crate::{ParseError, Size};

/// A board's rows and columns, as far as the user gave them.
type Sides = [Option<usize>; 2];

fn size_or([rows, columns]: Sides, default: Size) -> Result<Size, ParseError> {
    Size::new(rows.unwrap_or(default.rows()), columns.unwrap_or(default.columns()))
}
