//! Replacing a file in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::{Destination, Lock, StoreError};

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

/// Replaces a file in one step: a reader, or a crash, sees all of the old one or all of the new. Its
/// permissions stay, and so do the links to it. A [stream](Destination) is added to instead.
pub fn write(
    path: &Path,
    survives: Survives,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), StoreError> {
    // Boxed, so that `replace` is compiled once, and not for every kind of file.
    replace(path, survives, Box::new(fill)).map_err(StoreError::writing(path))
}

type Fill<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

fn replace(path: &Path, survives: Survives, fill: Fill) -> io::Result<()> {
    let fill_file = |file: &File| {
        let mut writer = BufWriter::new(file);
        fill(&mut writer)?;
        writer.flush()
    };
    let path = match Destination::of(path)? {
        Destination::File(path) => path,
        stream => return fill_file(&stream.create()?),
    };
    let Draft(mut draft) = Draft::of(&path)?;
    // Marks it as being written.
    let lock = Lock::attempt(draft.as_file());
    if survives == Survives::PowerCut {
        remove_abandoned_drafts(path.parent().unwrap_or(&path));
    }
    fill_file(draft.as_file())?;
    if survives == Survives::PowerCut {
        draft.as_file().sync_all()?;
    }
    rename(draft.path(), &path)?;
    drop(lock);
    draft.disable_cleanup(true);
    Ok(())
}

/// A new file in the same folder as the one that it is to replace. Dropping it removes it.
pub(super) struct Draft(NamedTempFile);

impl Draft {
    pub fn of(path: &Path) -> io::Result<Self> {
        // Made by hand, so that it gets the user's usual permissions rather than private ones.
        let draft = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .suffix(DRAFT_SUFFIX)
            .make_in(path.parent().unwrap_or(path), |draft| File::create_new(draft))?;
        if let Ok(old) = fs::metadata(path) {
            // Some file systems have no permissions to set.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(Self(draft))
    }
}

/// Windows can refuse while another program has the old file open, as virus scanners and indexers briefly do.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let mut pause = Duration::from_millis(1);
    loop {
        match fs::rename(from, to) {
            Err(error) if cfg!(windows) && is_busy(&error) && pause < Duration::from_secs(1) => {
                std::thread::sleep(pause);
                pause *= 2;
            }
            outcome => return outcome,
        }
    }
}

/// Deletes what killed programs left half-written, which for a checkpoint can be hundreds of megabytes.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = |name: &str| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        // An empty one may be so new that it is not locked yet.
        if entry.file_name().to_str().is_some_and(is_draft)
            && entry.metadata().is_ok_and(|about| about.is_file() && about.len() > 0)
            && File::open(entry.path()).ok().and_then(Lock::attempt).is_some_and(|lock| lock.is_real())
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}
