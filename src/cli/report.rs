//! `report`: the statistics of result files.

use std::path::PathBuf;

use slide2048::formats::Gate;
use slide2048::lab::merge;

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
    let mut gate = Gate::reading(&args.files);
    args.report.admit(&mut gate)?;
    let (findings, notices) = merge(&args.files, args.report.lists_games())?;
    notices.iter().for_each(output::notice);
    args.report.show(&findings, &gate)
}
