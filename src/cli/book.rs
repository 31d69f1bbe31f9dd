//! `book`: solves a formation of 4x4, and keeps the boards that games need.

use std::path::PathBuf;

use slide2048::internal::job::BookJob;

use super::options::ThreadOptions;
use super::{Failure, news, output, signals};

#[derive(clap::Args, Debug)]
pub struct Args {
    #[arg(default_value = BookJob::formations()[0], help = formation_help())]
    formation: PathBuf,
    /// Where to write the tablebase; play from it with --bot strong:book=FILE
    #[arg(long, value_name = "FILE", required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Keep the boards that good play needs, and succeeds from, once in 2^N tries or more
    #[arg(long, value_name = "N", default_value_t = 19, value_parser = clap::value_parser!(u8).range(1..=24), allow_negative_numbers = true)]
    rarity: u8,
    /// Store each chance in this many bits
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u8).range(8..=16), allow_negative_numbers = true)]
    bits: u8,
    /// Keep more boards, until no move that it answers with is this many percentage points under the best
    #[arg(long, value_name = "POINTS", default_value_t = 2.0, value_parser = points, allow_negative_numbers = true)]
    tolerance: f32,
    /// Check the tablebase by playing this many tries
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(100..=10_000_000), allow_negative_numbers = true)]
    tries: u32,
    /// Say what the solve would take, and stop
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    threads: ThreadOptions,
}

fn points(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|points| (0.0..=100.0).contains(points)).ok_or("it is a number from 0 to 100")
}

fn formation_help() -> String {
    format!("A file that describes the formation, or one of {}", BookJob::formations().join(", "))
}

pub fn run(
    Args { formation, out, rarity, bits, tolerance, tries, dry_run, threads }: Args,
) -> Result<(), Failure> {
    let job = BookJob { formation, out, rarity, bits, tolerance: tolerance / 100.0, tries };
    let book = job.open()?;
    if dry_run {
        return output::line(book.cost());
    }
    threads.start_pool()?;
    output::notice(format!("solving {}", book.cost()));
    output::line(book.run(&signals::stop_on_interrupt()?, &news::progress_bar())?)
}
