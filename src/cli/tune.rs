//! `tune`: searches a bot's numeric keys for stronger play.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use slide2048::BotSpec;
use slide2048::lab::job::TuneJob;

use super::options::{self, ThreadOptions, positive};
use super::schedule::ScheduleOptions;
use super::{Failure, news, output, signals};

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
    /// Go on from the checkpoint in --out, with its bot, board, starts and limits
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
    let Args { bot, keys, out, resume, force, time, games, test_games, schedule, threads, json } = args;
    let job = TuneJob {
        bot,
        keys,
        played: schedule.games(),
        spelled: options::SPELLINGS,
        out,
        resume,
        force,
        time,
        games,
        test_games,
    };
    threads.start_pool()?;
    let stop = signals::stop_on_interrupt()?;
    let tuning = signals::unguarded(|| job.open(news::setup, stop.clone()))?;
    tuning.notices.iter().for_each(output::notice);

    let bar = progress(job.time_limit(), games);
    let tuned = tuning.run(|games, status| {
        bar.set_position(games);
        bar.set_message(status);
    });
    bar.finish_and_clear();
    let tuned = tuned?;
    if tuned.generations == 0 && !stop.is_requested() {
        output::notice(
            "no generation was finished, so nothing has changed; it needs more time or shorter games",
        );
    }
    let printed = if json { output::json(&tuned) } else { output::line(&tuned) };
    if stop.is_requested() { Err(Failure::Interrupted) } else { printed }
}

fn progress(time: Option<Duration>, games: Option<u64>) -> ProgressBar {
    let bar = output::ticking(0, "{elapsed_precise} {status} {wide_msg}", move |state| {
        let by_games = games.map_or(0.0, |games| state.pos() as f64 / games.max(1) as f64);
        let by_time = time.map_or(0.0, |time| state.elapsed().div_duration_f64(time));
        format!("{:>3.0}%", 100.0 * by_games.max(by_time).min(1.0))
    });
    bar.with_message("playing the first generation")
}
