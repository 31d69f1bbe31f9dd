//! A [`Solved`] tablebase on disk. `docs/formats/weights.md` gives the layout.

use std::path::Path;
use std::sync::Arc;

use super::solved::Solved;
use super::stretch::{Precision, Stretch};
use super::task::{Goal, Task};
use super::trie;
use super::{LEARNER, MOST_BOARDS};
use crate::Size;
use crate::engine::eval::hazard::Network;
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, Packing, WeightFile};

/// How much of a file is checked when it is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    /// Its boards too, which unpacks them all.
    Whole,
    /// All but its boards. A test checks those of the built-in file.
    Quick,
}

impl Solved {
    /// Writes the tablebase in one step.
    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        let mut contents = Contents::new(LEARNER, Size::CLASSIC)
            .with_fours(self.fours())
            .note("stretches", self.stretches.len());
        for (number, stretch) in self.stretches.iter().enumerate() {
            let (packed, name) = (&stretch.packing, |part: &str| format!("{number}.{part}"));
            contents = match &stretch.task.goal {
                Goal::Tile(rank) => contents.note(&name("goal"), rank),
                Goal::Phase(phase) => contents.note(&name("phase"), phase),
                Goal::Ordered(phase) => contents.note(&name("ordered"), phase),
                Goal::Formation(formation) => contents.note(&name("formation"), &formation.text),
            };
            let Precision { width, temperature, grain, doubt } = stretch.precision;
            contents = (contents.note(&name("first_sum"), stretch.first_sum))
                .note(&name("width"), width)
                .note(&name("temperature"), temperature)
                .note(&name("grain"), grain)
                .note(&name("doubt"), doubt)
                .tensor(&name("tops"), &[stretch.tops.len()], &stretch.tops)
                .tensor(&name("patterns"), &[packed.patterns.len()], &packed.patterns)
                .tensor(&name("branches"), &[packed.branches.len()], &packed.branches)
                .tensor(&name("steps"), &[packed.steps.len()], &packed.steps);
        }
        contents.save(path, Packing::Zstd)
    }

    /// Reads a file, and checks it.
    pub fn load(path: &Path, network: Arc<Network>) -> Result<Self, StoreError> {
        Self::read(WeightFile::load(path, LEARNER)?, network, Check::Whole)
    }

    pub(super) fn read(
        mut file: WeightFile,
        network: Arc<Network>,
        check: Check,
    ) -> Result<Self, StoreError> {
        let (mut stretches, mut room) = (Vec::new(), MOST_BOARDS);
        for number in 0..file.note::<u8>("stretches")? {
            let name = |part: &str| format!("{number}.{part}");
            let first_sum = file.note::<u32>(&name("first_sum"))?;
            let task =
                task(&file, &name, first_sum).ok_or_else(|| file.error("a goal is missing or impossible"))?;
            let task = task.with_fours(file.fours()?);
            let precision = Precision {
                width: file.note(&name("width"))?,
                temperature: file.note(&name("temperature"))?,
                grain: file.note(&name("grain"))?,
                doubt: file.note(&name("doubt"))?,
            };
            let (tops, patterns) = (file.take::<f32>(&name("tops"))?, file.take::<u16>(&name("patterns"))?);
            let (branches, steps) = (file.take::<u8>(&name("branches"))?, file.take::<u8>(&name("steps"))?);
            let layers = task.last_sum.checked_sub(first_sum).map_or(0, |sums| sums as usize / 2 + 1);
            let is_sound = (1..=layers).contains(&tops.len())
                && task.real_sum(first_sum) <= first_sum
                && tops.iter().all(|top| (f32::MIN_POSITIVE..=1.0).contains(top))
                && (1e-6..=0.1).contains(&precision.temperature)
                && [precision.grain, precision.doubt].iter().all(|share| (0.0..=1.0).contains(share))
                && steps.len() <= room;
            let packing = trie::Packing {
                patterns: patterns.to_vec(),
                branches: branches.to_vec(),
                steps: steps.to_vec(),
            };
            let stretch = Stretch::stored(task, first_sum, precision, tops.to_vec(), packing);
            if !is_sound || (check == Check::Whole && stretch.index(&network).is_none()) {
                return Err(file.error("the boards are damaged"));
            }
            room -= steps.len();
            stretches.push(stretch);
        }
        Ok(Self { stretches, network })
    }
}

fn task(file: &WeightFile, name: &dyn Fn(&str) -> String, first_sum: u32) -> Option<Task> {
    if let Ok(text) = file.note::<String>(&name("formation")) {
        return text.parse().ok().map(Task::formation);
    }
    if let Ok(phase) = file.note::<u32>(&name("phase")) {
        return (1..64).contains(&phase).then(|| Task::phase(phase));
    }
    if let Ok(phase) = file.note::<u32>(&name("ordered")) {
        return (1..64).contains(&phase).then(|| Task::ordered(phase));
    }
    let rank = file.note::<u8>(&name("goal")).ok()?;
    (rank <= 16 && first_sum < 1 << 20).then(|| Task::tile(rank, first_sum))
}
