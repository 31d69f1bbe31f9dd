//! `bench`: a fixed search workload.

use slide2048::BotSpec;
use slide2048::lab::Bench;

use super::options::ThreadOptions;
use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bot to time [default: expectimax with cutoff 0.0001, and a depth of one less than the
    /// number of different tiles, at least 4]
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    /// Use only the first N of the 400 positions
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u16).range(1..=400))]
    positions: u16,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.threads.start_pool()?;
    let bench = Bench::run::<Failure>(args.bot.as_ref(), args.positions.into())?;
    if args.json { output::json(&bench) } else { output::line(bench) }
}
