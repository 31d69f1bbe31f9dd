//! 2048 on any board, and bots that play it.

pub mod arena;
pub mod board;
pub mod bot;
pub mod cpu;
pub mod eval;
mod game;
mod memory;
pub mod protocol;
pub mod replay;
pub mod rules;
pub mod search;
mod seed;
pub mod solve;
mod stop;
pub mod store;
pub mod text;
pub mod train;

pub use board::{Direction, Grid, ParseError, Size, Slide, Tile};
pub use bot::{Analysis, Bot, BotError, BotFactory, BotSpec, Effort, Setup, SpecError};
pub use game::{Game, ImpossibleTurn, Spawn, Turn};
pub use seed::Seed;
pub use stop::Stop;

/// TEMP
pub fn knob(name: &str, default: f32) -> f32 {
    std::env::var(name).map_or(default, |v| v.parse().unwrap())
}
