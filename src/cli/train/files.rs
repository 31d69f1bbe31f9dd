//! The files that training writes. Whatever is wrong with them is found before the work begins.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use slide2048::internal::eval::Packing;
use slide2048::internal::store::{self, StoreError, Survives, shown};
use slide2048::internal::train::{History, Learner};

use super::Failure;

#[derive(clap::Args, Debug)]
pub struct Files {
    /// The weight file, which is also the checkpoint
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Go on from the checkpoint in --out, and bring the other files up to date
    #[arg(long, conflicts_with = "force")]
    pub resume: bool,
    /// Start afresh, and overwrite files that exist
    #[arg(long)]
    force: bool,
    /// Also write a small, compressed file that can play but not resume
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Write the learning curve as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the learning curve as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl Files {
    /// Checks that each file may be written, and keeps other runs from it while the result lives.
    pub fn claim(&self) -> Result<Vec<Claim>, Failure> {
        let mut claims: Vec<Claim> = Vec::new();
        for path in [&self.out].into_iter().chain(&self.export).chain(&self.csv).chain(&self.plot) {
            let refuse = |cause| Err(Failure::input(format!("{} {cause}", shown(path))));
            match fs::metadata(path) {
                Ok(about) if about.is_dir() => return refuse("is a folder"),
                // Writing to a pipe or a device destroys nothing.
                Ok(about) if !about.is_file() => continue,
                Ok(_) if !self.resume && !self.force => {
                    let go_on = if *path == self.out { "--resume to go on from it, or " } else { "" };
                    return refuse(&format!("exists already: add {go_on}--force to overwrite it"));
                }
                _ => {}
            }
            let unwritable = |error| Failure::input(StoreError::writing(path)(error));
            let lock = lock_beside(path).map_err(unwritable)?;
            if claims.iter().any(|claim| claim.lock == lock) {
                return refuse("is named twice");
            }
            let file = File::options().append(true).create(true).open(&lock).map_err(unwritable)?;
            // A file system with no locks is no reason not to train.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return refuse("is being written by another run");
            }
            claims.push(Claim { lock, _held: file });
        }
        Ok(claims)
    }

    pub fn write_export(&self, learner: &dyn Learner) -> Result<(), Failure> {
        Ok(self.export.iter().try_for_each(|path| learner.export().save(path, Packing::Zstd))?)
    }

    pub fn write_curve(&self, title: &str, history: &History) -> Result<(), Failure> {
        let curve = history.curve();
        if let Some(path) = &self.csv {
            store::write(path, Survives::Kill, |out| {
                writeln!(out, "games,moves,mean_score")?;
                curve
                    .iter()
                    .try_for_each(|at| writeln!(out, "{},{},{:.1}", at.games, at.moves, at.mean_score))
            })?;
        }
        if let Some(path) = &self.plot {
            let points = curve.iter().map(|at| (at.games as f64, at.mean_score)).collect();
            crate::cli::plot::lines(path, title, "games", "mean score", &[("while training", points)])?;
        }
        Ok(())
    }
}

/// A checkpoint is replaced, not rewritten, so its lock has to be on another file.
fn lock_beside(path: &Path) -> std::io::Result<PathBuf> {
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
    Ok(folder.join(format!(".{}.lock", path.file_name().unwrap_or_default().display())))
}

/// The system frees the lock when the program ends, so a lock file left by a kill does no harm.
pub struct Claim {
    lock: PathBuf,
    _held: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.lock);
    }
}
