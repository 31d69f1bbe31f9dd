//! Why a file could not be used.

use std::io;
use std::path::{Path, PathBuf};

use crate::text::printable;

/// Why a file could not be used. Every message names the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// The file could not be opened or read.
    #[error("cannot read {}: {source}", shown(path))]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The file could not be written. What it held before is untouched.
    #[error("cannot write {}: {source}", shown(path))]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The path was turned down before any work.
    #[error("cannot write {}: {cause}", shown(path))]
    Refused {
        /// The file.
        path: PathBuf,
        /// Why.
        cause: io::Error,
    },
    /// The file is there, and the user has not said to replace it.
    #[error("cannot write {}: it exists already", shown(path))]
    Exists {
        /// The file.
        path: PathBuf,
        /// Whether the work could go on from it.
        can_resume: bool,
    },
    /// The file is too large, damaged, of another kind or from a later version.
    #[error("{}: {}", shown(path), printable(cause))]
    Content {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The system names no folder for this user's files.
    #[error("cannot find a home folder; set SLIDE2048_HOME")]
    NoHome,
}

impl StoreError {
    /// A failure to read `path`, for `map_err`.
    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        move |source| Self::Read { path: path.to_owned(), source }
    }

    /// A failure to write `path`, for `map_err`.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self + '_ {
        move |source| Self::Write { path: path.to_owned(), source }
    }

    /// A fault in what `path` holds.
    pub fn content(path: &Path, cause: impl ToString) -> Self {
        Self::Content { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// A path as it may be printed.
pub fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
