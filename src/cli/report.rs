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
    let results = merged.results.ok_or_else(|| match &args.files[..] {
        [path] => Failure::input(format!("{} holds no finished game", shown(path))),
        _ => Failure::input("the files hold no finished game"),
    })?;
    for (count, what) in [
        (merged.cut_lines, "lines that were cut short, and are left out"),
        (merged.repeats, "repeated games, which count once"),
        (merged.conflicts, "repeats with another result than the first, which is the one that counts"),
    ] {
        if count > 0 {
            output::notice(format!("{what}: {}", grouped(count)));
        }
    }
    args.report.show(&results.report())
}
