//! The odds of fresh positions, beside how often `strong` really makes the target from them.

use rayon::prelude::*;
use slide2048::coach::Coach;
use slide2048::internal::coach::Calibration;
use slide2048::{BotSpec, Setup, Size};

use crate::Fallible;
use crate::positions::{Case, STYLES, cases};

const SEED: u64 = 3;
/// For each style, each from a game of its own.
const POSITIONS: u64 = 12;
pub const TRIES: u64 = 100;
/// Games to a farther target would take too long.
const STAGES: u64 = 5;

pub struct Point {
    pub style: usize,
    pub odds: f64,
    pub played: f64,
}

pub fn points(calibration: Calibration) -> Fallible<Vec<Point>> {
    let coach = calibration.coach(&BotSpec::default(), &Setup::new(Size::CLASSIC))?;
    let cases = cases(SEED, POSITIONS, 1, STAGES)?;
    eprintln!("checking {} positions", cases.len());
    cases.par_iter().map_with(coach, point).collect()
}

fn point(coach: &mut Coach, case: &Case) -> Fallible<Point> {
    let advice = coach.advise(&case.grid, case.target())?;
    let choice =
        case.slip.or(advice.best()).and_then(|way| advice.choice(way)).ok_or("a position has no move")?;
    let mut made = 0;
    for mut game in (0..TRIES).map(|index| case.game(choice.direction, index)) {
        while !game.has_won()
            && let Some(direction) = coach.bot().choose(game.grid())?
        {
            game.play(direction);
        }
        made += u64::from(game.has_won());
    }
    let (odds, played) = (choice.odds.ok_or("a move has no odds")?.chance, made as f64 / TRIES as f64);
    if (odds - played).abs() > 0.1 {
        eprintln!("{} {}: odds {odds:.3}, played {played:.3}", case.grid, choice.direction);
    }
    Ok(Point { style: case.style, odds, played })
}

/// The rows of the manual's table, in percentage points.
pub fn print(points: &[Point]) {
    println!("| positions | count | mean error | median | largest | bias | chance alone |");
    let row = |name: &str, belongs: &dyn Fn(&Point) -> bool| {
        let points: Vec<_> = points.iter().filter(|point| belongs(point)).collect();
        let mean = |of: fn(&Point) -> f64| {
            100.0 * points.iter().map(|point| of(point)).sum::<f64>() / points.len() as f64
        };
        let mut errors: Vec<_> =
            points.iter().map(|point| 100.0 * (point.odds - point.played).abs()).collect();
        errors.sort_by(f64::total_cmp);
        let Some(largest) = errors.last() else { return };
        // The mean error of true odds, from the luck of so few games.
        let luck = mean(|point| {
            (std::f64::consts::FRAC_2_PI * point.played * (1.0 - point.played) / TRIES as f64).sqrt()
        });
        let (error, bias) =
            (mean(|point| (point.odds - point.played).abs()), mean(|point| point.odds - point.played));
        let (count, median) = (errors.len(), errors[errors.len() / 2]);
        println!("| {name} | {count} | {error:.1} | {median:.1} | {largest:.1} | {bias:+.1} | {luck:.1} |");
    };
    row("all", &|_| true);
    row("with odds of 5% to 95%", &|point| (0.05..0.95).contains(&point.odds));
    STYLES.iter().enumerate().for_each(|(style, (name, _))| row(name, &|point| point.style == style));
}
