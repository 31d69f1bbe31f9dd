//! Bots side by side.

use serde::Serialize;

use super::sequential::Decision;
use super::{Conditions, GameResult, Summary, Until};

/// What a set of games says about its bots. `Display` gives tables that fit 80 columns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The bots that finished a game, in the order in which they were named.
    pub bots: Vec<BotReport>,
    /// Every two bots that have a game in common.
    pub pairs: Vec<Pair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) decision: Option<Decision>,
}

/// One bot's games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BotReport {
    /// The bot's name.
    pub bot: String,
    /// What it played.
    #[serde(flatten)]
    pub conditions: Conditions,
    /// The seed of the run; `None` when the games come from several.
    pub seed: Option<u64>,
    /// The games, by seed and index.
    pub games: Vec<GameResult>,
    /// Their statistics.
    pub summary: Summary,
}

/// Two bots on the games that both played. Differences are `a` minus `b`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pair {
    /// The bot that ranks higher.
    pub a: String,
    /// The other bot.
    pub b: String,
    /// The number of games in common.
    pub games: u64,
    /// The mean difference in score.
    pub mean_difference: f64,
    /// Its 95% interval, by Student's paired method; `None` for under six games with no spread.
    pub ci95: Option<[f64; 2]>,
    /// The difference in win rate.
    pub win_rate_difference: f64,
    /// Its 95% interval, by Newcombe's paired method.
    pub win_rate_ci95: [f64; 2],
    /// The better bot; `None` when the games cannot tell them apart. It goes by score, or by win
    /// rate where games stop at the goal, since all wins then score about the same. The chance that
    /// any of a report's pairs names a bot wrongly is at most 5%, so the more pairs there are, the clearer a lead must be.
    pub better: Option<String>,
}

impl Report {
    /// The bots, best first: by mean score, or by win rate and then time where games stop at the goal.
    pub fn ranked(&self) -> Vec<&BotReport> {
        let merit = |bot: &BotReport| match bot.conditions.until {
            Until::End => (bot.summary.mean_score, 0.0),
            Until::Goal if bot.summary.win_rate > 0.0 => {
                (bot.summary.win_rate, -bot.summary.seconds_per_game)
            }
            Until::Goal => (0.0, bot.summary.mean_score),
        };
        let merits: Vec<_> = self.bots.iter().map(merit).collect();
        super::stats::ranking(&merits).into_iter().map(|place| &self.bots[place]).collect()
    }
}
