//! What `autoplay`, `compare` and `report` share: playing a run, and handing out its results.

pub mod progress;
mod run;

use std::path::PathBuf;

pub use run::{RunOptions, conclude, play, play_with};
use slide2048::arena::Report;
use slide2048::formats::{FileKind, Gate, shown};
use slide2048::lab::Findings;

use super::{Failure, signals};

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
    /// Passes the files to write through the gate.
    pub fn admit(&self, gate: &mut Gate) -> Result<(), Failure> {
        let is_svg =
            |path: &&PathBuf| path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("svg"));
        if let Some(path) = self.plot.iter().find(|path| !is_svg(path)) {
            return Err(Failure::input(format!("a plot is SVG, so {} should end in .svg", shown(path))));
        }
        if self.json {
            gate.reserve_standard_output("the JSON");
        }
        let mut paths = self.csv.iter().chain(&self.csv_games).chain(&self.plot);
        Ok(paths.try_for_each(|path| gate.admit(path, FileKind::View))?)
    }

    /// Whether some output has every game in it.
    pub fn lists_games(&self) -> bool {
        self.json || self.csv_games.is_some()
    }

    /// Writes the files, then has `print` show the results. Neither failure stops the other.
    pub fn deliver(
        &self,
        findings: &Findings,
        gate: &Gate,
        print: impl FnOnce() -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let report = &findings.report;
        let wanted = |path: &'_ Option<PathBuf>| path.clone().filter(|_| !report.bots.is_empty());
        let written = signals::unguarded(|| {
            [
                wanted(&self.csv).map(|path| findings.write_bot_sheet(&path)),
                wanted(&self.csv_games).map(|path| findings.write_game_sheet(&path)),
                wanted(&self.plot).map(|path| findings.draw(&path)),
            ]
        });
        let printed = if gate.takes_standard_output() && !self.json { Ok(()) } else { print() };
        written.into_iter().flatten().collect::<Result<(), _>>()?;
        printed
    }

    /// [`Self::deliver`], with the whole report on standard output.
    pub fn show(&self, findings: &Findings, gate: &Gate) -> Result<(), Failure> {
        self.deliver(findings, gate, || {
            if self.json { super::output::json(findings) } else { print_tables(&findings.report) }
        })
    }
}

pub fn print_tables(report: &Report) -> Result<(), Failure> {
    super::output::line(report.to_string().trim_end())
}
