//! The points to come after every slide of a small board, in memory and on disk.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::frame::{Frame, LayerKey};
use super::layers::solve_and_visit;
use super::{SolveError, Watch};
use crate::formats::store::weights::{Contents, Packing, WeightFile};
use crate::formats::store::{self, StoreError};
use crate::{Fours, Grid, Size};

const LEARNER: &str = "perfect";
/// A later format gets another name, so a file with this one that cannot be read is safe to replace.
const FILE_ENDING: &str = ".v1.safetensors";

/// Computed, or read from a file with no copy.
type Numbers<T> = Box<dyn Deref<Target = [T]> + Send + Sync>;

/// What best play will still score from each board after a slide.
pub struct ValueTable {
    frame: Frame,
    /// Where each layer ends, the one with the largest tile sum first.
    ends: Numbers<u32>,
    keys: Numbers<LayerKey>,
    values: Numbers<f32>,
}

impl ValueTable {
    /// Solves the board.
    pub fn compute(size: Size, fours: Fours, watch: Watch) -> Result<Self, SolveError> {
        let (frame, mut ends, mut keys, mut values) =
            (Frame::new(size, fours)?, Vec::new(), Vec::new(), Vec::new());
        // A tile that cannot come may still be on a board that is typed in.
        solve_and_visit(frame, &fours.tiles(), None, watch, |layer_keys, layer_values| {
            keys.extend(layer_keys);
            values.extend(layer_values.iter().map(|&[score, _]| score as f32));
            ends.push(keys.len() as u32);
        })?;
        Ok(Self { frame, ends: Box::new(ends), keys: Box::new(keys), values: Box::new(values) })
    }

    /// The mean of the points still to come; `None` for a board that no game reaches.
    pub fn points_after(&self, after: &Grid) -> Option<f32> {
        let key = self.frame.key(self.frame.place(after)?);
        let from_last = self.ends.len().checked_sub(1 + after.tile_sum() as usize / 2)?;
        let start = from_last.checked_sub(1).map_or(0, |before| self.ends[before] as usize);
        let place = self.keys.get(start..self.ends[from_last] as usize)?.binary_search(&key).ok()?;
        Some(self.values[start + place])
    }

    /// Where the table for this board is kept. A board and its transpose share one.
    pub fn path(size: Size, fours: Fours) -> Result<PathBuf, StoreError> {
        Ok(store::cache_folder()?.join(format!(
            "{LEARNER}-{}{}{FILE_ENDING}",
            size.min(size.transposed()),
            fours.suffix()
        )))
    }

    /// Reads a table, and checks it.
    pub fn load(path: &Path, size: Size, fours: Fours) -> Result<Self, StoreError> {
        let mut file = WeightFile::load(path, LEARNER)?;
        let frame = Frame::new(size, fours).map_err(|cause| file.error(cause))?;
        file.check_size(frame.size)?;
        if file.fours()? != fours {
            return Err(file.error("it was solved for another chance of a 4"));
        }
        let (ends, keys) = (file.take::<u32>("ends")?, file.take::<LayerKey>("keys")?);
        let values = file.take_shaped::<f32>("values", &[keys.len()])?;
        if !values.iter().fold(true, |sound, value| sound & value.is_finite()) {
            return Err(file.error("a value is not a number"));
        }
        Ok(Self { frame, ends: Box::new(ends), keys: Box::new(keys), values: Box::new(values) })
    }

    /// Writes the table in one step, and makes its folder.
    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(StoreError::writing(path))?;
        Contents::new(LEARNER, self.frame.size)
            .with_fours(self.frame.fours)
            .tensor("ends", &[self.ends.len()], &self.ends)
            .tensor("keys", &[self.keys.len()], &self.keys)
            .tensor("values", &[self.values.len()], &self.values)
            .save(path, Packing::Plain)
    }
}

/// Each table on disk with its size in bytes, by name.
pub fn stored_tables() -> Result<Vec<(PathBuf, u64)>, StoreError> {
    let folder = store::cache_folder()?;
    let entries = match fs::read_dir(&folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(StoreError::reading(&folder))?,
    };
    // What a kill left of a table that was being written counts too.
    let is_ours = |name: &str| name.ends_with(FILE_ENDING) || name.starts_with(store::DRAFT_PREFIX);
    let ours = entries.flatten().filter(|entry| entry.file_name().to_str().is_some_and(is_ours));
    let mut tables: Vec<_> =
        ours.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?.len()))).collect();
    tables.sort_unstable();
    Ok(tables)
}
