//! The bots that are compared when none is named.

use std::ops::RangeInclusive;

use crate::{BotFactory, BotSpec, Setup};

const ANY: RangeInclusive<usize> = 0..=usize::MAX;
const SMALL: RangeInclusive<usize> = 0..=16;
const LARGE: RangeInclusive<usize> = 17..=usize::MAX;

/// Each spec, and the numbers of cells on which it plays. Ten games of all take under a minute on
/// two cores. `best` is too slow for that, `perfect` is instant only on the smallest boards, `hazard`, `beam`
/// and `chain` play as `fast`, and `snake` and `rows` are weaker ways to do the job of `chain`.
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

/// The roster's bots that suit the board. One without weights for it is left out.
pub fn default_roster(setup: &Setup) -> Vec<BotFactory> {
    let suited = ROSTER.iter().filter(|(_, cells)| cells.contains(&setup.size.cells()));
    suited.filter_map(|(spec, _)| spec.parse::<BotSpec>().and_then(|spec| spec.prepare(setup)).ok()).collect()
}
