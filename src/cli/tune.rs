//! `tune`: searches a bot's numeric keys for stronger play.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use slide2048::BotSpec;
use slide2048::arena::Until;
use slide2048::internal::arena::figure;
use slide2048::internal::store::{FileKind, Gate};
use slide2048::internal::text::grouped;
use slide2048::internal::tune::{Budget, Stage, TuneError, Tuner};

use super::options::{self, ThreadOptions, positive};
use super::schedule::ScheduleOptions;
use super::{Failure, news, output, signals};

const DEFAULT_TIME: Duration = Duration::from_secs(600);

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bot, with the values to start from
    #[arg(long, value_name = "SPEC", required_unless_present = "resume")]
    bot: Option<BotSpec>,
    /// The keys to tune [default: those that weigh boards, and not those that only buy strength with time]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keys: Vec<String>,
    /// The checkpoint, which always holds the best spec so far
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from the checkpoint in --out; give the same board, starts and limits
    #[arg(long, conflicts_with = "force")]
    resume: bool,
    /// Start afresh, and overwrite the checkpoint
    #[arg(long)]
    force: bool,
    /// Run for this long, of which the last eighth tests the result [default: 10m, unless --games is given]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    /// Search for about this many games; with --resume, this many more
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<u64>,
    /// Test before and after on this many games each, however long they take
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    test_games: Option<u64>,
    #[command(flatten)]
    schedule: ScheduleOptions,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut gate = Gate::reading(args.schedule.inputs(&args.bot)).overwriting(args.resume || args.force);
    gate.admit(&args.out, FileKind::Tuning)?;
    let (mut schedule, notices) = args.schedule.schedule(|_| Until::End)?;
    args.threads.start_pool()?;
    let stop = signals::stop_on_interrupt()?;
    schedule.stop = stop.clone();
    let (setup, until) = (news::setup(schedule.starts.size()), schedule.rule.until);
    let tuner = signals::unguarded(|| match args.bot {
        Some(bot) if !args.resume => Tuner::new(bot, &args.keys, setup, schedule, &args.out),
        bot => Tuner::resume(bot, &args.keys, setup, schedule, &args.out),
    })?;
    notices.show();

    let time = args.time.or(args.games.is_none().then_some(DEFAULT_TIME));
    let budget = Budget { time, games: args.games, test_games: args.test_games };
    let bar = progress(budget);
    let tuned = tuner.run(budget, |stage| show(&bar, stage, until));
    bar.finish_and_clear();
    let tuned = tuned?;
    if tuned.generations == 0 && !stop.is_requested() {
        output::notice(
            "no generation was finished, so nothing has changed; it needs more time or shorter games",
        );
    }
    let printed = if args.json { output::json(&tuned) } else { output::line(&tuned) };
    if stop.is_requested() { Err(Failure::Interrupted) } else { printed }
}

fn progress(budget: Budget) -> ProgressBar {
    let bar = output::ticking(0, "{elapsed_precise} {status} {wide_msg}", move |state| {
        let by_games = budget.games.map_or(0.0, |games| state.pos() as f64 / games.max(1) as f64);
        let by_time = budget.time.map_or(0.0, |time| state.elapsed().div_duration_f64(time));
        format!("{:>3.0}%", 100.0 * by_games.max(by_time).min(1.0))
    });
    bar.with_message("playing the first generation")
}

fn show(bar: &ProgressBar, stage: Stage, until: Until) {
    let Stage::Search { games, mean } = stage else { return bar.set_message("testing on fresh seeds") };
    let mean = match until {
        Until::Goal => format!("win {:.1}%", 100.0 * mean),
        _ => format!("score {}", figure(mean)),
    };
    bar.set_position(games);
    bar.set_message(format!("{} games, the candidates {mean}", grouped(games)));
}

impl From<TuneError> for Failure {
    fn from(error: TuneError) -> Self {
        match error {
            TuneError::Store(error) => error.into(),
            TuneError::Spec(_) | TuneError::TooSlow => Self::input(error),
        }
    }
}
