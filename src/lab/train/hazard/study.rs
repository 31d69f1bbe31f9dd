//! Solving a stretch of 4x4 with a copy of the network that learns each pass's values.
//!
//! The network knows how its own play fares, and so undervalues the rescues that the solver finds. Taught the
//! solver's values, it carries a rescue that was found in one layer over to all the others. That finds in a few narrow
//! passes what the untaught network needs many wide ones for.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::episode::Sample;
use super::lesson::{Descent, learn};
use crate::board::Packed;
use crate::engine::eval::hazard::{Network, STAGES, baseline, stage};
use crate::engine::solve::likely::{Entry, Layer, Settings, Solver};
use crate::engine::solve::{SolveError, Watch};
use crate::engine::tablebase::{Classic, Task};
use crate::seed::generator;

/// The samples between two looks at the stop flag.
const BATCH: usize = 16_000;
const MOST_SAMPLES: usize = 3_000_000;
/// The first boards of a stage are those whose small tiles add up to less than this.
const FIRST_BOARDS: u32 = 100;
/// Boards are taught until their tiles add up to this much more than the goal.
const LATE: u32 = 40;
/// What a guess loses if the walls have left their places, in temperatures.
const AWAY: f32 = 2.0;
/// The width of each pass, in sixteenths of the last. The guide is taught after all but the last two.
const WIDTHS: [usize; 14] = [1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 10, 12, 14, 16];
/// The samples over which the steps grow at first.
const WARM_UP: f32 = 500_000.0;

/// A guide, and what teaches it.
pub struct Study<'a> {
    /// The untaught network.
    judge: &'a Network,
    guide: Network,
    descent: Descent,
    taught: usize,
}

impl<'a> Study<'a> {
    /// All the passes of a [solve](Study::solve) come to this many of its widest.
    pub const PASSES: f32 = 90.0 / 16.0;

    /// With a guide that knows what the network does.
    pub fn new(judge: &'a Network) -> Result<Self, SolveError> {
        let guide = judge.copy().map_err(|_| SolveError::NoMemory)?;
        let descent = Descent::new(&guide.nnue).map_err(|_| SolveError::NoMemory)?;
        Ok(Self { judge, guide, descent, taught: 0 })
    }

    /// A solver with the guide as it is now, which goes on from the layers of an `earlier` one.
    pub fn solver<'s>(
        &'s self,
        task: &'s Task,
        entries: &[Entry],
        settings: Settings,
        earlier: Vec<Layer>,
    ) -> Solver<Classic<'s>> {
        let first_sum = entries.iter().map(|entry| entry.after.tile_sum()).min().unwrap_or(task.last_sum);
        let home = entries.first().map_or(Packed(0), |entry| entry.after);
        let game = self.game(task).at_home_on(home, 1.0 - AWAY * settings.temperature);
        let mut solver = Solver::new(game, entries, first_sum, task.last_sum, settings);
        solver.resume(earlier);
        solver
    }

    fn game<'s>(&'s self, task: &'s Task) -> Classic<'s> {
        Classic::new(task, self.judge).guided_by(&self.guide)
    }

    /// The settings that suit a task, by the network's own estimate of its best entry.
    pub fn first_settings(&self, task: &Task, entries: &[Entry]) -> Settings {
        let untaught = self.solver(task, entries, Settings::at(1.0), Vec::new());
        let chances = entries.iter().map(|entry| untaught.value(entry.after, entry.after.tile_sum()).hopeful);
        Settings::for_risk(0.5 * (1.0 - chances.fold(0.0, f32::max)))
    }

    /// Solves a task in passes that grow to this width.
    pub fn solve<'s>(
        &'s mut self,
        task: &'s Task,
        entries: &[Entry],
        settings: Settings,
        width: usize,
        watch: Watch,
    ) -> Result<Solver<Classic<'s>>, SolveError> {
        let (quiet, lessons) = (Watch { progress: &|_| (), ..watch }, WIDTHS.len() - 2);
        let pass = |solver: &mut Solver<Classic>, number: usize| {
            watch.report(
                WIDTHS[..number].iter().sum::<usize>() as f32 / WIDTHS.iter().sum::<usize>() as f32,
            )?;
            solver.forget_moves();
            solver.pass((WIDTHS[number] * width).div_ceil(16), quiet)?;
            Ok::<_, SolveError>(solver.is_exact())
        };
        let mut layers = Vec::new();
        for number in 0..lessons {
            let mut solver = self.solver(task, entries, settings, layers);
            let is_exact = pass(&mut solver, number)?;
            layers = solver.into_layers();
            if is_exact {
                break;
            }
            self.teach(task, &layers, settings, 1.0 - 0.8 * number as f32 / lessons as f32, quiet)?;
        }
        let mut solver = self.solver(task, entries, settings, layers);
        for number in lessons..WIDTHS.len() {
            if pass(&mut solver, number)? {
                break;
            }
        }
        Ok(solver)
    }

    /// Teaches the values of a pass that had these settings, at this share of the usual learning rates.
    pub fn teach(
        &mut self,
        task: &Task,
        layers: &[Layer],
        settings: Settings,
        pace: f32,
        watch: Watch,
    ) -> Result<(), SolveError> {
        let mut random = generator(self.taught as u64);
        // Past the goal's sum, the values say more of the time that is left than of the boards.
        let is_early =
            |layer: &Layer| layer.boards.first().is_none_or(|board| board.tile_sum() < task.goal_sum + LATE);
        let layers = &layers[..layers.iter().take_while(|layer| is_early(layer)).count()];
        let count = layers.iter().map(|layer| layer.boards.len()).sum::<usize>().min(MOST_SAMPLES);
        // Small risks have small gradients.
        let pace = pace * 0.1 / settings.temperature.sqrt().sqrt();
        let mut samples = self.samples(task, layers, count, random.random());
        samples.shuffle(&mut random);
        for (done, batch) in samples.chunks(BATCH).enumerate() {
            let done = (done * BATCH) as f32 / samples.len() as f32;
            watch.report(done)?;
            self.taught += batch.len();
            // Short last steps leave less noise.
            let pace = pace * (1.0 - 0.8 * done) * (self.taught as f32 / WARM_UP).min(1.0);
            learn(&mut self.descent, &mut self.guide, batch, pace, 0.9999);
        }
        Ok(())
    }

    /// A stage's baseline scales the guesses in all stages before it. So it must come of that stage's own first boards:
    /// the values of earlier ones may rest on those very guesses.
    fn set_baselines(&mut self, task: &Task, layers: &[Layer]) {
        let mut tops = [0.0_f32; STAGES];
        for layer in layers {
            let least = 1e-3 * layer.masses.iter().sum::<f32>();
            for ((&board, value), &mass) in layer.boards.iter().zip(&layer.values).zip(&layer.masses) {
                let board = if mass > least { task.real(board) } else { continue };
                if board.tile_sum() < 512 * stage(board) as u32 + FIRST_BOARDS {
                    tops[stage(board)] = tops[stage(board)].max(value.hopeful);
                }
            }
        }
        for (stage, &top) in tops.iter().enumerate().rev().filter(|pair| *pair.1 > 0.0) {
            let later = self.game(task).tail(stage);
            self.guide.baselines[stage] = baseline((1.0 - top / later).max(0.0));
        }
    }

    /// Draws boards by the fourth root of their mass: the rare ones are most like the fringe that the guide is for.
    fn samples(&mut self, task: &Task, layers: &[Layer], count: usize, mut credit: f32) -> Vec<Sample> {
        let before = self.guide.baselines;
        self.set_baselines(task, layers);
        // Values that rest on guesses are on the old scale. Where that was higher, they would seem better than certain.
        let tail = |stage: usize| {
            let later = before.iter().zip(self.guide.baselines).take(task.last_stage() + 1).skip(stage + 1);
            later.map(|(before, now)| 1.0 - before.min(now)).product::<f32>()
        };
        let mut samples = Vec::with_capacity(count + layers.len());
        for layer in layers {
            let weights = layer.masses.iter().map(|mass| mass.sqrt().sqrt());
            let scale = count as f32 / (layers.len() as f32 * weights.clone().sum::<f32>());
            for ((&after, value), weight) in layer.boards.iter().zip(&layer.values).zip(weights) {
                credit += weight * scale;
                while credit >= 1.0 {
                    credit -= 1.0;
                    let after = task.real(after);
                    samples
                        .push(Sample { after, target: (1.0 - value.hopeful / tail(stage(after))).max(1e-6) });
                }
            }
        }
        samples
    }
}
