//! CMA-ES, in Beyer and Sendhoff's form (MA-ES, 2017). It adapts a square root of the covariance directly, so
//! it needs no eigenvectors, and its whole state fits a checkpoint.

use std::f64::consts::TAU;

use rand::RngExt;
use serde::{Deserialize, Serialize};

/// About a factor of two for a weight.
const FIRST_STEP: f64 = 0.7;
/// Under noise the step drifts. Shorter ones give candidates that no games tell apart.
const STEPS: [f64; 2] = [0.1, 3.0];
const WIDENING: f64 = 1.25;

/// A normal distribution of candidates, which moves toward the better ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Strategy {
    pub mean: Vec<f64>,
    step: f64,
    /// Turns a standard normal sample into a direction. Row by row.
    shape: Vec<Vec<f64>>,
    /// The recent moves, added up. It is long when they agree.
    path: Vec<f64>,
}

impl Strategy {
    pub fn new(mean: Vec<f64>) -> Self {
        let n = mean.len();
        let shape = (0..n).map(|row| (0..n).map(|column| f64::from(row == column)).collect()).collect();
        Self { mean, step: FIRST_STEP, shape, path: vec![0.0; n] }
    }

    /// Whether a stored strategy can search this many keys.
    pub fn is_sound(&self, keys: usize) -> bool {
        let fits = |row: &Vec<f64>| row.len() == keys && row.iter().all(|number| number.abs() < 1e12);
        self.shape.len() == keys
            && self.shape.iter().chain([&self.mean, &self.path]).all(fits)
            && (STEPS[0]..=STEPS[1]).contains(&self.step)
    }

    /// Twice the usual number, since averaging over candidates is the cheapest cure for noise.
    pub fn population(&self) -> usize {
        2 * (4 + (3.0 * (self.mean.len() as f64).ln()) as usize)
    }

    /// A standard normal sample for each candidate, by Box and Muller's method.
    pub fn samples(&self, seed: u64) -> Vec<Vec<f64>> {
        let mut random = crate::seed::generator(seed);
        let mut normal = || {
            let (radius, turn) = (1.0 - random.random::<f64>(), random.random::<f64>());
            (-2.0 * radius.ln()).sqrt() * (TAU * turn).cos()
        };
        (0..self.population()).map(|_| self.mean.iter().map(|_| normal()).collect()).collect()
    }

    pub fn candidate(&self, sample: &[f64]) -> Vec<f64> {
        self.mean.iter().zip(&self.shape).map(|(mean, row)| mean + self.step * dot(row, sample)).collect()
    }

    /// Sets the candidates farther apart.
    pub fn widen(&mut self) {
        self.step = (self.step * WIDENING).min(STEPS[1]);
    }

    /// Learns from the samples, best first.
    pub fn update(&mut self, ranked: &[&[f64]]) {
        let parents = &ranked[..ranked.len() / 2];
        let log_rank = |rank: usize| ((parents.len() as f64 + 0.5) / rank as f64).ln();
        let total: f64 = (1..=parents.len()).map(log_rank).sum();
        let weights: Vec<f64> = (1..=parents.len()).map(|rank| log_rank(rank) / total).collect();
        let weighted = |of: &dyn Fn(&[f64]) -> f64| -> f64 {
            parents.iter().zip(&weights).map(|(sample, weight)| weight * of(sample)).sum()
        };

        // Hansen's default learning rates.
        let (n, mass) = (self.mean.len() as f64, 1.0 / dot(&weights, &weights));
        let path_rate = (mass + 2.0) / (mass + n + 5.0);
        let rank_one = 2.0 / ((n + 1.3).powi(2) + mass);
        let rank_mu = (2.0 * (mass - 2.0 + 1.0 / mass) / ((n + 2.0).powi(2) + mass)).min(1.0 - rank_one);
        let damping = 1.0 + path_rate + 2.0 * (((mass - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0);

        let shift: Vec<f64> = (0..self.mean.len()).map(|i| weighted(&|sample| sample[i])).collect();
        self.mean = self.candidate(&shift);
        for (path, shift) in self.path.iter_mut().zip(&shift) {
            *path = (1.0 - path_rate) * *path + (mass * path_rate * (2.0 - path_rate)).sqrt() * shift;
        }
        for row in &mut self.shape {
            let (old, along_path) = (row.clone(), dot(row, &self.path));
            for (i, entry) in row.iter_mut().enumerate() {
                *entry += rank_one / 2.0 * (along_path * self.path[i] - old[i])
                    + rank_mu / 2.0 * (weighted(&|sample| dot(&old, sample) * sample[i]) - old[i]);
            }
        }
        let length_by_chance = n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n));
        let excess = dot(&self.path, &self.path).sqrt() / length_by_chance - 1.0;
        // The shape keeps a mean square of 1, so that the limits of the step mean what they say.
        let size = (self.shape.iter().map(|row| dot(row, row)).sum::<f64>() / n).sqrt();
        self.shape.iter_mut().flatten().for_each(|entry| *entry /= size);
        self.step = (self.step * size * (path_rate / damping * excess).exp()).clamp(STEPS[0], STEPS[1]);
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_narrow_slanted_valley_to_its_lowest_point() {
        let height = |at: &[f64]| {
            1000.0 * (at[0] - at[1]).powi(2) + (at[0] + at[1] - 40.0).powi(2) + (at[2] + 7.0).powi(2)
        };
        let mut strategy = Strategy::new(vec![0.0; 3]);
        for generation in 0..60 {
            let mut samples = strategy.samples(generation);
            samples.sort_by(|a, b| height(&strategy.candidate(a)).total_cmp(&height(&strategy.candidate(b))));
            strategy.update(&samples.iter().map(Vec::as_slice).collect::<Vec<_>>());
        }
        let is_close = strategy.mean.iter().zip([20.0, 20.0, -7.0]).all(|(at, low)| (at - low).abs() < 0.2);
        assert!(is_close && strategy.is_sound(3), "{strategy:?}");
    }
}
