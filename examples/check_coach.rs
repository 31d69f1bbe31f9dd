//! Measures the coach against games that are really played, on one thread.
//!
//! ```sh
//! cargo run --release --example check_coach -- odds SEED POSITIONS GAMES [SIZE]
//! cargo run --release --example check_coach -- listed SEED GAMES POSITION...
//! cargo run --release --example check_coach -- reviews SEED GAMES
//! cargo run --release --example check_coach -- person SEED GAMES
//! ```
//!
//! `odds` sets the settled odds of one move in each position beside the share of `GAMES` games that `strong` wins after it.
//! `listed` does the same for the best move in each of the given positions.
//! `reviews` gives the accuracy of several players, and the time of their reviews. `person` says how the stand-in's games end.

use std::collections::BTreeMap;
use std::error::Error;
use std::time::{Duration, UNIX_EPOCH};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use slide2048::coach::{Coach, Grade, persons_game};
use slide2048::{Bot, BotSpec, Direction, Game, Grid, Seed, Setup, Size, Spawn, Tile};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Crises are taken from the last moves of these players' games.
const WEAK: [&str; 4] = ["corner", "expectimax:depth=1", "expectimax:depth=2", "montecarlo:rollouts=10"];
const LAST_MOVES: usize = 25;
/// The other positions come from anywhere in these players' games, up to so many points short of the target.
const GOOD: [&str; 3] = ["fast", "ntuple", "expectimax:depth=3"];
const MOST_SHORT: u64 = 1024;
const REVIEWED: [&str; 5] = ["random", "greedy", "expectimax:depth=1", "expectimax:depth=2", "strong"];
/// A longer game is reviewed up to here.
const MOST_MOVES: usize = 3000;

/// This thread's CPU time on Linux, where a busy machine then makes no difference. Elsewhere it is the clock.
fn seconds() -> f64 {
    let counts = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    let on_cpu = counts.split(' ').next().and_then(|count| count.parse().ok()).map(Duration::from_nanos);
    on_cpu.unwrap_or_else(|| UNIX_EPOCH.elapsed().unwrap_or_default()).as_secs_f64()
}

fn bot(spec: &str, size: Size) -> Fallible<Box<dyn Bot>> {
    Ok(spec.parse::<BotSpec>()?.prepare(&Setup::new(size))?.make())
}

/// Each turn of a game, with the board before it.
fn play(spec: &str, mut game: Game, most: usize) -> Fallible<Vec<(Grid, Direction, Spawn)>> {
    let (mut bot, mut turns) = (bot(spec, game.grid().size())?, Vec::new());
    bot.start(game.seed().index());
    while let Some(direction) = bot.choose(game.grid())?.filter(|_| turns.len() < most) {
        let before = game.grid().clone();
        turns.extend(game.play(direction).map(|turn| (before, direction, turn.spawn)));
    }
    Ok(turns)
}

fn target(grid: &Grid) -> Tile {
    Coach::target(grid, Tile::CLASSIC_GOAL)
}

/// A crisis for an even index, and otherwise a position of a good player.
fn position(size: Size, seed: Seed, random: &mut Xoshiro256PlusPlus) -> Fallible<Grid> {
    let (is_crisis, turn) = (seed.index().is_multiple_of(2), seed.index() as usize / 2);
    let spec = if is_crisis { WEAK[turn % WEAK.len()] } else { GOOD[turn % GOOD.len()] };
    let turns = play(
        if spec == "ntuple" && size != Size::CLASSIC { "fast" } else { spec },
        Game::new(size, seed),
        40_000,
    )?;
    let mut grids: Vec<_> = turns.into_iter().map(|(grid, ..)| grid).collect();
    if is_crisis {
        grids.drain(..grids.len().saturating_sub(LAST_MOVES));
    } else {
        // The way to the game's last tiles, since the earlier ones are nearly certain.
        grids.retain(|grid| target(grid).value() <= grid.tile_sum() + MOST_SHORT);
        let last = grids.last().map(target);
        grids.retain(|grid| Some(target(grid)) == last);
    }
    Ok(grids.choose(random).ok_or("a game had no position to take")?.clone())
}

fn fresh(seed: u64, count: u64, size: Size) -> Fallible<Vec<Grid>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    (0..count).map(|index| position(size, Seed::new(seed).game(index), &mut random)).collect()
}

/// The best move is the one that is checked with the chance `of_best`, and otherwise any move is.
fn odds(seed: u64, grids: Vec<Grid>, games: u64, of_best: f64) -> Fallible<()> {
    let size = grids.first().ok_or("there is no position")?.size();
    let (mut coach, mut player) = (Coach::new(&BotSpec::default(), &Setup::new(size))?, bot("strong", size)?);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut errors, mut noise, mut firsts, mut wholes) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (index, grid) in (0..).zip(grids) {
        let (began, mut study) = (seconds(), coach.study(&grid, target(&grid))?);
        firsts.push(1000.0 * (seconds() - began));
        while !study.advice().is_settled {
            coach.refine(&mut study)?;
        }
        wholes.push(seconds() - began);
        let moves = &study.advice().moves;
        let choice =
            &moves[if random.random_bool(of_best) { 0 } else { random.random_range(0..moves.len()) }];
        let Some(odds) = choice.odds else { continue };
        let mut wins = 0;
        for number in 0..games {
            let mut game = Game::from_position(grid.clone(), Seed::new(!seed).game(index * games + number))
                .with_goal(target(&grid));
            game.play(choice.direction);
            while !game.has_won()
                && let Some(direction) = player.choose(game.grid())?
            {
                game.play(direction);
            }
            wins += u32::from(game.has_won());
        }
        let played = f64::from(wins) / games as f64;
        errors.push(100.0 * (odds.chance - played));
        noise.push(100.0 * (std::f64::consts::FRAC_2_PI * played * (1.0 - played) / games as f64).sqrt());
        let (way, margin, time) = (choice.direction, 100.0 * odds.margin(), wholes[wholes.len() - 1]);
        let first = firsts[firsts.len() - 1];
        println!(
            "{grid} {way:<5} {:>5}  {odds:>6} ±{margin:.1}  played {:5.1}%  first {first:.0} ms  settled {time:.2} s",
            target(&grid),
            100.0 * played
        );
    }
    println!(
        "error in points: {}; bias {:+.2}",
        spread(errors.iter().map(|error| error.abs())),
        mean(&errors)
    );
    println!("mean error that true odds would show in {games} games: {:.2}", mean(&noise));
    println!("first figure in ms: {}\nsettled in s: {}", spread(firsts), spread(wholes));
    Ok(())
}

fn reviews(seed: u64, games: u64) -> Fallible<()> {
    let coach = Coach::new(&BotSpec::default(), &Setup::new(Size::CLASSIC))?;
    for spec in REVIEWED {
        let (mut accuracies, mut times, mut moves, mut mistakes, mut unexplained) =
            (Vec::new(), Vec::new(), 0, 0, 0);
        for start in (0..games).map(|index| Game::new(Size::CLASSIC, Seed::new(seed).game(index))) {
            let (turns, began) = (play(spec, start.clone(), MOST_MOVES)?, seconds());
            let review = coach.review(&start, turns.iter().map(|&(_, way, spawn)| (way, spawn)), || ())?;
            times.push((seconds() - began) * 1000.0 / turns.len().max(1000) as f64);
            accuracies.push(100.0 * review.accuracy());
            moves += turns.len();
            for entry in review.worst(usize::MAX).iter().filter(|entry| entry.grade >= Grade::Mistake) {
                mistakes += 1;
                unexplained += u32::from(entry.line.is_none());
            }
        }
        println!(
            "{spec}: accuracy {}\n  seconds for up to 1,000 moves: {}",
            spread(accuracies),
            spread(times)
        );
        println!("  {mistakes} mistakes and blunders in {moves} moves, {unexplained} with no line");
    }
    Ok(())
}

fn person(seed: u64, games: u64) -> Fallible<()> {
    // It keeps the network loaded.
    let (_bot, mut endings) = (bot("hazard:book=none", Size::CLASSIC)?, BTreeMap::<Tile, u64>::new());
    for index in 0..games {
        let tile = persons_game(seed << 32 | index)?.last().and_then(Grid::max_tile);
        *endings.entry(tile.ok_or("a game had no tile")?).or_default() += 1;
    }
    endings.iter().for_each(|(tile, count)| println!("{tile}: {count} of {games}"));
    Ok(())
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

fn spread(numbers: impl IntoIterator<Item = f64>) -> String {
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_by(f64::total_cmp);
    let [least, most] = [numbers.first(), numbers.last()].map(|number| number.copied().unwrap_or(f64::NAN));
    format!("mean {:.2}, from {least:.2} to {most:.2}", mean(&numbers))
}

fn main() -> Fallible<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let words: Vec<String> = std::env::args().skip(1).collect();
    match Vec::from_iter(words.iter().map(String::as_str))[..] {
        ["odds", seed, positions, games, ref size @ ..] => {
            let size = size.first().map_or(Ok(Size::CLASSIC), |size| size.parse())?;
            odds(seed.parse()?, fresh(seed.parse()?, positions.parse()?, size)?, games.parse()?, 0.5)
        }
        ["listed", seed, games, ref positions @ ..] => {
            let grids = positions.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
            odds(seed.parse()?, grids, games.parse()?, 1.0)
        }
        ["reviews", seed, games] => reviews(seed.parse()?, games.parse()?),
        ["person", seed, games] => person(seed.parse()?, games.parse()?),
        _ => Err("the commands are odds, listed, reviews and person; see the top of check_coach.rs".into()),
    }
}
