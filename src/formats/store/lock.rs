//! The one way to lock a file. The system frees a lock when its program ends, so a kill leaves none behind.
//!
//! Some file systems have no locks. Work there goes on without one, which is better than no work.

use std::borrow::Borrow;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::StoreError;

/// A file that no other program can lock while this lives.
///
/// Windows locks only a handle that can read or write: one that can only append will not do. Its locks also
/// shut out every other handle, so use the file through the locked one.
#[derive(Debug)]
pub struct Lock<F: Borrow<File> = File> {
    file: F,
    is_real: bool,
}

impl<F: Borrow<File>> Lock<F> {
    /// Waits until the file is free.
    pub(crate) fn wait(file: F) -> Self {
        Self { is_real: file.borrow().lock().is_ok(), file }
    }

    /// `None` when another has it.
    pub(crate) fn attempt(file: F) -> Option<Self> {
        match file.borrow().try_lock() {
            Err(TryLockError::WouldBlock) => None,
            outcome => Some(Self { file, is_real: outcome.is_ok() }),
        }
    }

    /// False where the file system has no locks.
    pub(crate) fn is_real(&self) -> bool {
        self.is_real
    }
}

impl Lock {
    /// Locks a file that is there only to be locked, and makes it if need be. `None` when another has it.
    pub fn on_path(path: &Path) -> Result<Option<Self>, StoreError> {
        Self::open(path).map_err(StoreError::writing(path))
    }

    fn open(path: &Path) -> io::Result<Option<Self>> {
        File::options().create(true).write(true).truncate(false).open(path).map(Self::attempt)
    }
}

impl<F: Borrow<File>> Drop for Lock<F> {
    fn drop(&mut self) {
        // Closing the file unlocks it in any case.
        let _ = self.file.borrow().unlock();
    }
}

/// The right to write a file. A file that is replaced loses its lock, so the lock is on another beside it.
#[derive(Debug)]
pub(super) struct Claim {
    path: PathBuf,
    _lock: Lock,
}

impl Claim {
    /// `None` when another program has it.
    pub fn on(file: &Path) -> io::Result<Option<Self>> {
        let path = file.with_file_name(format!(".{}.lock", file.file_name().unwrap_or_default().display()));
        while let Some(lock) = Lock::open(&path)? {
            // Its last holder may have removed it since it was opened.
            if has_a_name(&lock.file) {
                return Ok(Some(Self { path, _lock: lock }));
            }
        }
        Ok(None)
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

#[cfg(unix)]
fn has_a_name(file: &File) -> bool {
    !file.metadata().is_ok_and(|about| std::os::unix::fs::MetadataExt::nlink(&about) == 0)
}

#[cfg(not(unix))]
fn has_a_name(_: &File) -> bool {
    true
}
