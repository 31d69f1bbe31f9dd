//! The files that training writes. Whatever is wrong with them is found before the work begins.

use std::path::PathBuf;

use slide2048::internal::store::{FileKind, Gate};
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
    pub fn claim(&self) -> Result<Gate, Failure> {
        let mut gate = Gate::default().overwriting(self.resume || self.force);
        let files = [
            (Some(&self.out), FileKind::Checkpoint),
            (self.export.as_ref(), FileKind::Weights),
            (self.csv.as_ref(), FileKind::View),
            (self.plot.as_ref(), FileKind::View),
        ];
        for (path, kind) in files.into_iter().filter_map(|(path, kind)| Some((path?, kind))) {
            gate.admit(path, kind)?;
        }
        Ok(gate)
    }

    pub fn write_export(&self, learner: &dyn Learner) -> Result<(), Failure> {
        Ok(self.export.iter().try_for_each(|path| learner.export_to(path))?)
    }

    pub fn write_curve(&self, title: &str, history: &History) -> Result<(), Failure> {
        self.csv.iter().try_for_each(|path| history.write_sheet(path))?;
        Ok(self.plot.iter().try_for_each(|path| history.draw(path, title))?)
    }
}
