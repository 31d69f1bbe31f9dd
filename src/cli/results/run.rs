//! A run of games, from its options to its results.

use std::path::PathBuf;

use slide2048::arena::Until;
use slide2048::internal::arena::{Run, Shard};
use slide2048::internal::store::shown;
use slide2048::internal::text::grouped;
use slide2048::{BotFactory, Setup, Size};

use super::progress;
use crate::cli::options::ThreadOptions;
use crate::cli::schedule::ScheduleOptions;
use crate::cli::{Failure, news, output, signals};

#[derive(clap::Args, Debug)]
pub struct RunOptions {
    #[command(flatten)]
    pub schedule: ScheduleOptions,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Append each finished game to this file, and skip the games that it already holds
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Play only every Nth game, from the Kth (1 to N)
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl RunOptions {
    /// Sets up the bots, and takes over the games that `--out` already holds. `prepare` is told
    /// whether each bot plays just one game.
    pub fn start(
        &self,
        games: u64,
        until: fn(Size) -> Until,
        lists_games: bool,
        prepare: impl FnOnce(Setup, bool) -> Result<Vec<BotFactory>, Failure>,
    ) -> Result<Run, Failure> {
        let (mut schedule, notices) = self.schedule.schedule(until)?;
        self.threads.start_pool()?;
        let (stop, drawn_seed) = (signals::stop_on_interrupt()?, schedule.seed);
        (schedule.games, schedule.shard, schedule.stop) =
            (games, self.shard.unwrap_or(Shard::WHOLE), stop.clone());
        let games_each = schedule.games_each();
        let setup = news::setup(schedule.starts.size()).stopped_by(stop.clone());
        let bots = signals::unguarded(|| prepare(setup, games_each == 1));
        if stop.is_requested() {
            return Err(Failure::Interrupted);
        }
        let mut run = Run::new(schedule, bots?, lists_games || games_each == 1);
        // The same command again goes on with the same run, even though it names no seed.
        let names_no_seed = self.schedule.seed.is_none();
        self.out.iter().try_for_each(|path| run.store_in(path, names_no_seed))?;

        notices.show();
        if self.shard.is_some() && names_no_seed && run.schedule().seed == drawn_seed {
            output::notice(format!("give the other shards --seed {} to make them one run", drawn_seed.run()));
        }
        if games_each == 0 {
            output::notice(format!("this shard has none of the {} games", grouped(games)));
        }
        if let Some(path) = self.out.as_ref().filter(|_| run.games_stored() > 0) {
            output::notice(format!(
                "{} already holds {} of the games",
                shown(path),
                grouped(run.games_stored())
            ));
        }
        Ok(run)
    }
}

/// Plays the games side by side.
pub fn play(run: &mut Run) -> Result<(), Failure> {
    let bar = progress::games(run.games_left());
    let stored = run.play(|| bar.inc(1));
    bar.finish_and_clear();
    stored?;
    if run.games_left() > 0 { Err(Failure::Interrupted) } else { Ok(()) }
}

/// How a command ends. A reader that has gone away does not hide a run that was cut short.
pub fn conclude(played: Result<(), Failure>, delivered: Result<(), Failure>) -> Result<(), Failure> {
    match (played, delivered) {
        (Err(Failure::Interrupted), Err(Failure::Other(cause))) => Err(Failure::Other(cause)),
        (played, delivered) => played.and(delivered),
    }
}
