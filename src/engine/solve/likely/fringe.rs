//! The values of the fringe: the boards that kept ones lead to, but that are not kept themselves.

use super::problem::Estimate;

/// Fewer kept boards than this say too little about the guesses.
const LEAST_SAMPLES: usize = 30;
/// More would only take longer.
const MOST_SAMPLES: usize = 2000;

/// A board's two values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// If the fringe is as good as the kept boards that look like it. The search for better boards follows this.
    pub hopeful: f32,
    /// If the fringe is a little worse than the evaluator says. Play follows this.
    pub safe: f32,
}

/// Turns a guess `g` into `g / (a g + b)`, and at most `top`. That keeps 0 at 0, and scales a small risk by `b`.
#[derive(Clone, Copy, Debug)]
struct Curve {
    a: f32,
    b: f32,
    top: f32,
}

const UNCHANGED: Curve = Curve { a: 0.0, b: 1.0, top: 1.0 };

impl Curve {
    /// From guesses and their values. It has the value and the slope of their weighted regression line, at their mean.
    fn through(samples: &mut [[f32; 2]], top: f32) -> Self {
        let best = samples.iter().fold(0.0, |best: f32, sample| best.max(sample[0]));
        let usual =
            best - samples.select_nth_unstable_by(samples.len() / 2, |a, b| a[0].total_cmp(&b[0])).1[0];
        let mut sums = [0.0; 5];
        for &[guess, value] in &*samples {
            // A guess errs in proportion to its risk, and the small errors of good boards add up over many moves.
            let (x, y, weight) =
                (f64::from(guess), f64::from(value), f64::from(best - guess + usual + 1e-6).powi(-2));
            sums.iter_mut().zip([1.0, x, y, x * x, x * y]).for_each(|(sum, term)| *sum += weight * term);
        }
        let [_, x, y, xx, xy] = sums.map(|sum| sum / sums[0]);
        let y = y.max(1e-9);
        let slope = ((xy - x * y) / (xx - x * x + 1e-15)).clamp(0.4 * y / x, 1.5 * y / x);
        let b = slope * x * x / (y * y);
        // With a negative `a` the curve has a pole, which must stay above the largest guess, 1.
        Self { a: (1.0 / y - b / x).max(-0.999 * b) as f32, b: b as f32, top }
    }
}

/// How one layer's estimates become values, by their kind.
#[derive(Clone, Copy, Debug)]
pub struct Fringe {
    curves: [Curve; 4],
    trusts: [f32; 4],
}

impl Fringe {
    /// Before anything is solved. A guess is safe at `trust` times its chance.
    pub fn new(trust: f32) -> Self {
        Self { curves: [UNCHANGED; 4], trusts: [trust, trust, 1.0, 1.0] }
    }

    /// What kept boards with this estimate are worth.
    #[inline(always)]
    pub fn fit(&self, estimate: Estimate) -> f32 {
        let (Curve { a, b, top }, chance) = (self.curves[estimate.kind()], estimate.chance());
        let fit = chance / (a * chance + b);
        if fit < top { fit } else { top }
    }

    /// In a narrow pass most values rest on the fringe, and a fit with no floor would feed on its own errors.
    #[inline(always)]
    pub fn hopeful(&self, estimate: Estimate) -> f32 {
        let (fit, floor) = (self.fit(estimate), estimate.chance() * self.trusts[estimate.kind()]);
        if fit > floor { fit } else { floor }
    }

    /// Play takes the best of its moves, and so would seek out the guesses that are too high.
    #[inline(always)]
    pub fn safe(&self, estimate: Estimate) -> f32 {
        let (fit, chance) = (self.fit(estimate), estimate.chance());
        self.trusts[estimate.kind()] * if chance < fit { chance } else { fit }
    }

    #[inline(always)]
    pub fn value(&self, estimate: Estimate) -> Value {
        Value { hopeful: self.hopeful(estimate), safe: self.safe(estimate) }
    }

    /// Fits the guesses of a layer's kept boards to their values. A group with too few keeps its curve.
    pub fn fitted(mut self, estimates: &[Estimate], values: &[Value]) -> Self {
        for group in 0..Estimate::SETTLED {
            let samples = estimates.iter().zip(values).step_by(values.len() / MOST_SAMPLES + 1);
            let mut samples: Vec<[f32; 2]> = samples
                .filter(|(estimate, _)| estimate.kind() == group && estimate.chance() > 1e-6)
                .map(|(estimate, value)| [estimate.chance(), value.hopeful])
                .collect();
            if samples.len() >= LEAST_SAMPLES {
                let own = estimates.iter().zip(values).filter(|(estimate, _)| estimate.kind() == group);
                let top = own.fold(0.0, |top: f32, (_, value)| top.max(value.hopeful));
                self.curves[group] = Curve::through(&mut samples, top);
            }
        }
        self
    }
}
