//! Solving a formation of 4x4, and keeping the boards that games need.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::JobError;
use crate::Stop;
use crate::solve::Watch;
use crate::store::{FileKind, Gate, StoreError, shown};
use crate::tablebase::{Aim, Formation, Keep, Solver, Tablebase};
use crate::text::grouped;

/// A tablebase to make.
#[derive(Clone, Debug)]
pub struct BookJob {
    /// A file that describes the formation, or the name of a built-in one.
    pub formation: PathBuf,
    /// Where the tablebase goes. Without it, only the cost can be asked for.
    pub out: Option<PathBuf>,
    /// Boards are kept that good play needs once in 2^`rarity` tries or more.
    pub rarity: u8,
    /// The bits of each stored chance.
    pub bits: u8,
    /// The most chance that a kept move may give away.
    pub tolerance: f32,
    /// The tries that check the tablebase.
    pub tries: u32,
}

/// A [`BookJob`] whose files have been checked.
pub struct OpenBook<'a> {
    job: &'a BookJob,
    aim: Aim,
    solver: Solver,
    _gate: Gate,
}

impl BookJob {
    /// The names of the built-in formations. The first is the usual one.
    pub fn formations() -> Vec<&'static str> {
        Formation::BUILT_IN.iter().map(|&(name, _)| name).collect()
    }

    /// Finds whatever is wrong with the formation or the file to write.
    pub fn open(&self) -> Result<OpenBook<'_>, JobError> {
        let mut gate = Gate::reading([&self.formation]);
        self.out.iter().try_for_each(|path| gate.admit(path, FileKind::Book))?;
        let formation = Formation::load(&self.formation)?;
        let aim = formation.aim();
        let solver = Solver::new(formation).map_err(|cause| StoreError::content(&self.formation, cause))?;
        Ok(OpenBook { job: self, aim, solver, _gate: gate })
    }
}

impl OpenBook<'_> {
    /// What the solve would take.
    pub fn cost(&self) -> String {
        let time = humantime::format_duration(Duration::from_secs(self.solver.time().as_secs() + 1));
        let boards = grouped(self.solver.boards());
        let gigabytes = self.solver.bytes().div_ceil(100_000_000) as f64 / 10.0;
        format!("{boards} boards, which take about {time} of one core and up to {gigabytes} GB of memory")
    }

    /// Solves, saves and checks the tablebase, and says how good it is. `progress` hears how much is done,
    /// from 0 to 1.
    pub fn run(self, stop: &Stop, progress: &dyn Fn(f32)) -> Result<String, JobError> {
        let BookJob { ref formation, ref out, rarity, bits, tolerance, tries } = *self.job;
        let out: &Path = out.as_ref().ok_or_else(|| JobError::input("a tablebase needs a file"))?;
        let boards = grouped(self.solver.boards());
        let solution = self.solver.solve(Watch { stop, progress })?;
        if !solution.has_entries() {
            let cause =
                "no early board has a chance of 1 in 256; allow larger tiles, or draw more placements";
            return Err(StoreError::content(formation, cause).into());
        }
        let tablebase = solution.tablebase(Keep { rarity, bits, tolerance });
        tablebase.save(out)?;
        let audit = solution.audit(&tablebase, tries, Tablebase::BRIDGE);
        progress(1.0);

        let row = |share: f64, meaning: &str| format!("{:8.2}%  {meaning}", 100.0 * share);
        let margin = 196.0 * (audit.played * (1.0 - audit.played) / f64::from(tries)).sqrt();
        let played = format!("the same, as played in {} tries (±{margin:.2})", grouped(tries.into()));
        let chances: Vec<_> =
            audit.placements.iter().map(|chance| format!("{:.2}%", 100.0 * chance)).collect();
        let lines = [
            format!(
                "valued {boards} boards, and kept {} in {}",
                grouped(tablebase.boards() as u64),
                shown(out)
            ),
            format!("From its entry boards, the chance of {}:", self.aim),
            row(audit.best, "with the whole solution"),
            row(audit.predicted, "with the tablebase alone, as predicted"),
            row(audit.played, &played),
            row(audit.bridged, "of those moves were bridged"),
            format!("From the best early board of each drawing: {}", chances.join(" ")),
        ];
        Ok(lines.join("\n"))
    }
}
