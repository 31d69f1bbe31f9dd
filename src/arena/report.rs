//! Bots side by side.

use serde::Serialize;

use super::{Conditions, GameResult, Results, Summary, Until, stats};

/// What a set of games says about its bots. `Display` gives tables that fit 80 columns.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The bots that finished a game, in the order in which they were named.
    pub bots: Vec<BotReport>,
    /// Every two bots that have a game in common.
    pub pairs: Vec<Pair>,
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
    /// rate where games stop at the goal, since all wins then score about the same.
    pub better: Option<String>,
}

impl Report {
    pub(super) fn new(results: Results) -> Self {
        let Results { conditions, bots } = results;
        let bots = bots.into_iter().filter(|(_, games)| !games.is_empty());
        let bots = bots.map(|(bot, games)| BotReport::new(bot, &conditions, games.into_values().collect()));
        let mut report = Self { bots: bots.collect(), pairs: Vec::new() };
        let ranked = report.ranked();
        let pairs =
            ranked.iter().enumerate().flat_map(|(place, a)| ranked[place + 1..].iter().map(move |b| (a, b)));
        report.pairs = pairs.filter_map(|(a, b)| Pair::new(a, b)).collect();
        report
    }

    /// The bots, best first: by mean score, or by win rate and then time where games stop at the goal.
    pub fn ranked(&self) -> Vec<&BotReport> {
        let merit = |bot: &BotReport| match bot.conditions.until {
            Until::End => (bot.summary.mean_score, 0.0),
            Until::Goal if bot.summary.win_rate > 0.0 => {
                (bot.summary.win_rate, -bot.summary.seconds_per_game)
            }
            Until::Goal => (0.0, bot.summary.mean_score),
        };
        let mut bots: Vec<&BotReport> = self.bots.iter().collect();
        bots.sort_by(|a, b| merit(b).0.total_cmp(&merit(a).0).then(merit(b).1.total_cmp(&merit(a).1)));
        bots
    }
}

impl BotReport {
    fn new(bot: String, conditions: &Conditions, games: Vec<GameResult>) -> Self {
        let seed =
            games.first().map(|game| game.seed).filter(|&seed| games.iter().all(|game| game.seed == seed));
        let summary = Summary::new(&games, conditions.goal);
        Self { bot, conditions: conditions.clone(), seed, games, summary }
    }

    fn same_game(&self, other: &GameResult) -> Option<&GameResult> {
        let found =
            self.games.binary_search_by_key(&(other.seed, other.index), |game| (game.seed, game.index));
        self.games.get(found.ok()?)
    }
}

impl Pair {
    fn new(a: &BotReport, b: &BotReport) -> Option<Self> {
        let goal = a.conditions.goal;
        let mut differences = Vec::new();
        let mut outcomes = [[0; 2]; 2];
        for (own, other) in a.games.iter().filter_map(|own| Some((own, b.same_game(own)?))) {
            differences.push(own.score as f64 - other.score as f64);
            outcomes[usize::from(own.is_win(goal))][usize::from(other.is_win(goal))] += 1;
        }
        let games = Some(differences.len() as u64).filter(|&games| games > 0)?;
        let [[neither, only_b], [only_a, both]] = outcomes;
        // A few equal differences are luck, not certainty: the sign test needs six to reach 95%.
        let ci95 = stats::mean_interval(&differences).filter(|[low, high]| low < high || games >= 6);
        let win_rate_ci95 = stats::paired_rate_interval(both, only_a, only_b, neither);
        let better = match if a.conditions.until == Until::Goal { Some(win_rate_ci95) } else { ci95 } {
            Some([low, _]) if low > 0.0 => Some(a.bot.clone()),
            Some([_, high]) if high < 0.0 => Some(b.bot.clone()),
            _ => None,
        };
        Some(Self {
            a: a.bot.clone(),
            b: b.bot.clone(),
            games,
            mean_difference: stats::mean(&differences),
            ci95,
            win_rate_difference: (only_a as f64 - only_b as f64) / games as f64,
            win_rate_ci95,
            better,
        })
    }
}
