//! The terminal game, its saves and its replays.

mod coaching;
#[path = "../common/mod.rs"]
mod common;
mod history;
mod piped;
mod plain;
mod replays;
mod saves;

#[cfg(unix)]
mod keyboards;
#[cfg(unix)]
mod leaving;
#[cfg(unix)]
mod lessons;
#[cfg(unix)]
mod picture;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod watching;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use slide2048::formats::History;
use slide2048::{Direction, Game, Seed};

/// A game in which the moves go round in a circle, up to `most` of them.
fn circling(size: &str, most: usize) -> History {
    let mut history = History::new(Game::new(size.parse().unwrap(), Seed::new(7)));
    for direction in Direction::ALL.into_iter().cycle() {
        if history.len() == most || history.game().is_over() {
            break;
        }
        history.play(direction);
    }
    history
}

/// The bytes with one changed, added or taken out.
fn mutated(bytes: &[u8], random: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let (mut bytes, at) = (bytes.to_vec(), random.random_range(0..bytes.len()));
    match random.random_range(0..3) {
        0 => bytes[at] ^= random.random_range(1..=255u8),
        1 => bytes.insert(at, random.random()),
        _ => _ = bytes.remove(at),
    }
    bytes
}

/// The last board that a piped game printed, in the position notation.
fn last_board(output: &str) -> String {
    let last = output.rsplit("Score ").next().unwrap();
    let rows: Vec<&str> = last.lines().filter(|line| line.starts_with('|')).collect();
    rows.join("\n").parse::<slide2048::Grid>().unwrap().to_string()
}

/// The last line of scores that a piped game printed.
fn last_scores(output: &str) -> &str {
    output.lines().rfind(|line| line.starts_with("Score ")).unwrap()
}

fn kept_replays(sandbox: &common::Sandbox) -> Vec<String> {
    let files = std::fs::read_dir(sandbox.path("replays")).unwrap();
    files.map(|file| file.unwrap().path().to_str().unwrap().to_owned()).collect()
}

fn fixture(name: &str) -> String {
    format!("{}/tests/data/v1/{name}", env!("CARGO_MANIFEST_DIR"))
}
