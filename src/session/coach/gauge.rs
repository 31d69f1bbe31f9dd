//! The statistics of one figure: from a guess for each move, and the games played out after it, to odds.
//!
//! A few hundred games cannot tell moves apart that differ by a tenth of a point, but the search can. So the games
//! set the level, and a move's distance from the best is the search's until the games show otherwise. Without that,
//! noise would order the close moves.

use super::odds::Odds;

/// A 95% interval reaches this many standard errors each way.
pub const Z95: f64 = 1.96;
/// The search's idea of what a move costs is out by about this share of itself, and by no more than this share of a sure win.
const DOUBT_OF_COST: f64 = 0.8;
const MOST_DOUBT: f64 = 0.2;
/// Games overrule the search once they differ from it by this many standard errors.
const CLEAR: f64 = 2.5;
/// Unseen losses that are allowed for. With none seen in `n` games, the interval is then about 3 / `n` wide, as it should be.
const UNSEEN: f64 = 2.0;
/// No move is settled with fewer games.
const LEAST_GAMES: f64 = 12.0;

/// One game that was played out.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// 0 if it was lost, and otherwise the chance that remained.
    pub result: f64,
    /// How much better its new tiles were than the mean, in any unit. The mean of that is 0.
    pub luck: f64,
}

/// Sums over the games after one move.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    games: f64,
    results: f64,
    lucks: f64,
    /// The part of the results that is from games which ended astray.
    astray: f64,
    /// Of result², result x luck, and luck².
    products: [f64; 3],
}

impl Tally {
    /// The products, taken about the means.
    fn spreads(&self) -> [f64; 3] {
        let Self { games, results, lucks, products: [a, b, c], .. } = *self;
        let games = games.max(1.0);
        [a - results * results / games, b - results * lucks / games, c - lucks * lucks / games]
    }
}

/// What is known of a legal move before any game.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    Exact(f64),
    /// Only the ratios between the moves' guesses count. The truth is not above the ceiling.
    Open {
        guess: f64,
        ceiling: f64,
    },
}

/// A mean, and the variance of its error.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub mean: f64,
    pub variance: f64,
}

/// One figure for each move, by direction number.
#[derive(Clone, Debug)]
pub struct Gauge {
    starts: [Option<Start>; 4],
    /// What the best of the open moves is thought to have, if anything is known.
    level: Option<Estimate>,
    /// The most that a game's result can be. Its error is that of the pass rates, which no game narrows.
    top: Estimate,
    /// The share of its result that a game which ended astray really keeps.
    kept_astray: Estimate,
    tallies: [Tally; 4],
}

impl Gauge {
    pub fn new(starts: [Option<Start>; 4], level: Option<Estimate>) -> Self {
        let whole = Estimate { mean: 1.0, variance: 0.0 };
        Self { starts, level, top: whole, kept_astray: whole, tallies: Default::default() }
    }

    pub fn with_top(self, top: Estimate) -> Self {
        Self { top, ..self }
    }

    pub fn games(&self, way: usize) -> u64 {
        self.tallies[way].games as u64
    }

    pub fn add(&mut self, way: usize, Outcome { result, luck }: Outcome) {
        let tally = &mut self.tallies[way];
        tally.games += 1.0;
        tally.results += result;
        tally.lucks += luck;
        for (sum, product) in tally.products.iter_mut().zip([result * result, result * luck, luck * luck]) {
            *sum += product;
        }
    }

    /// Says that a result which was added is from a game that ended astray.
    pub fn mark_astray(&mut self, way: usize, result: f64) {
        self.tallies[way].astray += result;
    }

    pub fn set_kept_astray(&mut self, share: Estimate) {
        self.kept_astray = share;
    }

    /// The most that the error of that share adds to a move's variance.
    pub fn variance_astray(&self) -> f64 {
        self.tallies.iter().map(|tally| self.variance_astray_of(tally)).fold(0.0, f64::max)
    }

    fn variance_astray_of(&self, tally: &Tally) -> f64 {
        (tally.astray / tally.games.max(1.0)).powi(2) * self.kept_astray.variance
    }

    /// The move that most needs another game; `None` once every interval is within `precision` each way.
    ///
    /// The moves share the `work`, and not the games, since a game after a blunder can cost ten times as much. The
    /// search's best move has a double share.
    pub fn neediest(&self, precision: f64, work: [u64; 4]) -> Option<usize> {
        let estimates = self.estimates();
        let is_needy = |&way: &usize| {
            let shared = self.variance_astray_of(&self.tallies[way]).min(0.5 * (precision / Z95).powi(2));
            let is_wide = |estimate: Estimate| Z95 * (estimate.variance + shared).sqrt() > precision;
            self.tallies[way].games < LEAST_GAMES || estimates[way].is_none_or(is_wide)
        };
        let best = self.best().map(|(way, _)| way);
        let spent = |&way: &usize| if Some(way) == best { work[way] } else { 2 * work[way] };
        self.open().map(|(way, _)| way).filter(is_needy).min_by_key(spent)
    }

    pub fn odds(&self) -> [Option<Odds>; 4] {
        let estimates = self.estimates();
        std::array::from_fn(|way| match self.starts[way]? {
            Start::Exact(chance) => Some(Odds::exact(chance)),
            Start::Open { ceiling, .. } => {
                let Estimate { mean, variance } = estimates[way]?;
                let margin =
                    Z95 * (variance + self.top.variance + self.variance_astray_of(&self.tallies[way])).sqrt();
                Some(Odds::estimate(mean.clamp(0.0, ceiling), margin))
            }
        })
    }

    fn open(&self) -> impl Iterator<Item = (usize, f64)> + '_ {
        (0..4).filter_map(|way| match self.starts[way]? {
            Start::Open { guess, .. } => Some((way, guess)),
            Start::Exact(_) => None,
        })
    }

    fn best(&self) -> Option<(usize, f64)> {
        self.open().reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    /// Each move's games by themselves, with their luck subtracted at the rate that leaves the least variance.
    fn measured(&self) -> [Option<Estimate>; 4] {
        let spreads = self.tallies.map(|tally| tally.spreads());
        let [together, of_luck] = [1, 2].map(|at| spreads.iter().map(|spread| spread[at]).sum::<f64>());
        let games: f64 = self.tallies.iter().map(|tally| tally.games).sum();
        // A few games fit any rate.
        let belief = (1.0 - LEAST_GAMES / games).max(0.0);
        let rate = if of_luck > 1e-12 { belief * (together / of_luck).max(0.0) } else { 0.0 };
        std::array::from_fn(|way| {
            let (Tally { games, results, lucks, astray, .. }, [a, b, c]) = (self.tallies[way], spreads[way]);
            let left = (a - 2.0 * rate * b + rate * rate * c).max(0.0) + UNSEEN * self.top.mean.powi(2);
            (games > 0.0).then(|| Estimate {
                mean: (results - rate * lucks - (1.0 - self.kept_astray.mean) * astray) / games,
                variance: (left / (games * games)).max(1e-18),
            })
        })
    }

    /// Each open move's figure is taken to be the level times its share of the best guess, plus an error of the
    /// search's. These are the means and variances that follow if all the errors are normal.
    pub fn estimates(&self) -> [Option<Estimate>; 4] {
        let (measured, mut estimates) = (self.measured(), [None; 4]);
        let Some((best, best_guess)) = self.best() else { return estimates };
        let share = |guess: f64| if best_guess > 0.0 { guess.max(0.0) / best_guess } else { 1.0 };
        let doubt = |way: usize, share: f64| {
            let usual = ((DOUBT_OF_COST * (1.0 - share)).min(MOST_DOUBT) * self.top.mean).powi(2);
            let Some((own, best)) = measured[way].zip(measured[best]) else { return usual };
            let noise = own.variance + share * share * best.variance;
            usual + ((own.mean - share * best.mean).powi(2) - CLEAR * CLEAR * noise).max(0.0)
        };
        // With no guess, any level is as likely as another, which keeps a few wins from looking like a certainty.
        let any_level =
            measured.iter().any(Option::is_some).then_some(Estimate { mean: 0.5, variance: 1.0 / 12.0 });
        let level = self.level.or(any_level);
        let (mut weight, mut sum) = level.map_or((0.0, 0.0), |Estimate { mean, variance }| {
            // A guess that the games refute counts for as little.
            let miss = measured[best].map_or(0.0, |own| (own.mean - mean).powi(2) - own.variance);
            let variance = variance.max(miss).max(1e-18);
            (1.0 / variance, mean / variance)
        });
        for (way, guess) in self.open() {
            let (Some(own), share) = (measured[way], share(guess)) else { continue };
            let variance = own.variance + doubt(way, share);
            weight += share * share / variance;
            sum += share * own.mean / variance;
        }
        for (way, guess) in self.open().filter(|_| weight > 0.0) {
            let share = share(guess);
            let (expected, of_level, doubt) =
                (share * sum / weight, share * share / weight, doubt(way, share));
            estimates[way] = Some(match measured[way] {
                None => Estimate { mean: expected, variance: of_level + doubt },
                Some(own) => {
                    let trust = doubt / (doubt + own.variance);
                    let mean = expected + trust * (own.mean - expected);
                    // What the games say and is not believed may still be true.
                    let ignored = (0.5 * (own.mean - mean)).powi(2);
                    Estimate {
                        mean,
                        variance: trust * own.variance + (1.0 - trust).powi(2) * of_level + ignored,
                    }
                }
            });
        }
        estimates
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two moves with these guesses, which win so many games of a thousand.
    fn chances(guesses: [f64; 2], wins: [u32; 2]) -> [f64; 2] {
        let open = |guess| Some(Start::Open { guess, ceiling: 1.0 });
        let mut gauge = Gauge::new([open(guesses[0]), open(guesses[1]), None, None], None);
        for (way, game) in (0..2).flat_map(|way| (0..1000).map(move |game| (way, game))) {
            gauge.add(way, Outcome { result: f64::from(game < wins[way]), luck: 0.0 });
        }
        [0, 1].map(|way| gauge.odds()[way].unwrap().chance)
    }

    #[test]
    fn noise_does_not_reorder_close_moves_but_a_clear_result_overrules_the_search() {
        let [first, second] = chances([0.8, 0.799], [790, 810]);
        assert!(first > second && (first - 0.8).abs() < 0.005, "{first} {second}");
        let [first, second] = chances([0.8, 0.799], [600, 900]);
        assert!((first - 0.6).abs() < 0.005 && (second - 0.9).abs() < 0.005, "{first} {second}");
        assert!(chances([0.7, 0.45], [1000, 1000]).iter().all(|&chance| chance > 0.999));
    }

    #[test]
    fn luck_that_explains_the_results_is_taken_out_of_them() {
        // A fair coin that happened to win 70 times of 100.
        let mut gauge = Gauge::new([Some(Start::Open { guess: 1.0, ceiling: 1.0 }), None, None, None], None);
        for result in (0..100).map(|game| f64::from(game < 70)) {
            gauge.add(0, Outcome { result, luck: 40.0 * (result - 0.5) });
        }
        let odds = gauge.odds()[0].unwrap();
        assert!((odds.chance - 0.5).abs() < 0.03 && odds.margin() < 0.04, "{odds:?}");
    }
}
