//! Weight files, the training loop, and the learners.

#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
#[path = "../common/mod.rs"]
mod common;
mod hazard;
mod neural;
mod ntuple;
mod run;
mod weights;

use std::path::Path;

use slide2048::{Bot, BotSpec, Direction, Game, Grid, Seed, Setup, Size, SpecError};

fn bot(spec: &str, size: Size) -> Result<Box<dyn Bot>, SpecError> {
    Ok(spec.parse::<BotSpec>()?.prepare(&Setup::new(size))?.make())
}

fn bot_from(name: &str, path: &Path, size: Size) -> Result<Box<dyn Bot>, SpecError> {
    bot(&format!("{name}:weights={}", path.display()), size)
}

fn mean_score(bot: &mut dyn Bot, size: Size, games: u64) -> f64 {
    let score = |index| {
        let mut game = Game::new(size, Seed::new(99).game(index));
        while let Some(direction) = bot.choose(game.grid()).unwrap() {
            game.play(direction).unwrap();
        }
        game.score() as f64
    };
    (0..games).map(score).sum::<f64>() / games as f64
}

fn values(bot: &mut dyn Bot, position: &str) -> [Option<f64>; 4] {
    let analysis = bot.analyze(&position.parse::<Grid>().unwrap()).unwrap();
    Direction::ALL.map(|way| analysis.value(way))
}
