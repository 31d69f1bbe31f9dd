//! Estimates, their 95% intervals, and tests of a difference.

use std::collections::BTreeMap;
use std::f64::consts::LN_2;

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The most that the chance of a wrong verdict can be.
pub const ERROR_RATE: f64 = 0.05;
/// The normal distribution's 97.5% quantile.
const Z: f64 = 1.959_963_984_540_054;

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    pub count: u64,
    pub sum: f64,
    /// The sum of the squared distances from the mean.
    pub squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        let from_old_mean = value - self.mean();
        (self.count, self.sum) = (self.count + 1, self.sum + value);
        if self.count > 1 {
            self.squares += from_old_mean * (value - self.mean());
        }
    }

    /// The mean, or 0 of no values.
    pub fn mean(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    /// Student's interval for the mean. One value has none.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let margin =
            t_quantile(freedom)? * (self.squares.max(0.0) / freedom as f64 / self.count as f64).sqrt();
        Some([self.mean() - margin, self.mean() + margin])
    }

    /// The chance of a mean this far from 0 if the true one is 0, by Student's test.
    pub fn p_value(&self) -> f64 {
        if self.sum == 0.0 {
            1.0
        } else if self.squares <= 0.0 {
            // Equal values have no spread to judge by, so only their signs count.
            coin_p_value(0, self.count)
        } else {
            let freedom = (self.count - 1) as f64;
            let t = self.mean().abs() / (self.squares / freedom / self.count as f64).sqrt();
            StudentsT::new(0.0, 1.0, freedom).map_or(1.0, |student| 2.0 * student.sf(t))
        }
    }
}

/// The middle value or the mean of the middle two, from how often each value came.
pub fn median(counts: &BTreeMap<u64, u64>) -> f64 {
    let total: u64 = counts.values().sum();
    let value_at = |place: u64| {
        let mut seen = 0;
        let found = counts.iter().find(|&(_, count)| {
            seen += count;
            seen > place
        });
        found.map_or(0.0, |(&value, _)| value as f64)
    };
    f64::midpoint(value_at(total.saturating_sub(1) / 2), value_at(total / 2))
}

/// The places of these merits, from the highest down. A second number breaks a tie, and then the earlier place.
pub fn ranking(merits: &[(f64, f64)]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..merits.len()).collect();
    places.sort_by(|&a, &b| merits[b].0.total_cmp(&merits[a].0).then(merits[b].1.total_cmp(&merits[a].1)));
    places
}

/// Wilson's interval for a rate.
pub fn wilson_interval(successes: u64, trials: u64) -> [f64; 2] {
    let lower = |successes: u64| {
        if successes == 0 {
            return 0.0;
        }
        let (successes, trials) = (successes as f64, trials as f64);
        let margin = Z * (successes * (trials - successes) / trials + Z * Z / 4.0).sqrt();
        (successes + Z * Z / 2.0 - margin) / (trials + Z * Z)
    };
    [lower(successes), 1.0 - lower(trials.saturating_sub(successes))]
}

/// The interval for the first rate minus the second, when both come from the same trials: Newcombe's
/// (1998) method 10, which joins the two Wilson intervals.
pub fn paired_rate_interval(both: u64, first_only: u64, second_only: u64, neither: u64) -> [f64; 2] {
    let trials = both + first_only + second_only + neither;
    let rate_and_margins = |successes: u64| {
        let (rate, [low, high]) =
            (successes as f64 / trials.max(1) as f64, wilson_interval(successes, trials));
        (rate, rate - low, high - rate)
    };
    let (first, first_below, first_above) = rate_and_margins(both + first_only);
    let (second, second_below, second_above) = rate_and_margins(both + second_only);

    let [a, b, c, d] = [both, first_only, second_only, neither].map(|count| count as f64);
    let agreement = a * d - b * c;
    let corrected = if agreement > 0.0 { (agreement - trials as f64 / 2.0).max(0.0) } else { agreement };
    let scale = ((a + b) * (c + d) * (a + c) * (b + d)).sqrt();
    let correlation = if scale > 0.0 { corrected / scale } else { 0.0 };

    let joined = |x: f64, y: f64| (x * x - 2.0 * correlation * x * y + y * y).max(0.0).sqrt();
    [first - second - joined(first_below, second_above), first - second + joined(first_above, second_below)]
}

/// The chance of wins this uneven if two players win equally often.
///
/// McNemar's exact test looks only at the trials that one alone won, so ten wins to none out of ten are to it no
/// more than ten heads in a row. A second test therefore takes each player's result for a toss of its own, which
/// is the most that luck can do unless sharing a trial drives the results apart. They split the error rate 9 to 1.
pub fn paired_rate_p_value(first_only: u64, second_only: u64, trials: u64) -> f64 {
    let mcnemar = coin_p_value(first_only.min(second_only), first_only + second_only);
    let tosses = coin_p_value(trials - first_only.abs_diff(second_only), 2 * trials);
    (mcnemar / 0.9).min(tosses / 0.1).min(1.0)
}

/// The chance that a fair coin shows either of its sides at most this often.
fn coin_p_value(most: u64, tosses: u64) -> f64 {
    // In logarithms, since the first terms are too small for a float. `statrs` goes wrong near an even split of millions.
    let (mut log_term, mut sum) = (-(tosses as f64) * LN_2, 0.0);
    for heads in 0..=most {
        sum += log_term.exp();
        log_term += ((tosses - heads) as f64 / (heads + 1) as f64).ln();
    }
    (2.0 * sum).min(1.0)
}

/// Holm's method: the largest p-value that counts as a finding, if the chance of any false finding among them
/// all is to be at most `error_rate`. It holds however the tests depend on each other.
pub fn holm_threshold(mut p_values: Vec<f64>, error_rate: f64) -> Option<f64> {
    p_values.sort_unstable_by(f64::total_cmp);
    let tests_left = (1..=p_values.len()).rev();
    let found = p_values.into_iter().zip(tests_left).take_while(|&(p, left)| p * left as f64 <= error_rate);
    found.last().map(|(p, _)| p)
}

/// The 97.5% quantile of Student's t.
fn t_quantile(freedom: u64) -> Option<f64> {
    // `statrs` loses its digits beyond this, and by then the excess over the normal quantile falls as 1 / freedom.
    let known = freedom.min(20_000) as f64;
    let excess = StudentsT::new(0.0, 1.0, known).ok()?.inverse_cdf(0.975) - Z;
    Some(Z + excess * known / freedom as f64)
}

/// The expected intervals are from SciPy 1.17.
#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_close(found: [f64; 2], expected: [f64; 2]) {
        let close = |end: usize| (found[end] - expected[end]).abs() <= 1e-9 * expected[end].abs().max(1.0);
        assert!(close(0) && close(1), "{found:?} is not {expected:?}");
    }

    /// `stats.t.interval(0.95, n - 1, x.mean(), stats.sem(x))` and `numpy.median(x)`.
    #[test]
    fn the_interval_of_a_mean_is_students() {
        for (count, interval, middle) in [
            (2, [-21.531023680873474, 105.53102368087347], 42.0),
            (3, [16.77551808692066, 59.224481913079345], 37.0),
            (4, [9.7154315602641, 90.78456843973589], 42.0),
            (11, [31.48794351011688, 67.05751103533767], 45.0),
            (30, [42.0314016210685, 63.7685983789315], 55.0),
            (1001, [48.18497324597405, 51.960880899880095], 49.0),
            (1002, [48.181771688235216, 51.95395685467895], 49.0),
            (5000, [49.16828793785245, 50.85571206214755], 49.0),
        ] {
            let (mut moments, mut counts) = (Moments::default(), BTreeMap::new());
            for value in (1..=count).map(|i: u64| i * i * 37 % 101) {
                assert!(moments.count > 1 || moments.interval().is_none());
                moments.add(value as f64);
                *counts.entry(value).or_default() += 1;
            }
            assert_close(moments.interval().unwrap(), interval);
            assert_eq!(median(&counts), middle);
        }
    }

    /// By Fisher's expansion in 1 / freedom, whose third term is too small to matter here.
    #[test]
    fn students_quantile_holds_for_very_long_runs() {
        let found = [100_000, 100_000_000].map(|freedom| t_quantile(freedom).unwrap());
        assert_close(found, [1.9599877075346068, 1.9599640082627667]);
    }

    /// `stats.binomtest(k, n).proportion_ci(method="wilson")`.
    #[test]
    fn the_interval_of_a_rate_is_wilsons() {
        assert_close(wilson_interval(0, 10), [0.0, 0.27753279986288926]);
        assert_close(wilson_interval(10, 10), [0.7224672001371109, 1.0]);
        assert_close(wilson_interval(1, 1), [0.20654931437723745, 1.0]);
        assert_close(wilson_interval(78, 100), [0.6892964648501421, 0.8499871761539459]);
        assert_close(wilson_interval(1, 1000), [0.00017654637062607809, 0.0056425585979579355]);
    }

    /// `stats.ttest_1samp(x, 0).pvalue` and `stats.binomtest(k, n).pvalue`.
    #[test]
    fn p_values_are_those_of_students_test_and_the_binomial_test() {
        let of = |values: &[f64]| {
            let mut moments = Moments::default();
            values.iter().for_each(|&value| moments.add(value));
            moments.p_value()
        };
        assert_close(
            [of(&[1.0, 3.0]), of(&[-1.0, -4.0, 2.0, -8.0, -5.0])],
            [0.2951672353008665, 0.13541294952808453],
        );
        assert_close(
            [coin_p_value(2, 12), coin_p_value(1400, 3000)],
            [0.03857421875, 0.00027856396103923366],
        );
        assert_close([of(&[7.0]), of(&[7.0; 6])], [1.0, 2.0 / 64.0]);
    }

    #[test]
    fn holms_method_stops_at_the_first_p_value_over_its_share() {
        // The shares of 5% are a quarter, a third, a half and all of it.
        assert_eq!(holm_threshold(vec![0.04, 0.016, 0.03, 0.012], 0.05), Some(0.016));
        assert_eq!(holm_threshold(vec![0.04, 0.016, 0.03, 0.013], 0.05), None);
    }

    /// SciPy lacks this one: the values are Newcombe's formula applied to SciPy's Wilson intervals.
    #[test]
    fn the_interval_of_a_paired_difference_in_rates_is_newcombes() {
        assert_close(paired_rate_interval(36, 12, 2, 0), [0.05692958400323875, 0.3404276029749408]);
        assert_close(paired_rate_interval(20, 12, 2, 16), [0.05615642484174829, 0.32920699540014053]);
        assert_close(paired_rate_interval(53, 0, 0, 1), [-0.07293814547857702, 0.07293814547857702]);
        assert_close(paired_rate_interval(0, 30, 0, 0), [0.8394678198623838, 1.0]);
    }
}
