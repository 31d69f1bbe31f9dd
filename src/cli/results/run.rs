//! A run of games, from its options to its results.

use std::path::PathBuf;

use slide2048::arena::Until;
use slide2048::formats::{FileKind, Gate};
use slide2048::lab::{Run, Shard};
use slide2048::text::grouped;
use slide2048::{BotFactory, BotSpec, Setup, Size};

use super::{ReportOptions, progress};
use crate::cli::options::{SPELLINGS, ThreadOptions};
use crate::cli::schedule::ScheduleOptions;
use crate::cli::{Failure, news, output, signals};

#[derive(clap::Args, Debug)]
pub struct RunOptions {
    #[command(flatten)]
    schedule: ScheduleOptions,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Append each finished game to this file, and skip the games that it already holds
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Play only every Nth game, from the Kth (1 to N)
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl RunOptions {
    /// Checks the files that a run of these bots writes.
    pub fn gate(&self, bots: &[BotSpec], report: &ReportOptions) -> Result<Gate, Failure> {
        let mut gate = Gate::reading(self.schedule.games().inputs(bots));
        report.admit(&mut gate)?;
        self.out.iter().try_for_each(|path| gate.admit(path, FileKind::Results))?;
        Ok(gate)
    }

    /// Sets up the bots, and takes over the games that `--out` already holds. `prepare` is told
    /// whether each bot plays just one game.
    pub fn start(
        &self,
        specs: &[BotSpec],
        games: u64,
        until: fn(Size) -> Until,
        lists_games: bool,
        prepare: impl FnOnce(Setup, bool) -> Result<Vec<BotFactory>, Failure>,
    ) -> Result<Run, Failure> {
        let (mut schedule, mut notices) = self.schedule.games().schedule(until, &SPELLINGS)?;
        let waits = specs.iter().any(|spec| spec.name() == "exec");
        if waits { self.threads.start_pool_for_waiting() } else { self.threads.start_pool() }?;
        let (stop, drawn_seed) = (signals::stop_on_interrupt()?, schedule.seed);
        (schedule.games, schedule.shard, schedule.stop) =
            (games, self.shard.unwrap_or(Shard::WHOLE), stop.clone());
        let games_each = schedule.games_each();
        let setup = news::setup(schedule.starts.size()).fours(schedule.fours).stopped_by(stop);
        let bots = signals::unguarded(|| prepare(setup, games_each == 1))?;
        let mut run = Run::new(schedule, bots, lists_games || games_each == 1);
        // The same command again goes on with the same run, even though it names no seed.
        let names_no_seed = self.schedule.seed.is_none();
        if let Some(path) = &self.out {
            notices.extend(signals::unguarded(|| run.store_in(path, names_no_seed))?);
        }

        // They wait until nothing is left to refuse.
        notices.iter().for_each(output::notice);
        if self.shard.is_some() && names_no_seed && run.schedule().seed == drawn_seed {
            output::notice(format!("give the other shards --seed {} to make them one run", drawn_seed.run()));
        }
        if games_each == 0 {
            output::notice(format!("this shard has none of the {} games", grouped(games)));
        }
        Ok(run)
    }
}

/// Plays the games side by side.
pub fn play(run: &mut Run) -> Result<(), Failure> {
    play_with(progress::games(run.games_left()), run)
}

/// The same, counted on a given bar.
pub fn play_with(bar: indicatif::ProgressBar, run: &mut Run) -> Result<(), Failure> {
    let stored = run.play(|| bar.inc(1));
    bar.finish_and_clear();
    stored?;
    if run.is_cut_short() { Err(Failure::Interrupted) } else { Ok(()) }
}

/// How a command ends. A reader that has gone away does not hide a run that was cut short.
pub fn conclude(played: Result<(), Failure>, delivered: Result<(), Failure>) -> Result<(), Failure> {
    match (played, delivered) {
        (Err(Failure::Interrupted), Err(Failure::Other(cause))) => Err(Failure::Other(cause)),
        (played, delivered) => played.and(delivered),
    }
}
