//! What a path to write really names.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Where bytes that are written to a path go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// `-`, or `/dev/stdout` under any name.
    StandardOutput,
    /// A pipe, a device, or a file that the shell has opened. It can be added to, but not replaced.
    Stream(PathBuf),
    /// A file, which may not exist yet, by its one name without links.
    File(PathBuf),
}

impl Destination {
    /// Fails if the path is a folder, or its folder is missing.
    pub fn of(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::StandardOutput);
        }
        match fs::metadata(path) {
            Ok(about) if about.is_dir() => return Err(io::Error::other("it is a folder")),
            _ if names_a_folder(path) => return Err(io::Error::other("it names a folder, not a file")),
            _ if is_windows_device(path) => return Ok(Self::Stream(path.to_owned())),
            _ => {}
        }
        // Link by link, since the last may lead to no file yet, and one under /dev/fd must not be followed.
        let mut path = std::path::absolute(path)?;
        for _ in 0..MOST_LINKS {
            let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
            let (folder, name) = (folder.filter(|folder| folder.is_dir()).zip(path.file_name()))
                .ok_or_else(|| io::Error::other("its folder does not exist"))?;
            let is_descriptor = Path::new("/dev/fd").canonicalize().is_ok_and(|own| own == folder);
            path = folder.join(name);
            match fs::read_link(&path) {
                _ if is_descriptor && path.ends_with("1") => return Ok(Self::StandardOutput),
                _ if is_descriptor => return Ok(Self::Stream(path)),
                Ok(target) => path = folder.join(target),
                Err(_) if fs::metadata(&path).is_ok_and(|about| !about.is_file()) => {
                    return Ok(Self::Stream(path));
                }
                // Where letter case does not count, this gives the file's own.
                Err(_) => return Ok(Self::File(path.canonicalize().unwrap_or(path))),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    /// Opens it for writing. A file is emptied; a stream keeps what it holds.
    pub fn create(&self) -> io::Result<File> {
        match self {
            Self::StandardOutput => standard_output(),
            Self::Stream(path) => File::options().append(true).open(path),
            Self::File(path) => File::create(path),
        }
    }
}

/// Such as `new/` or `new/.`, which `Path` would take for the file `new`.
fn names_a_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    text.strip_suffix('.').unwrap_or(&text).ends_with(std::path::is_separator)
}

/// Such as `NUL`, or a named pipe.
fn is_windows_device(path: &Path) -> bool {
    let is_device = |path: PathBuf| path.as_os_str().as_encoded_bytes().starts_with(br"\\.\");
    cfg!(windows) && std::path::absolute(path).is_ok_and(is_device)
}

/// A copy of the handle shares its place in the file, which opening it anew would not.
fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    return Ok(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into());
    #[cfg(windows)]
    return Ok(std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?.into());
    #[cfg(not(any(unix, windows)))]
    Err(io::ErrorKind::Unsupported.into())
}
