//! What the unit tests share.

#[path = "../../tests/common/damage.rs"]
mod damage;
pub mod oracle;

use std::path::Path;

pub use damage::mutations;

use crate::{Bot, BotSpec, Direction, Game, Grid, Seed, Setup, Size, SpecError};

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

/// Positions from real 4x4 games.
pub fn real_positions() -> impl Iterator<Item = Grid> {
    include_str!("../../benches/positions.txt").lines().map(grid)
}

pub fn try_bot(spec: &str, size: Size) -> Result<Box<dyn Bot>, SpecError> {
    Ok(spec.parse::<BotSpec>()?.prepare(&Setup::new(size))?.make())
}

pub fn bot(spec: &str, size: Size) -> Box<dyn Bot> {
    try_bot(spec, size).unwrap()
}

pub fn bot_from(name: &str, path: &Path, size: Size) -> Result<Box<dyn Bot>, SpecError> {
    try_bot(&format!("{name}:weights={}", path.display()), size)
}

pub fn mean_score(bot: &mut dyn Bot, size: Size, games: u64) -> f64 {
    let score = |index| {
        let mut game = Game::new(size, Seed::new(99).game(index));
        while let Some(direction) = bot.choose(game.grid()).unwrap() {
            game.play(direction).unwrap();
        }
        game.score() as f64
    };
    (0..games).map(score).sum::<f64>() / games as f64
}

pub fn values(bot: &mut dyn Bot, position: &str) -> [Option<f64>; 4] {
    let analysis = bot.analyze(&position.parse::<Grid>().unwrap()).unwrap();
    Direction::ALL.map(|way| analysis.value(way))
}

/// Whether a count of successes is within three and a half standard errors of a chance.
pub fn fits(successes: usize, trials: u64, chance: f64) -> bool {
    (successes as f64 / trials as f64 - chance).abs() < 3.5 * (chance * (1.0 - chance) / trials as f64).sqrt()
}
