//! Finding the game that was played last.

use std::fs;
use std::path::{Path, PathBuf};

use crate::formats::replay::{Replay, SaveFile, Saved};
use crate::formats::store::{self, StoreError};

impl Saved {
    /// The newest of the saves and the kept replays that has a move, without its undone moves. No file is changed.
    pub fn last_played() -> Result<Option<Self>, StoreError> {
        let mut games = Self::files()?.into_iter().map(|(is_save, path)| Self::load_played(is_save, &path));
        games.find(|game| !game.as_ref().is_ok_and(|saved| saved.history.is_empty())).transpose()
    }

    /// The same for all the games in which no bot has moved, from the newest. Files that cannot be read are passed over.
    pub(crate) fn played_by_people() -> impl Iterator<Item = Self> {
        // A larger file is a bot's, and would take long to read.
        const MOST_BYTES: u64 = 1 << 20;
        let files = Self::files().unwrap_or_default().into_iter();
        let files = files.filter(|(_, path)| path.metadata().is_ok_and(|facts| facts.len() <= MOST_BYTES));
        let games = files.filter_map(|(is_save, path)| Self::load_played(is_save, &path).ok());
        games.filter(|saved| !saved.marks.bot && !saved.history.is_empty())
    }

    fn load_played(is_save: bool, path: &Path) -> Result<Self, StoreError> {
        let mut saved = if is_save { SaveFile::load(path)? } else { Self::from_replay(Replay::open(path)?)? };
        saved.history.forget_undone();
        Ok(saved)
    }

    /// From the newest, each with whether it is a save.
    fn files() -> Result<Vec<(bool, PathBuf)>, StoreError> {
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
        Ok(files.into_iter().rev().map(|(_, is_save, path)| (is_save, path)).collect())
    }
}
