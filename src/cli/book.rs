//! `book`: solves the hard phases of 4x4 or a formation, and keeps the boards that games need.

use std::path::{Path, PathBuf};

use slide2048::Stop;
use slide2048::lab::job::{BookJob, PhasesJob};

use super::options::{FoursOption, ThreadOptions};
use super::{Failure, news, output, signals};

#[derive(clap::Args, Debug)]
pub struct Args {
    #[arg(default_value = BookJob::formations()[0], help = formation_help())]
    formation: PathBuf,
    /// Where to write the tablebase; play from it with --bot strong:book=FILE
    #[arg(long, value_name = "FILE", required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// How many boards to keep; each step up is 30% more [default: 19]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=24), allow_negative_numbers = true)]
    rarity: Option<u8>,
    /// Store each chance in this many bits [default: 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(8..=16), allow_negative_numbers = true)]
    bits: Option<u8>,
    /// Play a kept move unless another seems this many percent better [default: 1 to 16, by how hard the formation is]
    #[arg(long, value_name = "PERCENT", value_parser = points, allow_negative_numbers = true)]
    tolerance: Option<f32>,
    /// Check the tablebase by playing this many tries [default: 2000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(100..=10_000_000), allow_negative_numbers = true)]
    tries: Option<u32>,
    /// Solve this many times as wide; for phases, also keep as many times the boards [default: 1]
    #[arg(long, value_name = "FACTOR", value_parser = factor, allow_negative_numbers = true)]
    scale: Option<f32>,
    /// For phases: go on from what an interrupted run left in --out
    #[arg(long, requires = "out")]
    resume: bool,
    /// For phases: overwrite --out if it exists
    #[arg(long, conflicts_with = "resume")]
    force: bool,
    /// Say what the solve would take, and stop
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    fours: FoursOption,
    #[command(flatten)]
    threads: ThreadOptions,
}

fn points(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|points| (0.0..=100.0).contains(points)).ok_or("it is a number from 0 to 100")
}

fn factor(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|factor| (0.001..=1000.0).contains(factor))
        .ok_or("it is a number from 0.001 to 1000")
}

fn formation_help() -> String {
    let (phases, formations) = (PhasesJob::NAME, BookJob::formations().join(", "));
    format!("{phases}, for the built-in tablebase; a file that describes a formation; or one of {formations}")
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args {
        formation,
        out,
        rarity,
        bits,
        tolerance,
        tries,
        scale,
        resume,
        force,
        dry_run,
        fours,
        threads,
    } = args;
    // Says what the solve will take, and gets ready for it unless that was all that was asked.
    let announce = |cost: String| -> Result<Option<Stop>, Failure> {
        if dry_run {
            return output::line(cost).map(|()| None);
        }
        threads.start_pool()?;
        output::notice(format!("solving {cost}"));
        signals::stop_on_interrupt().map(Some)
    };
    if formation == Path::new(PhasesJob::NAME) {
        if rarity.is_some()
            || bits.is_some()
            || tolerance.is_some()
            || tries.is_some()
            || !fours.get().is_classic()
        {
            return Err(Failure::input("that option is for a formation; the phases take --scale"));
        }
        let job = PhasesJob { scale, out, resume, force };
        let phases = job.open()?;
        let Some(stop) = announce(phases.cost()?)? else { return Ok(()) };
        return output::line(phases.run(&stop, &news::progress_bar())?);
    }
    if resume || force {
        return Err(Failure::input(format!("--resume and --force are for `book {}`", PhasesJob::NAME)));
    }
    let job = BookJob {
        formation,
        out,
        fours: fours.get(),
        scale: scale.unwrap_or(1.0),
        rarity: rarity.unwrap_or(19),
        bits: bits.unwrap_or(10),
        tolerance: tolerance.map(|percent| percent / 100.0),
        tries: tries.unwrap_or(2000),
    };
    let book = job.open()?;
    let Some(stop) = announce(book.cost()?)? else { return Ok(()) };
    output::line(book.run(&stop, &news::progress_bar())?)
}
