//! Solving a stretch of 4x4 with a copy of the network that learns each pass's values.
//!
//! The network knows how its own play fares, and so undervalues the rescues that the solver finds. Taught the
//! solver's values, it carries a rescue that was found in one layer over to all the others. That finds in a few narrow
//! passes what the untaught network needs many wide ones for.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::descent::Descent;
use super::episode::Sample;
use crate::cpu::Cpu;
use crate::eval::hazard::{Network, stage};
use crate::seed::generator;
use crate::solve::classic::{Classic, End};
use crate::solve::likely::{Entry, Layer, Settings, Solver};
use crate::solve::{SolveError, Watch};

/// The samples between two looks at the stop flag.
const BATCH: usize = 16_000;
const MOST_SAMPLES: usize = 3_000_000;
const UNTAUGHT_LAYERS: usize = 16;
/// The samples over which the steps grow at first.
const WARM_UP: f32 = 500_000.0;

/// A guide, and what teaches it.
pub struct Study<'a> {
    /// The untaught network, which values the far end.
    judge: &'a Network,
    guide: Network,
    descent: Descent,
    taught: usize,
}

impl<'a> Study<'a> {
    /// With a guide that knows what the network does.
    pub fn new(judge: &'a Network) -> Result<Self, SolveError> {
        let mut guide = judge.copy().map_err(|_| SolveError::NoMemory)?;
        let descent = Descent::new(&mut guide).map_err(|_| SolveError::NoMemory)?;
        Ok(Self { judge, guide, descent, taught: 0 })
    }

    /// A solver with the guide as it is now, which goes on from the layers of an `earlier` one.
    pub fn solver(
        &self,
        entries: &[Entry],
        first_sum: u32,
        end: End,
        settings: Settings,
        earlier: Vec<Layer>,
    ) -> Solver<Classic<'_>> {
        let game = Classic { guide: &self.guide, judge: self.judge, end };
        let mut solver = Solver::new(game, entries, first_sum, end.last_sum, settings);
        solver.resume(earlier);
        solver
    }

    /// Teaches the values of a pass that had these settings, at this share of the usual learning rates.
    pub fn teach(
        &mut self,
        layers: &[Layer],
        end: End,
        settings: Settings,
        pace: f32,
        watch: Watch,
    ) -> Result<(), SolveError> {
        let mut random = generator(self.taught as u64);
        // The values near the far end are little more than the judge's own.
        let layers = &layers[..layers.len().saturating_sub(UNTAUGHT_LAYERS)];
        let count = layers.iter().map(|layer| layer.boards.len()).sum::<usize>().min(MOST_SAMPLES);
        // Small risks have small gradients.
        let pace = pace * 0.1 / settings.temperature.sqrt().sqrt();
        let mut samples = self.samples(layers, end, count, random.random());
        samples.shuffle(&mut random);
        for (done, batch) in samples.chunks(BATCH).enumerate() {
            let done = (done * BATCH) as f32 / samples.len() as f32;
            watch.report(done)?;
            self.taught += batch.len();
            // Short last steps leave less noise.
            let pace = pace * (1.0 - 0.8 * done) * (self.taught as f32 / WARM_UP).min(1.0);
            Cpu::detect().run(
                #[inline(always)]
                || self.descent.learn(&mut self.guide, batch, pace, 0.9999),
            );
        }
        Ok(())
    }

    /// Draws boards by the fourth root of their mass: the rare ones are most like the fringe that the guide is for.
    fn samples(&mut self, layers: &[Layer], end: End, count: usize, mut credit: f32) -> Vec<Sample> {
        // A baseline caps the values of the stage before it, so each is set from the best of those.
        let mut tops = [0.0_f32; crate::eval::hazard::STAGES];
        for layer in layers {
            for ((&board, value), _) in
                layer.boards.iter().zip(&layer.values).zip(&layer.masses).filter(|pair| *pair.1 > 1e-3)
            {
                tops[stage(board)] = tops[stage(board)].max(value.hopeful);
            }
        }
        for (stage, &top) in tops.iter().enumerate().rev().skip(1).filter(|pair| *pair.1 > 0.0) {
            let later = Classic::new(&self.guide, end).tail(stage + 1);
            self.guide.baselines[stage + 1] = 0.9 * (1.0 - top / later).max(0.0);
        }
        let game = Classic::new(&self.guide, end);
        let mut samples = Vec::with_capacity(count + layers.len());
        for layer in layers {
            let weights = layer.masses.iter().map(|mass| mass.sqrt().sqrt());
            let scale = count as f32 / (layers.len() as f32 * weights.clone().sum::<f32>());
            for ((&after, value), weight) in layer.boards.iter().zip(&layer.values).zip(weights) {
                credit += weight * scale;
                while credit >= 1.0 {
                    credit -= 1.0;
                    samples.push(Sample {
                        after,
                        target: (1.0 - value.hopeful / game.tail(stage(after))).max(1e-6),
                    });
                }
            }
        }
        samples
    }
}
