//! Making the built-in tablebase again, or a larger one like it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::JobError;
use super::book::cost;
use crate::Stop;
use crate::engine::eval::hazard::Network;
use crate::engine::solve::Watch;
use crate::engine::tablebase::{Solved, Stretch};
use crate::formats::store::{FileKind, Gate, StoreError, shown};
use crate::lab::train::phases::{Part, parts};
use crate::text::grouped;

/// A tablebase of the hard phases to make.
#[derive(Clone, Debug)]
pub struct PhasesJob {
    /// Multiplies the width of each solve, and the boards that it keeps. The built-in tablebase has 1.
    pub scale: Option<f32>,
    /// Where it goes. That is the checkpoint too: it is written again after each part.
    pub out: Option<PathBuf>,
    /// Whether to keep what that file has, and solve the rest.
    pub resume: bool,
    /// Whether to overwrite that file.
    pub force: bool,
}

/// A [`PhasesJob`] whose file has been checked.
pub struct OpenPhases<'a> {
    out: Option<&'a Path>,
    solved: Solved,
    /// Those that are still to be solved.
    parts: Vec<Part>,
    _gate: Gate,
}

impl PhasesJob {
    /// The name of the built-in one.
    pub const NAME: &str = Solved::BUILT_IN;

    /// Finds whatever is wrong with the file to write, and reads what is done.
    pub fn open(&self) -> Result<OpenPhases<'_>, JobError> {
        let (out, mut gate) = (self.out.as_deref(), Gate::default().overwriting(self.resume || self.force));
        out.iter().try_for_each(|path| gate.admit(path, FileKind::Book))?;
        let network = Arc::new(Network::built_in()?);
        let solved = match out.filter(|_| self.resume) {
            Some(out) => Solved::load(out, network)?,
            None => Solved { stretches: Vec::new(), network },
        };
        let earlier =
            solved.stretches.first().map(|first| first.precision.width as f32 / parts(1.0)[0].width as f32);
        let parts = parts(self.scale.or(earlier).unwrap_or(1.0));
        // A scale that is worked out from a width is rounded.
        let is_its_own = |(stretch, part): (&Stretch, &Part)| {
            stretch.task.last_sum == part.task().last_sum && stretch.precision.width.abs_diff(part.width) <= 4
        };
        if let Some(out) = out.filter(|_| !solved.stretches.iter().zip(&parts).all(is_its_own)) {
            return Err(StoreError::content(out, "it is no tablebase of the phases at this scale").into());
        }
        let parts = parts.into_iter().skip(solved.stretches.len()).collect();
        Ok(OpenPhases { out, solved, parts, _gate: gate })
    }
}

impl OpenPhases<'_> {
    /// What it would take, or why that is too much.
    pub fn cost(&self) -> Result<String, JobError> {
        let widest: Vec<_> = self.parts.iter().map(|part| part.widest()).collect();
        Ok(format!("the phases {}", cost(&widest, self.parts.iter().map(|part| part.boards).sum())?))
    }

    /// Solves on all threads of the pool, and says what it kept. `progress` hears how much is done, from 0 to 1.
    pub fn run(mut self, stop: &Stop, progress: &dyn Fn(f32)) -> Result<String, JobError> {
        let out = self.out.ok_or_else(|| JobError::input("a tablebase needs a file"))?;
        let (all, mut done) = (self.parts.iter().map(|part| part.widest() as f32).sum::<f32>(), 0.0);
        for part in self.parts {
            let work = part.widest() as f32;
            let watch = Watch { stop, progress: &|share| progress((done + share * work) / all) };
            self.solved.stretches.push(part.solve(&self.solved, watch)?);
            self.solved.save(out)?;
            done += work;
        }
        progress(1.0);
        let boards = self.solved.stretches.iter().map(|stretch| stretch.boards() as u64).sum();
        Ok(format!("kept {} boards in {}", grouped(boards), shown(out)))
    }
}
