//! `bench`: a fixed workload, timed.

use std::time::Duration;

use slide2048::lab::Bench;
use slide2048::{BotSpec, Size};

use super::options::{FoursOption, SizeOptions, ThreadOptions, duration, positive};
use super::{Failure, output};

const POSITIONS: u16 = 400;
const TIME: Duration = Duration::from_secs(3);

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bot to time [default: strong]. On 4x4, expectimax values 400 positions in place of playing
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    #[command(flatten)]
    size: SizeOptions,
    #[command(flatten)]
    fours: FoursOption,
    /// How long the bot plays [default: 3s]
    #[arg(long, value_name = "TIME", value_parser = duration, conflicts_with = "moves")]
    time: Option<Duration>,
    /// Play exactly this many moves, however long that takes
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    moves: Option<u64>,
    /// Value the first N of the 400 positions: with --bot, or else by the standard search
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u16).range(1..=i64::from(POSITIONS)),
        conflicts_with_all = ["size", "rows", "columns", "typed", "time", "moves"]
    )]
    positions: Option<u16>,
    /// Time the solver on one 4x4 position, in place of a bot
    #[arg(long, conflicts_with_all = ["bot", "size", "rows", "columns", "typed", "time", "moves", "positions"])]
    solver: bool,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let size = args.size.or(Size::CLASSIC)?;
    args.threads.start_pool()?;
    let is_plain = |bot: &BotSpec| bot.name() == "expectimax";
    let must_play =
        size != Size::CLASSIC || args.fours.typed.is_some() || args.time.is_some() || args.moves.is_some();
    let bench = if args.solver {
        Bench::solver(usize::MAX).map_err(Failure::from)
    } else if args.positions.is_some() || (args.bot.as_ref().is_some_and(is_plain) && !must_play) {
        let bot = args.bot.filter(|bot| !is_plain(bot) || bot.settings().next().is_some());
        Bench::positions(bot.as_ref(), args.positions.unwrap_or(POSITIONS).into())
    } else {
        Bench::games(
            &args.bot.unwrap_or_default(),
            (size, args.fours.get()),
            args.moves,
            args.time.unwrap_or(TIME),
        )
    }?;
    if args.json { output::json(&bench) } else { output::line(bench) }
}
