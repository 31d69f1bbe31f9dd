//! A [`Solved`] tablebase on disk. `docs/formats/weights.md` gives the layout.

use std::path::Path;
use std::sync::Arc;

use super::solved::Solved;
use super::stretch::{Finish, Stretch};
use super::task::{Goal, Task};
use super::trie::Trie;
use super::{LEARNER, MOST_BOARDS};
use crate::Size;
use crate::engine::eval::hazard::Network;
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, Packing, WeightFile};

impl Solved {
    /// Writes the tablebase in one step.
    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        let mut contents = Contents::new(LEARNER, Size::CLASSIC).note("stretches", self.stretches.len());
        for (number, stretch) in self.stretches.iter().enumerate() {
            let (packed, name) = (stretch.trie.pack(), |part: &str| format!("{number}.{part}"));
            contents = match &stretch.task.goal {
                Goal::Tile(rank) => contents.note(&name("goal"), rank),
                Goal::Phase(phase) => contents.note(&name("phase"), phase),
                Goal::Ordered(phase) => contents.note(&name("ordered"), phase),
                Goal::Formation(formation) => contents.note(&name("formation"), &formation.text),
            };
            let Finish { width, temperature, grain, doubt } = stretch.finish;
            contents = (contents.note(&name("first_sum"), stretch.first_sum))
                .note(&name("width"), width)
                .note(&name("temperature"), temperature)
                .note(&name("grain"), grain)
                .note(&name("doubt"), doubt)
                .tensor(&name("tops"), &[stretch.tops.len()], &stretch.tops)
                .tensor_from(&name("patterns"), &[packed.patterns.len()], packed.patterns)
                .tensor_from(&name("branches"), &[packed.branches.len()], packed.branches)
                .tensor_from(&name("steps"), &[packed.steps.len()], packed.steps);
        }
        contents.save(path, Packing::Zstd)
    }

    /// Reads a file, and checks it.
    pub fn load(path: &Path, network: Arc<Network>) -> Result<Self, StoreError> {
        Self::read(WeightFile::load(path, LEARNER)?, network)
    }

    pub(super) fn read(mut file: WeightFile, network: Arc<Network>) -> Result<Self, StoreError> {
        let (mut stretches, mut room) = (Vec::new(), MOST_BOARDS);
        for number in 0..file.note::<u8>("stretches")? {
            let name = |part: &str| format!("{number}.{part}");
            let first_sum = file.note::<u32>(&name("first_sum"))?;
            let task =
                task(&file, &name, first_sum).ok_or_else(|| file.error("a goal is missing or impossible"))?;
            let finish = Finish {
                width: file.note(&name("width"))?,
                temperature: file.note(&name("temperature"))?,
                grain: file.note(&name("grain"))?,
                doubt: file.note(&name("doubt"))?,
            };
            let (tops, patterns) = (file.take::<f32>(&name("tops"))?, file.take(&name("patterns"))?);
            let (branches, steps) = (file.take(&name("branches"))?, file.take::<u8>(&name("steps"))?);
            let layers = task.last_sum.checked_sub(first_sum).map_or(0, |sums| sums as usize / 2 + 1);
            let is_sound = (1..=layers).contains(&tops.len())
                && task.real_sum(first_sum) <= first_sum
                && tops.iter().all(|top| (f32::MIN_POSITIVE..=1.0).contains(top))
                && (1e-6..=0.1).contains(&finish.temperature)
                && [finish.grain, finish.doubt].iter().all(|share| (0.0..=1.0).contains(share))
                && steps.len() <= room;
            let trie = is_sound.then(|| Trie::unpack(&patterns, &branches, &steps)).flatten();
            let trie = trie.ok_or_else(|| file.error("the boards are damaged"))?;
            room -= steps.len();
            stretches.push(Stretch::fitted(task, first_sum, finish, tops.to_vec(), trie, &network));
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
