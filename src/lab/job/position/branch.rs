//! The solves of one 4x4 position: one for each way in which its moves leave the large tiles.
//!
//! In one solve for all, a move that spoils the large tiles would take the whole width. Its boards are crowded, so
//! they are few and likely, and they are in danger, which counts extra. The good moves would be left to guesses.

use std::mem::take;

use super::{chances_after, entries};
use crate::board::Packed;
use crate::engine::eval::hazard::Network;
use crate::engine::solve::likely::{Entry, Layer, Settings};
use crate::engine::solve::{SolveError, Watch};
use crate::engine::tablebase::{Precision, Stretch, Task, placement};
use crate::lab::train::hazard::Study;

/// A branch is a rival while its chance is at least this share of the best.
const RIVAL: f32 = 0.97;
/// The width of any other, as a share of a rival's.
const SIDELINE: f32 = 0.15;

/// The moves that leave the large tiles alike, and their solve.
pub(super) struct Branch<'a> {
    task: &'a Task,
    /// By direction number, for its own moves.
    afters: [Option<Packed>; 4],
    entries: Vec<Entry>,
    study: Study<'a>,
    settings: Settings,
    /// Those of the last pass, whose width this is.
    layers: Vec<Layer>,
    width: usize,
    /// After each of its moves. Before the first pass, they are the network's guesses.
    pub chances: [Option<f32>; 4],
}

impl<'a> Branch<'a> {
    /// All those of a position.
    pub fn all(position: Packed, task: &'a Task, network: &'a Network) -> Result<Vec<Self>, SolveError> {
        let afters = position.slides().map(|after| Some(after).filter(|&after| after != position));
        let mut placements: Vec<_> = afters.into_iter().flatten().map(placement).collect();
        placements.sort_unstable();
        placements.dedup();
        let branch = |own: Packed| {
            let afters = afters.map(|after| after.filter(|&after| placement(after) == own));
            let (entries, study) = (entries(afters), Study::new(network)?);
            let settings = study.first_settings(task, &entries);
            let chances = chances_after(
                &study.solver(task, &entries, settings, Vec::new()),
                afters,
                position.tile_sum(),
            );
            Ok(Self { task, afters, entries, study, settings, layers: Vec::new(), width: 0, chances })
        };
        placements.into_iter().map(branch).collect()
    }

    /// Puts the best branch last, and gives each its share of the work.
    pub fn shares(branches: &mut [Self]) -> Vec<f32> {
        branches.sort_by(|a, b| a.best().total_cmp(&b.best()));
        let least = RIVAL * branches.last().map_or(0.0, Self::best);
        let weights = branches.iter().map(|branch| if branch.best() >= least { 1.0 } else { SIDELINE });
        let total: f32 = weights.clone().sum();
        weights.map(|weight| weight / total).collect()
    }

    fn best(&self) -> f32 {
        self.chances.into_iter().flatten().fold(0.0, f32::max)
    }

    /// The count of boards that the last pass kept.
    pub fn boards(&self) -> usize {
        self.layers.iter().map(|layer| layer.boards.len()).sum()
    }

    /// Teaches its guide the last pass at this rate, and makes the next. If it is stopped, the last one stands.
    pub fn pass(&mut self, width: usize, sum: u32, rate: f32, watch: Watch) -> Result<(), SolveError> {
        if !self.layers.is_empty() {
            self.study.teach(self.task, &self.layers, self.settings, rate, watch)?;
        }
        let mut solver = self.study.solver(self.task, &self.entries, self.settings, take(&mut self.layers));
        let passed = solver.pass(width, watch);
        if passed.is_ok() {
            (self.chances, self.width) = (chances_after(&solver, self.afters, sum), width);
        }
        self.layers = solver.into_layers();
        passed
    }

    /// The last pass, cut down to this many boards.
    pub fn stretch(&mut self, boards: usize) -> Stretch {
        let solver = self.study.solver(self.task, &self.entries, self.settings, take(&mut self.layers));
        let kept = solver.cut(boards);
        self.layers = solver.into_layers();
        Stretch::new(self.task.clone(), &kept, Precision::of(self.settings, self.width))
    }
}
