//! Finding the game that was played last.

use std::fs;

use crate::formats::replay::{Replay, SaveFile, Saved};
use crate::formats::store::{self, StoreError};

impl Saved {
    /// The newest of the saves and the kept replays that has a move, without its undone moves. No file is changed.
    pub fn last_played() -> Result<Option<Self>, StoreError> {
        let mut files = Vec::new();
        for (folder, ending) in [("replays", "replay"), ("saves", "save")] {
            let folder = store::data_folder()?.join(folder);
            let entries = match fs::read_dir(&folder).map_err(StoreError::reading(&folder)) {
                Err(error) if super::folder::is_missing(&error) => continue,
                entries => entries?,
            };
            let paths = entries.flatten().map(|entry| entry.path());
            let games = paths.filter(|path| path.extension().is_some_and(|own| own == ending));
            files.extend(
                games.filter_map(|path| {
                    Some((path.metadata().ok()?.modified().ok()?, ending == "save", path))
                }),
            );
        }
        // Of a replay and a save from the same moment, the save is the game that replaced the other.
        files.sort_unstable();
        for (_, is_save, path) in files.into_iter().rev() {
            let mut saved =
                if is_save { SaveFile::load(&path)? } else { Self::from_replay(Replay::open(&path)?)? };
            saved.history.forget_undone();
            if !saved.history.is_empty() {
                return Ok(Some(saved));
            }
        }
        Ok(None)
    }
}
