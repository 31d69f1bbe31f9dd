//! How often a bot passes the phases of 4x4, far more precisely than whole games can tell.
//!
//! ```sh
//! cargo run --release --example phase_rates -- BOT TRIES SEED
//! ```
//!
//! Each of the phases up to 65536 is tried `TRIES` times, from the boards on which the bot passed the one before.
//! Each try's luck is then subtracted: for every new tile, what the board is worth with it, less the mean over all the
//! tiles that could have come. That has a mean of zero whatever judges the boards, so it only narrows the interval.

use std::error::Error;

use rayon::prelude::*;
use slide2048::{Bot, BotError, BotSpec, Game, Grid, Seed, Setup, Size};

/// A phase is counted from where the other tiles add up to this, since its large tiles have merged by then.
const START: u64 = 80;
/// With more empty cells than this, luck is too small to be worth the time.
const CROWDED: usize = 4;
/// The quickest bot that knows the tablebase's values.
const JUDGE: &str = "hazard:depth=1,bridge=1";

/// One try at a phase.
struct Try {
    /// The first position of the next phase, unless the game was lost.
    exit: Option<Grid>,
    luck: f64,
}

fn play(bot: &mut dyn Bot, judge: &mut dyn Bot, mut game: Game, last_sum: u64) -> Result<Try, BotError> {
    let mut luck = 0.0;
    while game.grid().tile_sum() < last_sum {
        let Some(way) = bot.choose(game.grid())? else { return Ok(Try { exit: None, luck }) };
        let after = game.grid().slide(way).map(|slide| slide.after);
        game.play(way);
        for (position, chance) in
            after.iter().filter(|after| after.empty_cells() <= CROWDED).flat_map(Grid::spawns)
        {
            let worth = judge.analyze(&position)?.ranked().first().map_or(0.0, |&(_, value)| value);
            luck += worth * (f64::from(position == *game.grid()) - chance);
        }
    }
    Ok(Try { exit: Some(game.grid().clone()), luck })
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}

/// The pass rate, and half the width of its 95% interval, in percent. Luck is subtracted at the rate that leaves the
/// least variance: in an easy phase the judge sees risks that the bot never runs.
fn percent(tries: &[Try]) -> String {
    let passed = |own: &Try| f64::from(own.exit.is_some());
    let share = mean(tries.iter().map(passed));
    let rate = mean(tries.iter().map(|own| (passed(own) - share) * own.luck))
        / mean(tries.iter().map(|own| own.luck.powi(2))).max(f64::MIN_POSITIVE);
    let outcomes = || tries.iter().map(|own| passed(own) - rate * own.luck);
    let centre = mean(outcomes());
    // Two losses that were not seen are allowed for, so that the interval never has no width.
    let squares = outcomes().map(|outcome| (outcome - centre).powi(2)).sum::<f64>() + 2.0;
    format!("{:.3}% ±{:.3}", 100.0 * centre, 196.0 * squares.sqrt() / tries.len() as f64)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [spec, tries, seed] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: phase_rates BOT TRIES SEED".into());
    };
    let (tries, seed, setup) = (tries.parse::<u64>()?, Seed::new(seed.parse()?), Setup::new(Size::CLASSIC));
    let (bots, judges) =
        (spec.parse::<BotSpec>()?.prepare(&setup)?, JUDGE.parse::<BotSpec>()?.prepare(&setup)?);
    let mut entries = vec![Game::new(Size::CLASSIC, seed).grid().clone()];
    let mut by_walls: [Vec<Try>; 7] = Default::default();
    for phase in 0..64_u64 {
        let play = |(bot, judge): &mut (Box<dyn Bot>, Box<dyn Bot>), index: u64| {
            let entry = entries[index as usize % entries.len()].clone();
            let game = Game::from_position(entry, seed.game(phase * tries + index));
            play(bot.as_mut(), judge.as_mut(), game, 1024 * (phase + 1) + START)
        };
        let played = (0..tries).into_par_iter().map_init(|| (bots.make(), judges.make()), play);
        let played: Vec<Try> = played.collect::<Result<_, _>>()?;
        entries = played.iter().filter_map(|own| own.exit.clone()).collect();
        println!("phase {phase}: passed {} of {tries}; less luck, {}", entries.len(), percent(&played));
        by_walls[phase.count_ones() as usize].extend(played);
        if entries.is_empty() {
            break;
        }
    }
    for (walls, played) in by_walls.iter().enumerate().filter(|(_, played)| !played.is_empty()) {
        println!("{walls} large tiles: {}", percent(played));
    }
    Ok(())
}
