//! The Adam optimiser.

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;

/// Running averages of each weight's gradient, and of its square.
pub struct Adam {
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
    /// Added to each square at every step, so that a weight with next to no gradient hardly moves.
    floor: f32,
}

impl Adam {
    /// For this many weights, whose average squares start at `first_square`.
    pub fn new(weights: usize, first_square: f32, floor: f32) -> Self {
        Self { means: vec![0.0; weights], squares: vec![first_square; weights], floor }
    }

    /// The factor for the rate of this step, counted from 1, that makes up for averages which started at 0.
    pub fn bias_correction(step: u64) -> f32 {
        let filled = |decay: f32| 1.0 - f64::from(decay).powi(step.try_into().unwrap_or(i32::MAX));
        (filled(SQUARE_DECAY).sqrt() / filled(MEAN_DECAY)) as f32
    }

    /// Moves the weights along the gradient, or with a negative rate against it, and clears the gradient.
    #[inline(always)]
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        let (floor, averages) = (self.floor, self.means.iter_mut().zip(&mut self.squares));
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(averages) {
            let slope = std::mem::take(slope);
            // The tiny term keeps the mean of an idle weight from becoming subnormal, which is slow.
            *mean = MEAN_DECAY * *mean + 0.1 * slope + 1e-20;
            *square = SQUARE_DECAY * *square + 0.001 * slope * slope + floor;
            *weight += rate * *mean / square.sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Kingma and Ba show this of a gradient that stays the same, whatever its size.
    #[test]
    fn a_steady_gradient_moves_each_weight_by_the_rate() {
        let (mut adam, mut weights) = (Adam::new(3, 0.0, 1e-19), [0.0; 3]);
        for step in 1..=50 {
            adam.step(&mut weights, &mut [300.0, -0.002, 0.0], 0.01 * Adam::bias_correction(step));
        }
        let errors = [weights[0] - 0.5, weights[1] + 0.5, weights[2]];
        assert!(errors.iter().all(|error| error.abs() < 1e-4), "{weights:?}");
    }
}
