//! One game from each of many positions, and the weights that make their outcomes likeliest.

use std::collections::BTreeMap;

use rayon::prelude::*;
use slide2048::internal::coach::Calibration;
use slide2048::{Bot, BotSpec, Setup, Size};

use crate::Fallible;
use crate::positions::{Case, cases};

const SEED: u64 = 1;
const GAMES: u64 = 50;
const POSITIONS_A_GAME: usize = 40;
/// The most stages that are played from a position.
const STAGES: u64 = 8;
const STEPS: usize = 1500;

type Terms = Vec<(String, f64)>;

/// Stages in a row, and whether all of them were passed.
struct Trial {
    stages: Vec<Terms>,
    is_passed: bool,
}

pub fn calibration() -> Fallible<Calibration> {
    let prepare = |spec: &str| spec.parse::<BotSpec>()?.prepare(&Setup::new(Size::CLASSIC));
    // `fast` passes stages about as often as `strong`, in a quarter of the time.
    let (judge, player) = (prepare("strong")?, prepare("fast")?);
    let cases = cases(SEED, GAMES, POSITIONS_A_GAME, u64::MAX)?;
    eprintln!("playing from {} positions", cases.len());
    let play = |[judge, player]: &mut [Box<dyn Bot>; 2], case| trials(case, judge.as_mut(), player.as_mut());
    let trials: Vec<_> =
        cases.par_iter().map_init(|| [judge.make(), player.make()], play).collect::<Fallible<_>>()?;
    Ok(likeliest(&trials.into_iter().flatten().collect::<Vec<_>>()))
}

fn trials(case: &Case, judge: &mut dyn Bot, player: &mut dyn Bot) -> Fallible<Vec<Trial>> {
    let analysis = judge.analyze(&case.grid)?;
    let first = case.slip.or(analysis.best()).ok_or("a position has no move")?;
    let stages = Calibration::stages(&case.grid, case.target());
    let (mut game, end) = (case.game(first, 0), stages.end.min(stages.start + STAGES));
    let mut reached = stages.start;
    while reached < end {
        reached =
            if game.has_won() { end } else { reached.max(Calibration::entered(game.grid()).unwrap_or(0)) };
        let Some(direction) = player.choose(game.grid())? else { break };
        game.play(direction);
    }
    // The network counts a spoiled entry to the next stage against this one, so those two are one trial.
    let (present, near) =
        (Calibration::present_terms(&case.grid, &analysis, first), end.min(stages.start + 2));
    let next = (stages.start + 1..near).map(|number| Calibration::later_terms(number, Some(&case.grid)));
    let mut trials =
        vec![Trial { stages: present.into_iter().chain(next).collect(), is_passed: reached >= near }];
    for number in near..end.min(reached + 1) {
        let mut views = vec![Calibration::later_terms(number, Some(&case.grid))];
        views.extend(case.is_natural.then(|| Calibration::later_terms(number, None)));
        views.dedup();
        trials.extend(
            views.into_iter().map(|terms| Trial { stages: vec![terms], is_passed: reached > number }),
        );
    }
    Ok(trials)
}

/// The mean and the deviation of what is believed of a weight before any game.
fn prior(name: &str) -> (f64, f64) {
    match name {
        "network" => (1.0, 0.3),
        "early" => (2.0, 2.0),
        "stage" => (4.0, 5.0),
        _ if name.starts_with("network") => (0.0, 0.15),
        _ if name.contains("large") && !name.starts_with("now") => (0.0, 4.0),
        _ => (0.0, 0.7),
    }
}

/// Gradient ascent by Adam, on all trials at once.
fn likeliest(trials: &[Trial]) -> Calibration {
    let mut places = BTreeMap::new();
    // Most later stages are alike, so equal trials are counted together.
    let mut counts = BTreeMap::new();
    for Trial { stages, is_passed } in trials {
        let mut numbered = |(name, term): &(String, f64)| {
            let next = places.len();
            (*places.entry(name.clone()).or_insert(next), term.to_bits())
        };
        let stages: Vec<Vec<_>> =
            stages.iter().map(|terms| terms.iter().map(&mut numbered).collect()).collect();
        *counts.entry((stages, *is_passed)).or_insert(0.0) += 1.0;
    }
    let mut priors = vec![(0.0, 0.0); places.len()];
    places.iter().for_each(|(name, &place)| priors[place] = prior(name));
    let mut weights: Vec<f64> = priors.iter().map(|(mean, _)| *mean).collect();
    let mut moments = vec![(0.0_f64, 0.0_f64); weights.len()];
    for step in 0..STEPS {
        let pull = |(weight, (mean, deviation)): (&f64, &(f64, f64))| (mean - weight) / deviation.powi(2);
        let mut gradient: Vec<f64> = weights.iter().zip(&priors).map(pull).collect();
        for ((stages, is_passed), count) in &counts {
            let pass = |terms: &Vec<(usize, u64)>| {
                let log_odds: f64 = terms.iter().map(|&(at, term)| weights[at] * f64::from_bits(term)).sum();
                1.0 / (1.0 + (-log_odds).exp())
            };
            let passes: Vec<f64> = stages.iter().map(pass).collect();
            let all: f64 = passes.iter().product();
            let surprise = count * if *is_passed { 1.0 } else { -all / (1.0 - all).max(1e-12) };
            for (terms, pass) in stages.iter().zip(passes) {
                terms
                    .iter()
                    .for_each(|&(at, term)| gradient[at] += surprise * (1.0 - pass) * f64::from_bits(term));
            }
        }
        let rate = 0.03 * (1.0 - step as f64 / STEPS as f64);
        for ((weight, (mean, square)), slope) in weights.iter_mut().zip(&mut moments).zip(gradient) {
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
            *weight += rate * *mean / (square.sqrt() + 1e-9);
        }
    }
    Calibration(
        places.into_iter().map(|(name, place)| (name, (weights[place] * 1e3).round() / 1e3)).collect(),
    )
}
