//! The rules, the notation, the search, and the commands that show them.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod fours;
mod large;
mod limits;
mod params;
mod positions;
mod rules;
mod signatures;
mod solving;
mod survival;
mod tablebase;

use slide2048::{Bot, BotSpec, Grid, Setup, Size};

fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn bot(spec: &str, size: Size) -> Box<dyn Bot> {
    spec.parse::<BotSpec>().unwrap().prepare(&Setup::new(size)).unwrap().make()
}

/// Positions from real 4x4 games.
fn real_positions() -> impl Iterator<Item = Grid> {
    include_str!("../../benches/positions.txt").lines().map(grid)
}
