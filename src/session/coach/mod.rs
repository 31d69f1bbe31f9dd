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

// Measuring a position: games are played out, and their results become figures.
mod astray;
mod exact;
mod gauge;
mod measure;
mod odds;
mod person;
mod phase;
mod playout;
mod small;
mod study;

// Explaining it.
mod advice;
mod adviser;
mod cell;
mod fault;
mod grade;
mod line;
#[doc(hidden)]
pub mod narration;
pub(crate) mod paths;
mod reason;

// Whole games, and learning from them.
mod assist;
mod drill;
mod notebook;
mod practice;
mod puzzle;
mod review;
mod reviewer;
#[cfg(test)]
mod tests;
mod verdict;

pub use advice::{Advice, Basis, Choice};
pub use adviser::Coach;
#[doc(hidden)]
pub use adviser::has_odds;
pub use assist::Assist;
pub use cell::Cell;
pub use drill::Drill;
pub use grade::Grade;
pub use line::{Frame, Line, Step};
pub use notebook::{GameNotes, Notebook};
pub use odds::Odds;
#[doc(hidden)]
pub use person::persons_game;
pub use practice::{Practice, Rate};
pub use puzzle::Puzzle;
pub use review::{Review, ReviewedMove};
pub use study::Study;
pub use verdict::Loss;
