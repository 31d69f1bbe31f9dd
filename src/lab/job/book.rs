//! Solving a formation of 4x4, and keeping the boards that games need.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rand::Rng;
use rayon::prelude::*;

use super::JobError;
use crate::board::Packed;
use crate::engine::eval::hazard::Network;
use crate::engine::solve::Watch;
use crate::engine::solve::likely::{BYTES_PER_BOARD, Entry, check_boards};
use crate::engine::tablebase::{Formation, Precision, Solved, Stretch, Tablebase, Task};
use crate::formats::store::{FileKind, Gate, StoreError, shown};
use crate::lab::train::hazard::Study;
use crate::seed::generator;
use crate::text::grouped;
use crate::{Fours, Stop};

/// For each board of a pass on one slow core, with its share of the lessons and the cut.
const TIME_PER_BOARD: Duration = Duration::from_nanos(3500);
const BITS_PER_STORED_BOARD: usize = 11;
/// That of the last pass, at a scale of 1.
const WIDTH: f32 = 32_000.0;
const ENTRIES: usize = 400;

/// A tablebase to make.
#[derive(Clone, Debug)]
pub struct BookJob {
    /// A file that describes the formation, or the name of a built-in one.
    pub formation: PathBuf,
    /// Where the tablebase goes. Without it, only the cost can be asked for.
    pub out: Option<PathBuf>,
    /// The chance that a new tile is a 4.
    pub fours: Fours,
    /// Multiplies the width of the solve.
    pub scale: f32,
    /// Each step up keeps 30% more boards.
    pub rarity: u8,
    /// The bits of each stored chance.
    pub bits: u8,
    /// The share of its value by which a move that is not kept must seem better, for a kept one not to be played.
    pub tolerance: Option<f32>,
    /// The tries that check the tablebase.
    pub tries: u32,
}

/// A [`BookJob`] whose files have been checked.
pub struct OpenBook<'a> {
    job: &'a BookJob,
    task: Task,
    entries: Vec<Entry>,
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
        let (formation, mut random) = (Formation::load(&self.formation)?, generator(0));
        let entry = |_| Entry { after: formation.entry(&mut random), mass: 1.0 / ENTRIES as f32 };
        let entries = (0..ENTRIES).map(entry).collect();
        Ok(OpenBook {
            job: self,
            task: Task::formation(formation).with_fours(self.fours),
            entries,
            _gate: gate,
        })
    }
}

/// What some solves take, from the boards of their widest passes and those that they keep; or why that is too much.
pub(super) fn cost(widest: &[usize], kept: usize) -> Result<String, JobError> {
    let most = widest.iter().copied().max().unwrap_or(0);
    check_boards(most)?;
    let seconds = TIME_PER_BOARD.as_secs_f32() * Study::PASSES * widest.iter().sum::<usize>() as f32;
    Ok(format!(
        "in up to {} of one core and {:.1} GB of memory, for a file of up to {:.1} MB",
        humantime::format_duration(Duration::from_secs(60 * (seconds / 60.0).ceil() as u64)),
        0.3 + most as f64 * BYTES_PER_BOARD as f64 / 1e9,
        (kept * BITS_PER_STORED_BOARD / 8) as f64 / 1e6
    ))
}

impl OpenBook<'_> {
    fn width(&self) -> usize {
        (self.job.scale * WIDTH).ceil() as usize
    }

    fn layers(&self) -> usize {
        self.task.layers_from(self.entries[0].after)
    }

    /// The most boards to keep. At a rarity of 19, that is 1,500 a layer.
    fn kept(&self) -> usize {
        self.layers() * (0..self.job.rarity).fold(10.3_f32, |boards, _| 1.3 * boards) as usize
    }

    /// What the solve would take, or why that is too much.
    pub fn cost(&self) -> Result<String, JobError> {
        Ok(format!("the formation {}", cost(&[self.layers() * self.width()], self.kept())?))
    }

    /// Solves, saves and checks the tablebase, and says how good it is. `progress` hears how much is done,
    /// from 0 to 1.
    pub fn run(self, stop: &Stop, progress: &dyn Fn(f32)) -> Result<String, JobError> {
        let (&BookJob { ref formation, ref out, bits, tolerance, tries, .. }, task) = (self.job, &self.task);
        let out: &Path = out.as_ref().ok_or_else(|| JobError::input("a tablebase needs a file"))?;
        let network = Arc::new(Network::built_in()?);
        let mut study = Study::new(&network)?;
        let settings = study.first_settings(task, &self.entries);
        let solver = study.solve(task, &self.entries, settings, self.width(), Watch { stop, progress })?;
        let value = |entry: &Entry| f64::from(solver.value(entry.after, entry.after.tile_sum()).safe);
        let chances: Vec<f64> = self.entries.iter().map(value).collect();
        let best = chances.iter().copied().fold(0.0, f64::max);
        if best < 1.0 / 256.0 {
            let cause =
                "no early board has a chance of 1 in 256; allow larger tiles, or draw more placements";
            return Err(StoreError::content(formation, cause).into());
        }
        let usual = Precision::of(settings, self.width());
        let precision =
            Precision { grain: 0.25_f32.powi(bits.into()), doubt: tolerance.unwrap_or(usual.doubt), ..usual };
        let stretch = Stretch::new(task.clone(), &solver.cut(self.kept()), precision);
        let kept = grouped(stretch.boards() as u64);
        let book = Solved { stretches: vec![stretch], network: Arc::clone(&network) };
        book.save(out)?;

        let is_won = |&index: &u32| !stop.is_requested() && self.play(&book, index);
        let played = (0..tries).into_par_iter().filter(is_won).count() as f64 / f64::from(tries);
        (!stop.is_requested()).then_some(()).ok_or(JobError::Stopped)?;
        progress(1.0);
        let row = |share: f64, meaning: &str| format!("{:8.2}%  {meaning}", 100.0 * share);
        let margin = 196.0 * (played * (1.0 - played) / f64::from(tries)).sqrt();
        let valued = grouped(solver.boards() as u64);
        let which = if solver.is_exact() { "all that can follow" } else { "the likeliest" };
        let lines = [
            format!("valued {valued} boards, {which}, and kept {kept} in {}", shown(out)),
            format!("From its entry boards, the chance of {}:", task.aim()),
            row(best, "from the best of them"),
            row(chances.iter().sum::<f64>() / ENTRIES as f64, "on average, with the whole solution"),
            row(
                played,
                &format!(
                    "with the tablebase alone, as played in {} tries (±{margin:.2})",
                    grouped(tries.into())
                ),
            ),
        ];
        Ok(lines.join("\n"))
    }

    /// Whether one try meets the aim, with real walls and by the game's own rules.
    fn play(&self, book: &Solved, index: u32) -> bool {
        let (mut random, last_rank) = (generator(index.into()), self.task.aim().last_rank());
        let made = |board: Packed| board.ranks().iter().filter(|&&rank| rank >= last_rank).count();
        let mut after = self.task.real(self.entries[index as usize % ENTRIES].after);
        let walls_that_stay = made(after);
        while made(after) == walls_that_stay {
            let position = after.with_new_tile(random.next_u64(), self.task.fours);
            let (grid, afters) = (position.to_grid(), position.slides());
            let probe = book.look_up(&grid).or_else(|| book.bridge(&grid, Tablebase::BRIDGE, &|| false));
            let Some(way) = probe.and_then(|probe| probe.best()) else { return false };
            after = afters[way];
        }
        true
    }
}
