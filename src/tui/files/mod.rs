//! What the game keeps in the user's data folder.

mod document;
mod preferences;
mod recording;
mod scores;
mod slot;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub use preferences::Preferences;
pub use recording::Recording;
pub use scores::Scores;
use slide2048::internal::store::{self, Lock, StoreError};
pub use slot::{Slot, keep_replay, keep_watched};

/// A folder under the data folder, made if need be.
fn folder(name: &str) -> Result<PathBuf, StoreError> {
    let folder = store::data_folder()?.join(name);
    fs::create_dir_all(&folder).map_err(StoreError::writing(&folder))?;
    Ok(folder)
}

/// A lock that lasts as long as the result, or the process; `None` when another has it.
fn try_lock(path: &Path) -> Result<Option<Lock>, StoreError> {
    Lock::on_path(path).map_err(StoreError::writing(path))
}

/// Makes an empty file under the first free name. `name` gets "", "-2", "-3" and so on.
fn reserve(name: impl Fn(&str) -> PathBuf) -> Result<PathBuf, StoreError> {
    let mut number = 1;
    loop {
        let path = name(&suffix(number));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(StoreError::writing(&path)(error)),
        }
    }
}

fn suffix(number: u32) -> String {
    if number == 1 { String::new() } else { format!("-{number}") }
}

/// Renames a file that cannot be used, and says so.
fn set_aside(path: &Path, cause: &str) -> Result<String, StoreError> {
    let aside = reserve(|suffix| path.with_added_extension(format!("set-aside{suffix}")))?;
    fs::rename(path, &aside).map_err(StoreError::writing(&aside))?;
    Ok(format!(
        "{}; it was set aside as {}",
        slide2048::internal::text::printable(cause),
        store::shown(&aside)
    ))
}

fn is_missing(error: &StoreError) -> bool {
    matches!(error, StoreError::Read { source, .. } if source.kind() == io::ErrorKind::NotFound)
}
