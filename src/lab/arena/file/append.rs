//! Adding games to a result file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::line::{Line, is_cut_short, trimmed};
use super::read::MAX_STRETCH_BYTES;
use super::stored::{Collector, Stored};
use crate::formats::store::{Destination, Lock, StoreError};
use crate::lab::arena::origin::Origin;
use crate::lab::arena::{Conditions, GameResult};
use crate::text;

/// A result file that games are added to. Several threads and programs may add to one file.
///
/// Its lock keeps one program from taking a line that another is writing for one that was cut short.
#[derive(Debug)]
pub(in crate::lab::arena) struct ResultFile {
    path: PathBuf,
    file: Mutex<File>,
    /// A pipe or a device has no earlier games.
    is_stream: bool,
    conditions: Conditions,
}

impl ResultFile {
    /// Opens or creates the file, and returns the games in it. A file that holds anything but games under
    /// these conditions is refused.
    pub fn open(path: &Path, conditions: Conditions) -> Result<(Self, Stored), StoreError> {
        let (file, is_stream) = match Destination::of(path).map_err(StoreError::writing(path))? {
            Destination::File(path) => {
                (File::options().read(true).append(true).create(true).open(path), false)
            }
            stream => (stream.create(), true),
        };
        let (file, mut games) =
            (file.map_err(StoreError::writing(path))?, Collector::new(Some(conditions.clone())));
        if !is_stream {
            let (_lock, mut mark) = (Lock::wait(&file), Vec::new());
            (&file).take(2).read_to_end(&mut mark).map_err(StoreError::reading(path))?;
            if encoding_rs::Encoding::for_bom(&mark).is_some() {
                return Err(StoreError::content(
                    path,
                    "games cannot be added to UTF-16 text; save it as UTF-8",
                ));
            }
            (&file).rewind().map_err(StoreError::reading(path))?;
            games.read(&file, path)?;
        }
        let stored = games.finish().map_err(StoreError::reading(path))?;
        Ok((Self { path: path.to_owned(), file: Mutex::new(file), is_stream, conditions }, stored))
    }

    /// Removes a last line that was cut short, or ends one that is whole. Nothing is changed before this.
    pub fn mend(&self) -> Result<(), StoreError> {
        let mend = |mut file: &File| {
            let tail_start = file.metadata()?.len().saturating_sub(MAX_STRETCH_BYTES as u64 + 1);
            let mut tail = Vec::new();
            file.seek(SeekFrom::Start(tail_start))?;
            file.read_to_end(&mut tail)?;
            let start = tail.iter().rposition(|byte| matches!(byte, b'\n' | b'\r')).map_or(0, |end| end + 1);
            if start == tail.len() {
                Ok(())
            } else if is_cut_short(trimmed(&text::decode(&tail[start..]))) {
                // On Windows a handle that appends cannot shorten its file.
                File::options().write(true).open(&self.path)?.set_len(tail_start + start as u64)
            } else {
                file.write_all(b"\n")
            }
        };
        if self.is_stream { Ok(()) } else { self.locked(mend) }
    }

    /// Adds a game, in a single write.
    pub fn append(&self, bot: &str, origin: &Origin, game: &GameResult) -> Result<(), StoreError> {
        let line = serde_json::to_string(&Line::new(bot, origin, &self.conditions, game));
        self.locked(|mut file| file.write_all((line? + "\n").as_bytes()))
    }

    fn locked(&self, work: impl FnOnce(&File) -> io::Result<()>) -> Result<(), StoreError> {
        let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let _lock = (!self.is_stream).then(|| Lock::wait(&*file));
        work(&file).map_err(StoreError::writing(&self.path))
    }
}
