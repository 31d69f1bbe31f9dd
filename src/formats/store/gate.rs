//! The one check of a command's output paths, made before any work.

use std::io;
use std::path::{Path, PathBuf};

use super::lock::Claim;
use super::write::Draft;
use super::{Destination, FileKind, StoreError};

const TAKEN: &str = "the command uses that file for something else";

/// The files of one command. Keep it until they are written: it holds their locks.
#[derive(Debug, Default)]
pub struct Gate {
    taken: Vec<PathBuf>,
    claims: Vec<Claim>,
    /// What goes there, if that must be alone.
    standard_output: Option<&'static str>,
    keeps_every_file: bool,
}

impl Gate {
    /// For a command that reads these files.
    pub fn reading(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        let taken = inputs.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()).collect();
        Self { taken, ..Self::default() }
    }

    /// For a command that replaces no file at all, unless its user says to resume or to overwrite.
    pub fn overwriting(self, may_overwrite: bool) -> Self {
        Self { keeps_every_file: !may_overwrite, ..self }
    }

    /// Lets the command write this kind of file here. It refuses a path that cannot be written, that the
    /// command uses for something else, that another run is writing, or that holds a stored file of
    /// another kind.
    pub fn admit(&mut self, path: &Path, kind: FileKind) -> Result<(), StoreError> {
        self.check(path, kind).map_err(|cause| StoreError::Refused { path: path.to_owned(), cause })?;
        let is_there = matches!(Destination::of(path), Ok(Destination::File(file)) if file.exists());
        match is_there && self.keeps_every_file && kind != FileKind::Results {
            true => Err(StoreError::Exists { path: path.to_owned(), can_resume: kind.is_rewritten() }),
            false => Ok(()),
        }
    }

    /// Keeps files off standard output, where the command prints `what`. Call it before admitting any.
    pub fn reserve_standard_output(&mut self, what: &'static str) {
        self.standard_output = Some(what);
    }

    /// Whether standard output is taken, so that text for people would spoil it.
    pub fn takes_standard_output(&self) -> bool {
        self.standard_output.is_some()
    }

    fn check(&mut self, path: &Path, kind: FileKind) -> io::Result<()> {
        let refuse = |cause: &str| Err(io::Error::other(cause));
        let file = match Destination::of(path)? {
            Destination::File(file) => file,
            Destination::Stream(stream) if kind.is_rewritten() && !is_null_device(&stream) => {
                return refuse(&format!(
                    "{} needs a file, since it is replaced as it goes",
                    kind.description()
                ));
            }
            Destination::Stream(stream) if is_null_device(&stream) => return Ok(()),
            Destination::Stream(stream) if self.taken.contains(&stream) => return refuse(TAKEN),
            Destination::Stream(stream) => {
                self.taken.push(stream);
                return Ok(());
            }
            Destination::StandardOutput => {
                if let Some(other) = self.standard_output.replace(kind.description()) {
                    return refuse(&format!("standard output is taken by {other}; name a file"));
                }
                return match kind {
                    FileKind::View | FileKind::Results | FileKind::Replay | FileKind::Weights => Ok(()),
                    _ => refuse(&format!("{} cannot go to standard output", kind.description())),
                };
            }
        };
        if self.taken.contains(&file) {
            return refuse(TAKEN);
        }
        let exists = file.exists();
        // Results are only added to, by any number of runs. Their reader refuses whatever else it finds.
        if exists && kind == FileKind::Results {
            self.taken.push(file);
            return Ok(());
        }
        if exists && let Some(held) = FileKind::of(&file)?.filter(|&held| !may_replace(kind, held)) {
            return refuse(&format!("it holds {}, which would be lost", held.description()));
        }
        if file.metadata().is_ok_and(|about| about.permissions().readonly()) {
            return refuse("it is read-only");
        }
        drop(Draft::of(&file)?);
        // The other kinds are written in one step at the end, so two runs leave one whole file.
        if !matches!(kind, FileKind::View | FileKind::Results) {
            let Some(claim) = Claim::on(&file)? else { return refuse("it is being written by another run") };
            self.claims.push(claim);
        }
        self.taken.push(file);
        Ok(())
    }
}

fn is_null_device(path: &Path) -> bool {
    path == Path::new("/dev/null") || path.as_os_str().eq_ignore_ascii_case("NUL")
}

fn may_replace(new: FileKind, old: FileKind) -> bool {
    new == old || (new, old) == (FileKind::Checkpoint, FileKind::Weights)
}
