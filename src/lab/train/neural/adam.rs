//! The Adam optimiser.

use crate::cpu::Cpu;
use crate::engine::eval::neural::kernels::gated;

const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;
const EPSILON: f32 = 1e-8;
/// The averages of a weight that is seldom used would decay into subnormal numbers, which are slow.
const NEGLIGIBLE: f32 = 1e-25;

/// Running averages of each weight's gradient, and of its square.
pub struct Adam {
    pub means: Vec<f32>,
    pub squares: Vec<f32>,
    pub updates: u64,
}

impl Adam {
    pub fn new(parameters: usize) -> Self {
        Self { means: vec![0.0; parameters], squares: vec![0.0; parameters], updates: 0 }
    }

    /// Moves the parameters against the gradient, and clears it.
    pub fn update(&mut self, parameters: &mut [f32], gradient: &mut [f32], rate: f32) {
        self.updates = self.updates.saturating_add(1);
        let filled = |decay: f64| 1.0 - decay.powi(self.updates.try_into().unwrap_or(i32::MAX));
        let rate = rate * (filled(SQUARE_DECAY).sqrt() / filled(MEAN_DECAY)) as f32;
        let averages = self.means.iter_mut().zip(&mut self.squares);
        Cpu::detect().run(
            #[inline(always)]
            || {
                for ((parameter, slope), (mean, square)) in parameters.iter_mut().zip(gradient).zip(averages)
                {
                    let slope = std::mem::take(slope);
                    let new_mean = *mean + (1.0 - MEAN_DECAY) as f32 * (slope - *mean);
                    *mean = gated(new_mean, new_mean.abs() - NEGLIGIBLE);
                    *square += (1.0 - SQUARE_DECAY) as f32 * (slope * slope + NEGLIGIBLE - *square);
                    *parameter -= rate * *mean / (square.sqrt() + EPSILON);
                }
            },
        );
    }
}
