//! Estimates and their 95% intervals.

use std::f64::consts::FRAC_PI_2;

/// The normal distribution's 97.5% quantile.
const Z: f64 = 1.959_963_984_540_054;

/// The arithmetic mean, or 0 of no values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

/// The middle value or the mean of the middle two, or 0 of no values.
pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let outside = sorted.len().saturating_sub(1) / 2;
    mean(&sorted[outside..sorted.len() - outside])
}

/// Student's interval for the mean. One value has none.
pub fn mean_interval(values: &[f64]) -> Option<[f64; 2]> {
    let freedom = values.len().checked_sub(1).filter(|&freedom| freedom > 0)?;
    let mean = mean(values);
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / freedom as f64;
    let margin = t_quantile(freedom) * (variance / values.len() as f64).sqrt();
    Some([mean - margin, mean + margin])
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
fn t_quantile(freedom: usize) -> f64 {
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
fn central_share(angle: f64, freedom: usize) -> f64 {
    let (sin, cos) = angle.sin_cos();
    let odd = freedom % 2 == 1;
    let (mut sum, mut term) = (0.0, if odd { cos } else { 1.0 });
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    if odd { (angle + sin * sum) / FRAC_PI_2 } else { sin * sum }
}
