//! The one way to keep a file: where it lives, how it is written, and how it says what it is.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use crate::text::{excerpt, printable};

/// Starts the name of a file that is still being written.
pub const DRAFT_PREFIX: &str = ".slide2048-";
const DRAFT_SUFFIX: &str = ".draft";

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

/// The name and version that every stored file carries.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Such as `slide2048-replay`.
    pub name: &'static str,
    /// The version that this release writes, and the latest that it reads.
    pub version: u32,
}

impl Format {
    /// Accepts a file's own name and version, or says why not.
    pub fn check(self, name: &str, version: u64) -> Result<(), String> {
        let Self { name: wanted, version: latest } = self;
        if name != wanted {
            Err(format!("this is not a {wanted} file: its format is {}", excerpt(name)))
        } else if version == 0 || version > latest.into() {
            Err(format!("this is {wanted} version {version}, and this program reads up to version {latest}"))
        } else {
            Ok(())
        }
    }
}

/// The folder for what cannot be made again: saves, scores and replays. It may not exist yet.
pub fn data_folder() -> Result<PathBuf, StoreError> {
    folder(|system| system.data_dir(), "")
}

/// The folder for what can be computed again, such as tables. It may not exist yet.
pub fn cache_folder() -> Result<PathBuf, StoreError> {
    folder(|system| system.cache_dir(), "cache")
}

fn folder(of_system: fn(&dyn BaseStrategy) -> PathBuf, under_home: &str) -> Result<PathBuf, StoreError> {
    if let Some(home) = std::env::var_os("SLIDE2048_HOME").filter(|home| !home.is_empty()) {
        return Ok(Path::new(&home).join(under_home));
    }
    let system = etcetera::base_strategy::choose_native_strategy().map_err(|_| StoreError::NoHome)?;
    Ok(of_system(&system).join("slide2048"))
}

/// Reads a whole file, and refuses one over `limit` bytes without reading it all.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, StoreError> {
    let file = File::open(path).map_err(StoreError::reading(path))?;
    let too_large =
        || StoreError::content(path, format!("the file is over {} MiB long", limit.div_ceil(1 << 20)));
    // A pipe or a device states no length, so the read is bounded too.
    let length = file.metadata().map_or(0, |about| about.len());
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(StoreError::reading(path))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// How much a written file must survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Survives {
    /// The program being killed. Quick enough to do after every move.
    Kill,
    /// A power cut too: the write waits for the disk.
    PowerCut,
}

/// Replaces a file in one step: a reader, or a crash, sees all of the old one or all of the new.
pub fn write(
    path: &Path,
    survives: Survives,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), StoreError> {
    replace(path, survives, fill).map_err(StoreError::writing(path))
}

/// Fails now if [`write()`] plainly would later, so that no long work is done for nothing.
pub fn check_writable(path: &Path) -> Result<(), StoreError> {
    let check = || match fs::metadata(path) {
        Ok(about) if about.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(about) if !about.is_file() => Ok(()),
        _ => draft_for(path).map(drop),
    };
    check().map_err(StoreError::writing(path))
}

/// A new file in the same folder, and the path that it is to replace.
fn draft_for(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Made by hand, so that it gets the user's usual permissions rather than private ones.
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder, |draft| File::create_new(draft))?;
    // Marks it as being written. Where there are no locks, no draft is ever taken for abandoned.
    let _ = draft.as_file().try_lock();
    Ok((draft, path))
}

/// Deletes what killed programs left half-written, which for a checkpoint can be hundreds of megabytes.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        // An empty one may be so new that it is not locked yet.
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.metadata().is_ok_and(|about| about.is_file() && about.len() > 0)
            && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn replace(
    path: &Path,
    survives: Survives,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill_file = |file: &File| {
        let mut writer = BufWriter::new(file);
        fill(&mut writer)?;
        writer.flush()
    };
    // A rename would put a plain file in the place of a pipe, a device or a link.
    if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
        return fill_file(&File::options().write(true).open(path)?);
    }
    let (draft, path) = draft_for(path)?;
    if survives == Survives::PowerCut {
        remove_abandoned_drafts(path.parent().unwrap_or(&path));
    }
    fill_file(draft.as_file())?;
    if survives == Survives::PowerCut {
        draft.as_file().sync_all()?;
    }
    draft.persist(&path).map(drop).map_err(|failed| failed.error)
}
