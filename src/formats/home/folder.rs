//! Making and setting aside files in the data folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::formats::store::{self, StoreError};
use crate::text::printable;

/// A folder under the data folder, made if need be.
pub fn named(name: &str) -> Result<PathBuf, StoreError> {
    let folder = store::data_folder()?.join(name);
    fs::create_dir_all(&folder).map_err(StoreError::writing(&folder))?;
    Ok(folder)
}

/// Makes an empty file under the first free name. `name` gets "", "-2", "-3" and so on.
pub fn reserve(name: impl Fn(&str) -> PathBuf) -> Result<PathBuf, StoreError> {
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

pub fn suffix(number: u32) -> String {
    if number == 1 { String::new() } else { format!("-{number}") }
}

/// Renames a file that cannot be used, and says so.
pub fn set_aside(path: &Path, cause: &str) -> Result<String, StoreError> {
    let aside = reserve(|suffix| path.with_added_extension(format!("set-aside{suffix}")))?;
    fs::rename(path, &aside).map_err(StoreError::writing(&aside))?;
    Ok(format!("{}; it was set aside as {}", printable(cause), store::shown(&aside)))
}

pub fn is_missing(error: &StoreError) -> bool {
    matches!(error, StoreError::Read { source, .. } if source.kind() == io::ErrorKind::NotFound)
}
