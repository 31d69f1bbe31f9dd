//! `compare`: bots play the same seeds.

use slide2048::BotSpec;
use slide2048::lab::job::Games;
use slide2048::lab::lineup;

use super::Failure;
use super::options::positive;
use super::results::{self, ReportOptions, RunOptions, conclude};

const GAMES: u64 = 10;
const MOST_GAMES_UNTIL_DECIDED: u64 = 100_000;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A bot to compare; repeat it for more. A list or range (depth=1..5, mass=10..50:20) sweeps a
    /// setting [default: the built-in bots that are quick on the board]
    #[arg(long = "bot", value_name = "SPEC")]
    bots: Vec<BotSpec>,
    /// The number of games for each bot; with --until-decided, the most [default: 10, or 100000]
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    games: Option<u64>,
    /// Stop once one of two bots is better, or they are too close to matter; the verdict is wrong at
    /// most 5% of the time
    #[arg(long, conflicts_with = "shard", requires = "bots")]
    until_decided: bool,
    /// The least difference that matters: of the mean score, or with --until goal in the win rate
    #[arg(long, value_name = "PERCENT", default_value = "2%", value_parser = share, requires = "until_decided")]
    margin: f64,
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    report: ReportOptions,
}

/// The sign is required, since 0.05 could mean 5% or 0.05%.
fn share(text: &str) -> Result<f64, String> {
    let percent = text.trim().strip_suffix('%').and_then(|number| number.trim().parse::<f64>().ok());
    let share = percent.map(|percent| percent / 100.0).filter(|share| (0.0..1.0).contains(share));
    share.ok_or_else(|| "expected a percentage under 100 with its sign, such as 2%".to_owned())
}

pub fn run(args: Args) -> Result<(), Failure> {
    let gate = args.run.gate(&args.bots, &args.report)?;
    let games = args.games.unwrap_or(if args.until_decided { MOST_GAMES_UNTIL_DECIDED } else { GAMES });
    let mut run = args.run.start(
        &args.bots,
        games,
        Games::until_practical,
        args.report.lists_games(),
        |setup, _| match lineup(&args.bots, &setup)? {
            bots if args.until_decided && bots.len() != 2 => {
                Err(Failure::input(format!("--until-decided tests two bots, not {}", bots.len())))
            }
            bots => Ok(bots),
        },
    )?;
    if args.until_decided {
        run.until_decided(args.margin);
    }
    let played = results::play(&mut run);
    conclude(played, args.report.show(&run.finish(), &gate))
}
