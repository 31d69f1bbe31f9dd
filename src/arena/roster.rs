//! Who plays: the default roster, and sweeps over a setting.

use std::ops::RangeInclusive;

use crate::text::excerpt;
use crate::{BotFactory, BotSpec, Setup, SpecError};

const ANY: RangeInclusive<usize> = 0..=usize::MAX;
const SMALL: RangeInclusive<usize> = 0..=16;
const LARGE: RangeInclusive<usize> = 17..=usize::MAX;

/// Each spec, and the numbers of cells on which it plays. Ten games of all take under a minute on
/// two cores. `best` is too slow for that, `perfect` is instant only on the smallest boards, and `formation`
/// plays as `strong`.
const ROSTER: &[(&str, RangeInclusive<usize>)] = &[
    ("perfect", 0..=6),
    ("strong", ANY),
    ("fast", ANY),
    ("expectimax:depth=3", SMALL),
    ("expectimax:depth=2", LARGE),
    ("ntuple", ANY),
    ("dqn", ANY),
    ("sarsa", ANY),
    ("mcts:rollouts=50", SMALL),
    ("mcts:rollouts=10", LARGE),
    ("montecarlo:rollouts=50", SMALL),
    ("montecarlo:rollouts=10", LARGE),
    ("sampled:depth=5", SMALL),
    ("sampled:depth=3", LARGE),
    ("greedy", ANY),
    ("corner", ANY),
    ("random", ANY),
];

/// Every kind of built-in bot that suits the board. One without weights for it is left out.
pub fn default_roster(setup: &Setup) -> Vec<BotFactory> {
    let suited = ROSTER.iter().filter(|(_, cells)| cells.contains(&setup.size.cells()));
    suited.filter_map(|(spec, _)| spec.parse::<BotSpec>().and_then(|spec| spec.prepare(setup)).ok()).collect()
}

/// The most bots that one spec may stand for.
const MAX_SWEEP: usize = 256;
/// Their values are a command and file names, where commas and dots mean nothing.
const NEVER_SWEPT: [&str; 3] = ["command", "weights", "book"];

/// The specs that one with lists (`depth=1,3,5`) or ranges (`depth=1..5`, both ends included) stands
/// for: every combination of the values.
pub fn sweep(spec: &BotSpec) -> Result<Vec<BotSpec>, SpecError> {
    let refuse = |cause: String| SpecError::new(format!("bot {}: {cause}", spec.name()));
    let mut specs = vec![spec.clone()];
    for (key, list) in spec.settings().filter(|(key, _)| !NEVER_SWEPT.contains(key)) {
        let mut values = Vec::new();
        for item in list.split(',') {
            let Some((first, last)) = item.split_once("..") else {
                values.push(item.to_owned());
                continue;
            };
            let range = match (first.trim().parse::<i64>(), last.trim_start_matches('=').trim().parse()) {
                (Ok(first), Ok(last)) if first <= last => first..=last,
                _ => {
                    return Err(refuse(format!(
                        "{} is not a rising range of whole numbers, such as 1..5",
                        excerpt(item)
                    )));
                }
            };
            values.extend(range.take(MAX_SWEEP + 1).map(|value| value.to_string()));
        }
        if specs.len() * values.len() > MAX_SWEEP {
            return Err(refuse(format!("a sweep makes at most {MAX_SWEEP} bots")));
        }
        let combined = specs.iter().flat_map(|spec| values.iter().map(|value| spec.clone().with(key, value)));
        specs = combined.collect::<Result<_, _>>()?;
    }
    Ok(specs)
}
