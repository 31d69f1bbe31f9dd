//! Counting games as they come, in memory that does not grow with their number.

use super::stats::{self, ERROR_RATE, Moments};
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
        let mut tested = Vec::new();
        for (place, &a) in ranked.iter().enumerate() {
            tested.extend(ranked[place + 1..].iter().filter_map(|&b| self.test(a, b)));
        }
        let threshold =
            stats::holm_threshold(tested.iter().map(|&(_, p_value)| p_value).collect(), ERROR_RATE);
        for (pair, p_value) in tested {
            let better = pair.better.filter(|_| threshold.is_some_and(|threshold| p_value <= threshold));
            report.pairs.push(Pair { better, ..pair });
        }
        (report, numbers)
    }

    /// The pair with whichever bot leads as the better, and the chance of such a lead between equals.
    fn test(&self, a: usize, b: usize) -> Option<(Pair, f64)> {
        let PairTally { differences, outcomes: [[neither, only_b], [only_a, both]], .. } = self.pair(a, b);
        let (a, b) = (&self.bots[a].name, &self.bots[b].name);
        let games = Some(differences.count).filter(|&games| games > 0)?;
        // A few equal differences are luck, not certainty: the sign test needs six to reach 95%.
        let ci95 = differences.interval().filter(|[low, high]| low < high || games >= 6);
        let win_rate_ci95 = stats::paired_rate_interval(both, only_a, only_b, neither);
        let win_rate_difference = (only_a as f64 - only_b as f64) / games as f64;
        let (lead, p_value) = match self.conditions.until {
            Until::End => (differences.mean(), differences.p_value()),
            Until::Goal => (win_rate_difference, stats::paired_rate_p_value(only_a, only_b, games)),
        };
        let pair = Pair {
            a: a.clone(),
            b: b.clone(),
            games,
            mean_difference: differences.mean(),
            ci95,
            win_rate_difference,
            win_rate_ci95,
            better: Some(if lead > 0.0 { a } else { b }.clone()),
        };
        Some((pair, p_value))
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

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::lab::arena::Ending;
    use crate::{Grid, Size, Tile};

    const REPORTS: u32 = 1000;

    /// The share of reports that satisfy `counts`, of made-up bots that win this often. A win scores more, and
    /// scores have a long tail.
    fn share(until: Until, win_rates: &[f64], games: u64, counts: impl Fn(&[Pair]) -> bool) -> f64 {
        let (size, goal, mut random) = (Size::new(2, 2).unwrap(), Tile::FOUR, crate::seed::generator(7));
        let conditions = Conditions {
            size,
            goal,
            fours: crate::Fours::CLASSIC,
            from: None,
            starts: None,
            until,
            move_limit: None,
            time_limit: None,
        };
        let names: Vec<String> = (0..win_rates.len()).map(|bot| bot.to_string()).collect();
        let mut report = || {
            let mut tally = Tally::new(conditions.clone(), &names);
            for index in 0..games {
                for (bot, &rate) in win_rates.iter().enumerate() {
                    let won = random.random_bool(rate);
                    let game = GameResult {
                        seed: 0,
                        index,
                        start: None,
                        next_goal: None,
                        score: (1000.0 * (random.random_range(0.0..2.0f64) + 2.0 * f64::from(won)).exp2())
                            as u64,
                        max_tile: if won { goal } else { Tile::TWO },
                        moves: 1,
                        seconds: 1.0,
                        position: Grid::empty(size),
                        ending: Ending::Over,
                    };
                    tally.add(bot, &game);
                }
            }
            tally.report().0
        };
        (0..REPORTS).filter(|_| counts(&report().pairs)).count() as f64 / f64::from(REPORTS)
    }

    #[test]
    fn equal_bots_get_a_verdict_in_at_most_one_report_of_twenty() {
        for until in [Until::End, Until::Goal] {
            for (bots, games) in [(3, 2), (3, 5), (8, 10), (8, 30), (20, 30)] {
                let wrong = share(until, &vec![0.5; bots], games, |pairs| {
                    pairs.iter().any(|pair| pair.better.is_some())
                });
                assert!(wrong <= ERROR_RATE, "{until:?}, {bots} bots, {games} games: {wrong}");
            }
        }
    }

    #[test]
    fn a_plain_lead_is_found_among_many_pairs_in_ten_games() {
        let mut win_rates = [0.0; 11];
        win_rates[3] = 1.0;
        // A clean sweep is always enough. In SciPy, such scores pass Student's test at 5% / 55 four times in five.
        for (until, least) in [(Until::Goal, 1.0), (Until::End, 0.75)] {
            let found = share(until, &win_rates, 10, |pairs| {
                pairs.iter().any(|pair| pair.b == "0" && pair.better.as_deref() == Some("3"))
            });
            assert!(found >= least, "{until:?}: {found}");
        }
    }
}
