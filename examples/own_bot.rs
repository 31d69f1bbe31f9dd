//! A bot of your own, compared with built-in ones: `cargo run --release --example own_bot`.

use slide2048::arena::Arena;
use slide2048::{Bot, BotError, BotFactory, BotSpec, Direction, Grid, Seed, Setup, Size};

/// Plays the move after which a second move can leave the most empty cells.
struct Roomy;

impl Bot for Roomy {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(grid.legal_moves().max_by_key(|&first| {
            let after = grid.slide(first)?.after;
            after.legal_moves().filter_map(|second| Some(after.slide(second)?.after.empty_cells())).max()
        }))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut bots = vec![BotFactory::new("roomy", || Roomy)];
    for spec in ["greedy", "sampled:depth=2"] {
        bots.push(spec.parse::<BotSpec>()?.prepare(&Setup::new(Size::CLASSIC))?);
    }
    print!("{}", Arena::new(Size::CLASSIC, Seed::new(1)).games(200).compare(&bots));
    Ok(())
}
