//! A tablebase of real boards from the solver. `docs/formats/weights.md` gives its file's layout.

use std::path::Path;
use std::sync::Arc;

use super::formation::Aim;
use super::probe::Probe;
use super::stretch::Stretch;
use super::trie::Trie;
use super::{LEARNER, MOST_BOARDS, phases};
use crate::board::Packed;
use crate::eval::hazard::Network;
use crate::solve::classic::End;
use crate::store::StoreError;
use crate::store::weights::{Contents, Packing, WeightFile};
use crate::{Grid, Size};

/// The phase of a stretch that stands for no other boards than its own.
pub const OWN_BOARDS: u32 = 0;
/// Far more than any solve has.
const MOST_SUM: u32 = 1 << 20;

/// Stretches, and the network that values the boards which they lack.
#[derive(Debug)]
pub struct Solved {
    /// Each with the [phase](phases) that it was solved for, or one with [`OWN_BOARDS`].
    pub stretches: Vec<(u32, Stretch)>,
    pub network: Arc<Network>,
}

impl Solved {
    /// The name of the one that is part of the program.
    pub const BUILT_IN: &str = "phases";

    /// Whether its stretches stand in for other phases than their own.
    pub fn is_for_phases(&self) -> bool {
        self.stretches.first().is_none_or(|&(phase, _)| phase != OWN_BOARDS)
    }

    /// The stored moves of a position.
    #[inline]
    pub fn look_up(&self, grid: &Grid) -> Option<Probe> {
        let (stretch, position) = self.stretch(grid)?;
        let probe = stretch.look_up(position, &self.network)?;
        // Under other walls than its own, its values only rank the moves.
        let is_own = position.ranks() == grid.ranks();
        Some(Probe { aim: stretch.tile().filter(|_| is_own).map(Aim::tile), ..probe })
    }

    /// See [`Stretch::bridge`].
    pub(super) fn bridge(&self, grid: &Grid, boards: usize, is_late: &dyn Fn() -> bool) -> Option<Probe> {
        let (stretch, position) = self.stretch(grid)?;
        stretch.bridge(position, &self.network, boards, is_late)
    }

    /// The stretch for a position, and the position as that has it.
    #[inline]
    fn stretch(&self, grid: &Grid) -> Option<(&Stretch, Packed)> {
        let ranks = grid.classic_ranks()?;
        let (phase, position) = match self.is_for_phases() {
            true => phases::stand_in(ranks)?,
            false => ranks.iter().all(|&rank| rank < 16).then(|| (OWN_BOARDS, Packed::from_ranks(ranks)))?,
        };
        Some((&self.stretches.iter().find(|(own, _)| *own == phase)?.1, position))
    }

    /// Writes the tablebase in one step.
    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        let mut contents = Contents::new(LEARNER, Size::CLASSIC).note("stretches", self.stretches.len());
        for (number, (phase, stretch)) in self.stretches.iter().enumerate() {
            let (packed, name) = (stretch.trie.pack(), |part: &str| format!("{number}.{part}"));
            contents = (contents.note(&name("phase"), phase).note(&name("temperature"), stretch.temperature))
                .note(&name("first_sum"), stretch.first_sum)
                .note(&name("last_sum"), stretch.end.last_sum)
                .note(&name("goal"), stretch.end.tile.unwrap_or(0))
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
            let tile = Some(file.note::<u8>(&name("goal"))?).filter(|&rank| rank > 0);
            let end = End { last_sum: file.note(&name("last_sum"))?, tile };
            let (first_sum, temperature) = (file.note(&name("first_sum"))?, file.note(&name("temperature"))?);
            let (tops, patterns) = (file.take::<f32>(&name("tops"))?, file.take(&name("patterns"))?);
            let (branches, steps) = (file.take(&name("branches"))?, file.take::<u8>(&name("steps"))?);
            let is_sound = tile <= Some(16)
                && (first_sum..MOST_SUM).contains(&end.last_sum)
                && (1..=(end.last_sum - first_sum) as usize / 2 + 1).contains(&tops.len())
                && tops.iter().all(|top| (f32::MIN_POSITIVE..=1.0).contains(top))
                && (1e-6..=0.1).contains(&temperature)
                && steps.len() <= room;
            let trie = is_sound.then(|| Trie::unpack(&patterns, &branches, &steps)).flatten();
            let trie = trie.ok_or_else(|| file.error("the boards are damaged"))?;
            room -= steps.len();
            let stretch = Stretch::fitted(first_sum, end, temperature, tops.to_vec(), trie, &network);
            stretches.push((file.note(&name("phase"))?, stretch));
        }
        Ok(Self { stretches, network })
    }
}
