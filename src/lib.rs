//! 2048 on any board from 2x2 to 64x64, and bots that play it.
//!
//! A [`Game`] holds a [`Grid`], the score and the tiles to come. A [`Bot`] sees only the grid.
//! [`BotSpec`] names the built-in ones, and [`arena`] compares them with your own.
//!
//! ```
//! use slide2048::{BotSpec, Game, Seed, Setup, Size};
//!
//! let spec: BotSpec = "expectimax:depth=2".parse()?;
//! let mut bot = spec.prepare(&Setup::new(Size::CLASSIC))?.make();
//! let mut game = Game::new(Size::CLASSIC, Seed::new(7));
//! while let Some(direction) = bot.choose(game.grid())? {
//!     game.play(direction);
//! }
//! assert!(game.is_over() && game.score() > 1000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library never prints or exits. Without the default `cli` feature it has no terminal
//! dependencies. Whatever these pages do not show serves the program's own binary, tests and
//! benchmarks, and may change.

pub mod arena;
mod game;
mod memory;
mod seed;
mod stop;

#[doc(hidden)]
pub mod board;
#[doc(hidden)]
pub mod bot;
#[doc(hidden)]
pub mod cpu;
#[doc(hidden)]
pub mod eval;
#[doc(hidden)]
pub mod protocol;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod solve;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod train;

#[doc(inline)]
pub use board::{Direction, Grid, ParseError, Size, Slide, Tile};
#[doc(inline)]
pub use bot::{Analysis, Bot, BotError, BotFactory, BotSpec, Effort, Setup, SpecError};
pub use game::{Game, ImpossibleTurn, Spawn, Turn};
pub use seed::Seed;
pub use stop::Stop;
