//! Prices a policy for deepening, with far less noise than whole games have: how much risk do its moves add, in the
//! eyes of a much deeper search, and for how many nodes?
//!
//! `regret PLAYER JUDGE GAMES` takes positions from the player's games, and then reads one bot a line:
//!
//! ```sh
//! printf '%s\n' hazard:book=none,margin={0.05,0.12,0.25} |
//!     cargo run --release --example regret -- hazard:book=none,depth=2 hazard:book=none,depth=6,cutoff=0.002 30
//! ```
//!
//! `hazard` has its `margin`, `gap`, `first_gap`, `extend` and `schedule` from this. The measure overrates easy phases,
//! where search mends most errors in time. So the keys that share the effort among the phases were set by hand, and
//! checked in whole games.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use slide2048::{Analysis, Bot, BotSpec, Game, Grid, Seed, Setup, Size};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A position is kept with this chance, times the root of its risk: most moves are safe, and tell little.
const SAMPLING: f64 = 0.1;

struct Case {
    grid: Grid,
    /// How many moves it stands for.
    weight: f64,
    verdict: Analysis,
}

fn bot(spec: &str) -> Result<Box<dyn Bot>> {
    Ok(spec.parse::<BotSpec>()?.prepare(&Setup::new(Size::CLASSIC))?.make())
}

fn cases(player: &mut dyn Bot, judge: &mut dyn Bot, games: u64) -> Result<Vec<Case>> {
    let (mut cases, mut random) = (Vec::new(), Xoshiro256PlusPlus::seed_from_u64(0));
    for index in 0..games {
        let mut game = Game::new(Size::CLASSIC, Seed::new(1).game(index));
        while let Some(&(way, chance)) = player.analyze(game.grid())?.ranked().first() {
            let share = SAMPLING * (1.0 - chance).max(1e-3).sqrt();
            if random.random_bool(share) {
                let grid = game.grid().clone();
                cases.push(Case { verdict: judge.analyze(&grid)?, grid, weight: 1.0 / share });
            }
            game.play(way);
        }
    }
    Ok(cases)
}

fn main() -> Result<()> {
    let [player, judge, games] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: regret PLAYER JUDGE GAMES, with one bot a line on standard input".into());
    };
    let cases = cases(&mut *bot(player)?, &mut *bot(judge)?, games.parse()?)?;
    let moves: f64 = cases.iter().map(|case| case.weight).sum();
    println!("regret in 10,000 moves, nodes a move, and bot; {} positions", cases.len());
    for spec in std::io::stdin().lines() {
        let (spec, mut regret, mut nodes) = (spec?, 0.0, 0.0);
        let mut bot = bot(&spec)?;
        for Case { grid, weight, verdict } in &cases {
            let value = |way: Option<_>| verdict.value(way?);
            let values = value(verdict.best()).zip(value(bot.choose(grid)?));
            regret += weight * values.map_or(0.0, |(best, chosen)| best - chosen);
            nodes += weight * bot.effort().map_or(0, |effort| effort.nodes) as f64;
        }
        println!("{:.4} {:.1} {spec}", 1e4 * regret / moves, nodes / moves);
    }
    Ok(())
}
