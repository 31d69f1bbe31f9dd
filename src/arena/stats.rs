//! Estimates and their 95% intervals.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;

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
            t_quantile(freedom) * (self.squares.max(0.0) / freedom as f64 / self.count as f64).sqrt();
        Some([self.mean() - margin, self.mean() + margin])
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

/// The 97.5% quantile of Student's t.
fn t_quantile(freedom: u64) -> f64 {
    let n = freedom as f64;
    if freedom > 1000 {
        // Fisher's expansion, which is good to eleven digits from here on.
        let first = (Z.powi(3) + Z) / 4.0;
        let second = (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0;
        let third = (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / 384.0;
        return Z + (first + (second + third / n) / n) / n;
    }
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = f64::midpoint(low, high);
        if central_share(middle, freedom) < 0.95 { low = middle } else { high = middle }
    }
    n.sqrt() * low.tan()
}

/// The chance that |t| is under √`freedom` · tan(`angle`). Whole degrees of freedom make it a finite sum.
fn central_share(angle: f64, freedom: u64) -> f64 {
    let (sin, cos) = angle.sin_cos();
    let odd = freedom % 2 == 1;
    let (mut sum, mut term) = (0.0, if odd { cos } else { 1.0 });
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    if odd { (angle + sin * sum) / FRAC_PI_2 } else { sin * sum }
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

    /// `stats.binomtest(k, n).proportion_ci(method="wilson")`.
    #[test]
    fn the_interval_of_a_rate_is_wilsons() {
        assert_close(wilson_interval(0, 10), [0.0, 0.27753279986288926]);
        assert_close(wilson_interval(10, 10), [0.7224672001371109, 1.0]);
        assert_close(wilson_interval(1, 1), [0.20654931437723745, 1.0]);
        assert_close(wilson_interval(78, 100), [0.6892964648501421, 0.8499871761539459]);
        assert_close(wilson_interval(1, 1000), [0.00017654637062607809, 0.0056425585979579355]);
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
