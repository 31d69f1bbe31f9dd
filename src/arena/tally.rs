//! Counting games as they come, in memory that does not grow with their number.

use super::stats::{self, Moments};
use super::summary::BotTally;
use super::{BotReport, Conditions, GameResult, Pair, Report, Until};

/// The running sums behind a [`Report`]. Games must come by seed, by index, then by bot.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    conditions: Conditions,
    bots: Vec<Entrant>,
    /// The seed and index of the last game.
    current: (u64, u64),
    /// The bots that have played that game, with their scores and whether they won.
    played: Vec<(usize, f64, bool)>,
}

#[derive(Clone, Debug)]
struct Entrant {
    name: String,
    games: BotTally,
    /// The seeds of its first game and its last.
    seeds: Option<[u64; 2]>,
    /// Against each bot with a lower number.
    pairs: Vec<PairTally>,
}

/// The games that two bots both played.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PairTally {
    /// The first bot's score minus the second's.
    pub differences: Moments,
    /// Both bots' scores, added up.
    pub points: f64,
    /// The games by whether the first bot won, then whether the second did.
    pub outcomes: [[u64; 2]; 2],
}

impl Tally {
    pub fn new(conditions: Conditions, names: &[String]) -> Self {
        let entrant = |(number, name): (usize, &String)| Entrant {
            name: name.clone(),
            games: BotTally::default(),
            seeds: None,
            pairs: vec![PairTally::default(); number],
        };
        let bots = names.iter().enumerate().map(entrant).collect();
        Self { conditions, bots, current: (0, 0), played: Vec::new() }
    }

    pub fn add(&mut self, bot: usize, game: &GameResult) {
        if std::mem::replace(&mut self.current, (game.seed, game.index)) != self.current {
            self.played.clear();
        }
        let (score, won) = (game.score as f64, game.is_win(self.conditions.goal));
        let entrant = &mut self.bots[bot];
        entrant.games.add(game, &self.conditions);
        entrant.seeds.get_or_insert([game.seed; 2])[1] = game.seed;
        for &(other, other_score, other_won) in &self.played {
            entrant.pairs[other].add([other_score, score], [other_won, won]);
        }
        self.played.push((bot, score, won));
    }

    pub(super) fn pair(&self, first: usize, second: usize) -> PairTally {
        if first < second { self.bots[second].pairs[first] } else { self.bots[first].pairs[second].swapped() }
    }

    /// The statistics, without the games themselves. Each bot is listed with its number.
    pub fn report(&self) -> (Report, Vec<usize>) {
        let bot_report = |(number, entrant): (usize, &Entrant)| {
            let report = BotReport {
                bot: entrant.name.clone(),
                conditions: self.conditions.clone(),
                seed: entrant.seeds.and_then(|[first, last]| (first == last).then_some(first)),
                games: Vec::new(),
                summary: entrant.games.summary(self.conditions.goal)?,
            };
            Some((report, number))
        };
        let (bots, numbers) = self.bots.iter().enumerate().filter_map(bot_report).unzip();
        let mut report = Report { bots, pairs: Vec::new(), decision: None };
        let number_of = |bot: &BotReport| self.bots.iter().position(|entrant| entrant.name == bot.bot);
        let ranked: Vec<usize> = report.ranked().into_iter().filter_map(number_of).collect();
        for (place, &a) in ranked.iter().enumerate() {
            report.pairs.extend(ranked[place + 1..].iter().filter_map(|&b| self.judge(a, b)));
        }
        (report, numbers)
    }

    fn judge(&self, a: usize, b: usize) -> Option<Pair> {
        let PairTally { differences, outcomes: [[neither, only_b], [only_a, both]], .. } = self.pair(a, b);
        let (a, b) = (&self.bots[a].name, &self.bots[b].name);
        let games = Some(differences.count).filter(|&games| games > 0)?;
        // A few equal differences are luck, not certainty: the sign test needs six to reach 95%.
        let ci95 = differences.interval().filter(|[low, high]| low < high || games >= 6);
        let win_rate_ci95 = stats::paired_rate_interval(both, only_a, only_b, neither);
        let better = match if self.conditions.until == Until::Goal { Some(win_rate_ci95) } else { ci95 } {
            Some([low, _]) if low > 0.0 => Some(a.clone()),
            Some([_, high]) if high < 0.0 => Some(b.clone()),
            _ => None,
        };
        Some(Pair {
            a: a.clone(),
            b: b.clone(),
            games,
            mean_difference: differences.mean(),
            ci95,
            win_rate_difference: (only_a as f64 - only_b as f64) / games as f64,
            win_rate_ci95,
            better,
        })
    }
}

impl PairTally {
    pub fn add(&mut self, [first, second]: [f64; 2], [first_won, second_won]: [bool; 2]) {
        self.differences.add(first - second);
        self.points += first + second;
        self.outcomes[usize::from(first_won)][usize::from(second_won)] += 1;
    }

    fn swapped(self) -> Self {
        let [[neither, only_second], [only_first, both]] = self.outcomes;
        Self {
            differences: Moments { sum: 0.0 - self.differences.sum, ..self.differences },
            outcomes: [[neither, only_first], [only_second, both]],
            ..self
        }
    }
}
