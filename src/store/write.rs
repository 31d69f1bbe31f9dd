//! Replacing a file in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::StoreError;

/// Starts the name of a file that is still being written.
pub const DRAFT_PREFIX: &str = ".slide2048-";
const DRAFT_SUFFIX: &str = ".draft";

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
