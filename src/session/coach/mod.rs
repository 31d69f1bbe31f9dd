//! Advice that a person understands: the odds of each move, why it is worse than the best, and grades for a game.
//!
//! ```
//! use slide2048::coach::Coach;
//! use slide2048::{BotSpec, Grid, Setup, Tile};
//!
//! let grid: Grid = "a987/3456/2100/1000".parse()?;
//! let mut coach = Coach::new(&BotSpec::default(), &Setup::new(grid.size()))?;
//! let advice = coach.advise(&grid, Coach::target(&grid, Tile::CLASSIC_GOAL))?;
//! for choice in &advice.moves {
//!     println!("{} {:?} {}", choice.direction, choice.odds, choice.reason);
//! }
//! assert!(advice.moves[0].odds.is_some_and(|odds| odds.chance > 0.9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
pub(crate) mod adviser;
mod assist;
pub(crate) mod calibration;
mod cell;
mod exact;
mod grade;
#[doc(hidden)]
pub mod narration;
mod odds;
pub(crate) mod paths;
mod practice;
mod reason;
mod review;
mod stage;
#[cfg(test)]
mod tests;
mod verdict;

pub use advice::{Advice, Choice};
pub use adviser::Coach;
pub use assist::Assist;
pub use cell::Cell;
pub use grade::Grade;
pub use odds::Odds;
pub use practice::{Drill, Practice, Rate};
pub use review::{Review, ReviewedMove};
pub use verdict::Loss;
