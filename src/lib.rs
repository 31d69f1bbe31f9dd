//! 2048 on any board from 2x2 to 64x64, and bots that play it.
//!
//! A [`Game`] holds a [`Grid`], the score and the tiles to come. A [`Bot`] sees only the grid.
//! [`BotSpec`] names the built-in ones, and [`arena`] compares them with your own.
//! [`coach`] explains their choices to a person.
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
//! dependencies.
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "only the binary needs some parts")
)]

// The hidden modules and names are what the program, the Python package and the web page use besides the library.
// They are no part of its interface, and any release may change them.
mod board;
#[doc(hidden)]
pub mod bot;
#[cfg(feature = "cli")]
mod cli;
mod cpu;
mod engine;
mod fork;
#[doc(hidden)]
pub mod formats;
#[cfg(any(test, fuzzing))]
#[path = "testing/hard_input/mod.rs"]
pub mod hard_input;
#[doc(hidden)]
pub mod lab;
mod memory;
mod params;
mod seed;
#[doc(hidden)]
pub mod session;
mod simd;
mod stop;
#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod text;
#[cfg(feature = "cli")]
mod tui;

// So `cli` and `tui` name the library as its other users do.
#[cfg(feature = "cli")]
extern crate self as slide2048;

pub use board::game::{Game, ImpossibleTurn, Spawn, Turn};
pub use board::{Direction, Fours, Grid, ParseError, Size, Slide, Tile};
#[doc(inline)]
pub use bot::{Analysis, Bot, BotError, BotFactory, BotSpec, Effort, Setup, SpecError};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_program;
#[doc(inline)]
pub use lab::arena;
pub use seed::Seed;
#[doc(inline)]
pub use session::coach;
pub use stop::Stop;
#[doc(hidden)]
pub use {board::Batch, board::MAX_POSITION_BYTES, fork::fill_statics};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/coach.md")]
struct CoachPage;
