//! `report`: the statistics of result files.

use std::path::PathBuf;

use slide2048::internal::arena::Merged;
use slide2048::internal::store::shown;
use slide2048::internal::text::grouped;

use super::results::ReportOptions;
use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Files that `--out` wrote
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.report.check(&args.files, [])?;
    let mut merged = Merged::default();
    args.files.iter().try_for_each(|path| merged.read(path))?;
    let Merged { cut_lines, repeats, conflicts, .. } = merged;
    let findings = merged.findings(args.report.lists_games()).ok_or_else(|| match &args.files[..] {
        [path] => Failure::input(format!("{} holds no finished game", shown(path))),
        _ => Failure::input("the files hold no finished game"),
    })?;
    for (count, what) in [
        (cut_lines, "lines that were cut short, and are left out"),
        (repeats, "repeated games, which count once"),
        (conflicts, "repeats with another result than the first, which is the one that counts"),
    ] {
        if count > 0 {
            output::notice(format!("{what}: {}", grouped(count)));
        }
    }
    args.report.show(&findings)
}
