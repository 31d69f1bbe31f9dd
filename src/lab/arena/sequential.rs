//! A paired test of two bots that may be looked at after every game.
//!
//! It is Robbins' mixture sequential probability ratio test, in de la Peña's self-normalised form, which
//! needs no known variance. `docs/comparing.md` gives its error rates.

use serde::Serialize;

use super::Until;
use super::stats::ERROR_RATE;
use super::tally::PairTally;

/// The test starts as if it had seen this many differences of a whole win. So a run of equal games does not
/// pass for certainty.
const PRIOR_WINS: f64 = 4.0;
/// The same for differences of a whole mean score. Scores have a long tail, so a bot's first dozens of games
/// can lack the great ones that make up its mean.
const PRIOR_SCORES: f64 = 128.0;

/// What the games so far allow to be said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    /// One bot is better than the other.
    Better,
    /// They differ by less than the margin.
    TooClose,
    Undecided,
}

/// How a sequential test ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Decision {
    pub verdict: Verdict,
    pub better: Option<String>,
    pub games: u64,
    pub margin: f64,
    pub error_rate: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SequentialTest {
    pub until: Until,
    /// The least difference that matters: a share of the two bots' mean score, or a win rate.
    pub margin: f64,
}

impl SequentialTest {
    /// The verdict, and the first bot's mean lead.
    pub fn verdict(self, pair: &PairTally) -> (Verdict, f64) {
        let games = pair.differences.count.max(1) as f64;
        let (lead, squares, unit) = match self.until {
            Until::End => {
                (pair.differences.mean(), pair.differences.squares, (pair.points / (2.0 * games)).max(1.0))
            }
            Until::Goal => {
                let (won, lost) = (pair.outcomes[1][0] as f64, pair.outcomes[0][1] as f64);
                ((won - lost) / games, won + lost - (won - lost).powi(2) / games, 1.0)
            }
        };
        // The bound is exact for symmetric differences. Those of scores can be lopsided, so they get room to spare.
        let (prior, rate) = match self.until {
            Until::End => (PRIOR_SCORES * unit * unit, ERROR_RATE / 2.0),
            Until::Goal => (PRIOR_WINS, ERROR_RATE),
        };
        // Whether a true lead that lies this far from the observed one is ruled out.
        let rules_out = |distance: f64| {
            let spread = prior + squares + games * distance * distance;
            distance > 0.0 && (games * distance).powi(2) >= spread * (spread / prior / rate.powi(2)).ln()
        };
        let verdict = if rules_out(lead.abs()) {
            Verdict::Better
        } else if rules_out(self.margin * unit - lead.abs()) {
            Verdict::TooClose
        } else {
            Verdict::Undecided
        };
        (verdict, lead)
    }

    pub fn decision(self, pair: &PairTally, names: &[String]) -> Decision {
        let (verdict, lead) = self.verdict(pair);
        let better = (verdict == Verdict::Better).then(|| names[usize::from(lead < 0.0)].clone());
        Decision {
            verdict,
            better,
            games: pair.differences.count,
            margin: self.margin,
            error_rate: ERROR_RATE,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    const TESTS: u32 = 1000;

    /// A made-up bot's scores, each equally likely, and with a long tail as real ones have.
    const USUAL: &[f64] = &[1.0, 2.0, 2.0, 4.0, 4.0, 4.0, 4.0, 8.0];
    /// The same mean from a bot that mostly does badly, so that the differences are lopsided.
    const GAMBLER: &[f64] = &[1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 4.0, 16.0];
    const MARGIN: f64 = 0.05;

    /// Runs many tests of a bot with these scores against the usual one, and gives the share of each
    /// verdict: the first is better, the second is better, too close.
    fn simulate(until: Until, scores: &[f64], lead: f64) -> [f64; 3] {
        let (mut random, mut verdicts, mut games) = (crate::seed::generator(2026), [0; 3], 0);
        for _ in 0..TESTS {
            let mut pair = PairTally::default();
            let verdict = loop {
                let mut play = |scores: &[f64], lead: f64| {
                    let score = scores[random.random_range(0..scores.len())];
                    (1000.0 * score * (1.0 + lead), random.random_bool(0.7 + lead))
                };
                let (first, second) = (play(scores, lead / 2.0), play(USUAL, -lead / 2.0));
                pair.add([first.0, second.0], [first.1, second.1]);
                match (SequentialTest { until, margin: MARGIN }).verdict(&pair) {
                    (Verdict::Better, lead) => break usize::from(lead < 0.0),
                    (Verdict::TooClose, _) => break 2,
                    (Verdict::Undecided, _) => {}
                }
            };
            verdicts[verdict] += 1;
            games += pair.differences.count;
        }
        let games = games / u64::from(TESTS);
        println!("{until:?}, {scores:?}, lead {lead}: {verdicts:?} after {games} games on average");
        verdicts.map(|count: u32| f64::from(count) / f64::from(TESTS))
    }

    #[test]
    fn wrong_verdicts_are_as_rare_as_stated() {
        for (until, scores) in [(Until::End, USUAL), (Until::End, GAMBLER), (Until::Goal, USUAL)] {
            let [first, second, _] = simulate(until, scores, 0.0);
            assert!(first + second <= ERROR_RATE);
            let [_, second, too_close] = simulate(until, scores, MARGIN);
            assert!(second + too_close <= ERROR_RATE);
        }
    }
}
