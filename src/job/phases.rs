//! Making the built-in tablebase again, or a larger one like it.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::JobError;
use crate::Stop;
use crate::eval::hazard::Network;
use crate::solve::Watch;
use crate::solve::likely::{BYTES_PER_BOARD, check_boards};
use crate::store::{FileKind, Gate, StoreError, shown};
use crate::tablebase::Solved;
use crate::text::grouped;
use crate::train::hazard::Study;
use crate::train::phases::{Part, entries, groups};

/// For each board of a pass on one slow core, with its share of the lessons and the cuts.
const TIME_PER_BOARD: Duration = Duration::from_nanos(4500);
const BITS_PER_STORED_BOARD: usize = 11;

/// A tablebase of the hard phases to make.
#[derive(Clone, Debug)]
pub struct PhasesJob {
    /// Multiplies the width of each solve, and the boards that it keeps. The built-in tablebase has 1.
    pub scale: f32,
    /// Where it goes. That is the checkpoint too: it is written again after each group of parts.
    pub out: Option<PathBuf>,
    /// Whether to keep what that file has, and solve the rest.
    pub resume: bool,
}

impl PhasesJob {
    /// The name of the built-in one.
    pub const NAME: &str = Solved::BUILT_IN;

    /// What it would take, or why that is too much.
    pub fn cost(&self) -> Result<String, JobError> {
        let parts = groups(self.scale).concat();
        let widest = parts.iter().map(|part| part.widest()).max().unwrap_or(0);
        check_boards(widest)?;
        let seconds = TIME_PER_BOARD.as_secs_f32() * parts.iter().map(|part| part.work()).sum::<f32>();
        let time = humantime::format_duration(Duration::from_secs(60 * (seconds / 60.0).ceil() as u64));
        let kept: usize = parts.iter().map(|part| part.boards).sum();
        Ok(format!(
            "the phases in about {time} of one core and {:.1} GB of memory, for a file of {:.1} MB",
            0.3 + widest as f64 * BYTES_PER_BOARD as f64 / 1e9,
            (kept * BITS_PER_STORED_BOARD / 8) as f64 / 1e6
        ))
    }

    /// Solves on all threads of the pool, and says what it kept. `progress` hears how much is done, from 0 to 1.
    pub fn run(&self, stop: &Stop, progress: &dyn Fn(f32)) -> Result<String, JobError> {
        let out = self.out.as_ref().ok_or_else(|| JobError::input("a tablebase needs a file"))?;
        let mut gate = Gate::default();
        gate.admit(out, FileKind::Book)?;
        let network = Arc::new(Network::built_in()?);
        let mut solved = match self.resume {
            true => Solved::load(out, Arc::clone(&network))?,
            false => Solved { stretches: Vec::new(), network: Arc::clone(&network) },
        };
        if !solved.is_for_phases() {
            return Err(StoreError::content(out, "it holds a solved position, which would be lost").into());
        }
        // The stretches stand in the order of their parts.
        let mut unclaimed = solved.stretches.len();
        let is_done =
            |group: &Vec<Part>| unclaimed.checked_sub(group.len()).map(|left| unclaimed = left).is_some();
        let groups: Vec<_> = groups(self.scale).into_iter().skip_while(is_done).collect();
        let (all, mut done) = (groups.iter().flatten().map(|part| part.work()).sum::<f32>(), 0.0);
        let entries = entries(&solved, self.scale, Watch { stop, progress })?;
        for group in groups {
            let mut study = Study::new(&network)?;
            for part in group {
                let watch = Watch { stop, progress: &|share| progress((done + share * part.work()) / all) };
                solved.stretches.push((part.phase, part.solve(&mut study, &solved, &entries, watch)?));
                done += part.work();
            }
            solved.save(out)?;
        }
        progress(1.0);
        let boards = solved.stretches.iter().map(|(_, stretch)| stretch.boards() as u64).sum();
        Ok(format!("kept {} boards in {}", grouped(boards), shown(out)))
    }
}
