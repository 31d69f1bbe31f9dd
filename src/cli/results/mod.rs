//! What `autoplay`, `compare` and `report` share: playing a run, and handing out its results.

mod charts;
pub mod progress;
mod run;
mod sheets;

use std::path::{Path, PathBuf};

pub use run::{RunOptions, conclude, play};
use slide2048::arena::Report;
use slide2048::internal::arena::Findings;
use slide2048::internal::store::shown;

use super::Failure;

#[derive(clap::Args, Debug)]
pub struct ReportOptions {
    /// Print JSON instead of tables
    #[arg(long)]
    pub json: bool,
    /// Write the statistics for a spreadsheet, one row for each bot
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write the games for a spreadsheet, one row for each
    #[arg(long, value_name = "FILE")]
    csv_games: Option<PathBuf>,
    /// Draw the tile reach rates, and score against time per move
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
}

impl ReportOptions {
    /// Refuses, before any game is played, a file to write that has no folder or that the command also
    /// uses for something else. The arguments are the command's other files.
    pub fn check<'a>(
        &'a self,
        read: &[PathBuf],
        written: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<(), Failure> {
        let is_svg =
            |path: &&PathBuf| path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("svg"));
        if let Some(path) = self.plot.iter().find(|path| !is_svg(path)) {
            return Err(Failure::input(format!("a plot is SVG, so {} should end in .svg", shown(path))));
        }
        let mut taken: Vec<PathBuf> = read.iter().filter_map(|path| resolved(path)).collect();
        for path in written.into_iter().chain(&self.csv).chain(&self.csv_games).chain(&self.plot) {
            taken.push(check_target(path, &taken)?);
        }
        Ok(())
    }

    /// Whether some output has every game in it.
    pub fn lists_games(&self) -> bool {
        self.json || self.csv_games.is_some()
    }

    /// Writes the files, then has `print` show the results. Neither failure stops the other.
    pub fn deliver(
        &self,
        findings: &Findings,
        print: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let report = &findings.report;
        let wanted = |path: &'_ Option<PathBuf>| path.clone().filter(|_| !report.bots.is_empty());
        let written = [
            wanted(&self.csv).map(|path| sheets::bots(&path, report)),
            wanted(&self.csv_games).map(|path| sheets::games(&path, findings)),
            wanted(&self.plot).map(|path| charts::draw(&path, report)),
        ];
        let printed = print();
        written.into_iter().flatten().chain([printed]).collect()
    }

    /// [`Self::deliver`], with the whole report on standard output.
    pub fn show(&self, findings: &Findings) -> Result<(), Failure> {
        self.deliver(findings, || {
            if self.json { super::output::json(findings) } else { print_tables(&findings.report) }
        })
    }
}

pub fn print_tables(report: &Report) -> Result<(), Failure> {
    super::output::line(report.to_string().trim_end())
}

/// One name for a file however it was spelled; `None` when its folder does not exist.
fn resolved(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok().filter(|folder| folder.is_dir())?.join(path.file_name()?))
    })
}

/// The resolved name of a file to write, if it can be a file and is not `taken`.
fn check_target(path: &Path, taken: &[PathBuf]) -> Result<PathBuf, Failure> {
    let cause = match resolved(path) {
        None => "its folder does not exist",
        Some(target) if target.is_dir() => "it is a folder",
        Some(target) if taken.contains(&target) && (target.is_file() || !target.exists()) => {
            "the command uses that file for something else"
        }
        Some(target) => return Ok(target),
    };
    Err(Failure::input(format!("cannot write {}: {cause}", shown(path))))
}
