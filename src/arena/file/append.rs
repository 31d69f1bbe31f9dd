//! Adding games to a result file.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::line::{Line, is_cut_short, trimmed};
use super::merge::{ends_line, is_utf16};
use super::{MAX_FILE_BYTES, Merged};
use crate::arena::{Conditions, GameResult, Results};
use crate::store::{self, StoreError};
use crate::text;

/// A result file that games are added to. Several threads and programs may add to one file.
#[derive(Debug)]
pub struct ResultFile {
    path: PathBuf,
    file: Mutex<File>,
    conditions: Conditions,
}

impl ResultFile {
    /// Opens or creates the file, and returns the games in it. A last line that was cut short is
    /// removed. A file that holds anything but games under these conditions is refused, untouched.
    pub fn open(path: &Path, conditions: Conditions) -> Result<(Self, Merged), StoreError> {
        let mut merged = Merged { results: Some(Results::new(conditions.clone())), ..Merged::default() };
        let append =
            || File::options().append(true).create(true).open(path).map_err(StoreError::writing(path));
        let file = append()?;
        // A pipe or a device has no earlier games.
        if fs::metadata(path).is_ok_and(|about| about.is_file()) {
            let _lock = Lock::on(&file);
            let bytes = store::read(path, MAX_FILE_BYTES)?;
            merged.add_bytes(&bytes).map_err(|cause| StoreError::content(path, cause))?;
            if is_utf16(&bytes) {
                return Err(StoreError::content(
                    path,
                    "games cannot be added to UTF-16 text; save it as UTF-8",
                ));
            }
            mend_last_line(path, &bytes).map_err(StoreError::writing(path))?;
        }
        Ok((Self { path: path.to_owned(), file: Mutex::new(file), conditions }, merged))
    }

    /// Adds a game, in a single write.
    pub fn append(&self, bot: &str, game: &GameResult) -> Result<(), StoreError> {
        let line = Line::new(bot, &self.conditions, game);
        let write = || {
            let mut bytes = serde_json::to_vec(&line)?;
            bytes.push(b'\n');
            let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            let _lock = Lock::on(&file);
            (&*file).write_all(&bytes)
        };
        write().map_err(StoreError::writing(&self.path))
    }
}

fn mend_last_line(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let start = bytes.iter().rposition(ends_line).map_or(0, |end| end + 1);
    if start == bytes.len() {
        return Ok(());
    }
    let mut file = File::options().write(true).open(path)?;
    if is_cut_short(trimmed(&text::decode(&bytes[start..]))) {
        file.set_len(start as u64)
    } else {
        file.seek(SeekFrom::End(0))?;
        file.write_all(b"\n")
    }
}

/// Keeps one program from taking a line that another is writing for one that was cut short.
struct Lock<'a>(&'a File);

impl<'a> Lock<'a> {
    /// Some file systems have no locks, and games are still worth keeping there. On Windows a lock
    /// would shut out this program's own second handle.
    fn on(file: &'a File) -> Option<Self> {
        (cfg!(unix) && file.lock().is_ok()).then(|| Self(file))
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // Closing the file unlocks it in any case.
        let _ = self.0.unlock();
    }
}
