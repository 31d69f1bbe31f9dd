//! A run of games, from its options to its results.

use std::path::PathBuf;

use slide2048::arena::{Ending, GameResult, Report, Until};
use slide2048::internal::arena::{ResultFile, Results, Schedule, Shard};
use slide2048::internal::store::shown;
use slide2048::internal::text::grouped;
use slide2048::{BotFactory, Seed, Setup, Stop};

use super::progress;
use crate::cli::options::{GameOptions, LimitOptions, ThreadOptions};
use crate::cli::{Failure, news, output, signals};

#[derive(clap::Args, Debug)]
pub struct RunOptions {
    #[command(flatten)]
    pub game: GameOptions,
    #[command(flatten)]
    pub limits: LimitOptions,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Append each finished game to this file, and skip the games that it already holds
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Play only every Nth game, from the Kth (1 to N)
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

pub struct Run {
    pub schedule: Schedule,
    pub bots: Vec<BotFactory>,
    pub stop: Stop,
    results: Results,
    file: Option<ResultFile>,
}

impl RunOptions {
    /// Sets up the bots, and takes over the games that `--out` already holds. `prepare` is told
    /// whether each bot plays just one game.
    pub fn start(
        &self,
        games: u64,
        until: Until,
        prepare: impl FnOnce(Setup, bool) -> Result<Vec<BotFactory>, Failure>,
    ) -> Result<Run, Failure> {
        let start = self.game.start()?;
        self.threads.start_pool()?;
        let stop = signals::stop_on_interrupt()?;
        let mut schedule = Schedule {
            position: start.position.clone(),
            goal: start.goal,
            rule: self.limits.rule(until),
            seed: start.seed,
            games,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            stop: stop.clone(),
        };
        let bots = prepare(news::setup(start.size()).stopped_by(stop.clone()), schedule.games_each() == 1);
        if stop.is_requested() {
            return Err(Failure::Interrupted);
        }
        let bots = bots?;

        let opened =
            self.out.as_ref().map(|path| ResultFile::open(path, schedule.conditions())).transpose()?;
        let (file, earlier) = opened.unzip();
        let earlier = earlier.unwrap_or_default();
        start.announce();
        match (self.game.seed, earlier.last_seed) {
            // The same command again goes on with the same run, even though it names no seed.
            (None, Some(seed)) => schedule.seed = Seed::new(seed),
            (None, None) if self.shard.is_some() => {
                output::notice(format!(
                    "give the other shards --seed {} to make them one run",
                    start.seed.run()
                ));
            }
            _ => {}
        }
        if schedule.games_each() == 0 {
            output::notice(format!("this shard has none of the {} games", grouped(games)));
        }
        let results = schedule.results_among(&bots, earlier.results);
        if let Some(path) = self.out.as_ref().filter(|_| results.games() > 0) {
            output::notice(format!(
                "{} already holds {} of the games",
                shown(path),
                grouped(results.games())
            ));
        }
        Ok(Run { schedule, bots, stop, results, file })
    }
}

impl Run {
    pub fn games_left(&self) -> u64 {
        self.schedule.games_each().saturating_mul(self.bots.len() as u64) - self.results.games()
    }

    /// Plays the games side by side.
    pub fn play(&mut self) -> Result<(), Failure> {
        let bar = progress::games(self.games_left());
        let outcome = self.schedule.run(&self.bots, &mut self.results, |bot, game| {
            bar.inc(1);
            self.file.iter().try_for_each(|file| file.append(bot, game))
        });
        bar.finish_and_clear();
        outcome?;
        if self.games_left() > 0 { Err(Failure::Interrupted) } else { Ok(()) }
    }

    /// Adds a game of the first bot that was played apart. One cut short is shown, but not stored.
    pub fn add(&mut self, game: GameResult) -> Result<(), Failure> {
        let bot = self.bots[0].name();
        let is_new = self.results.add(bot, game.clone()).is_none();
        match &self.file {
            _ if game.ending == Ending::Interrupted => Err(Failure::Interrupted),
            Some(file) if is_new => Ok(file.append(bot, &game)?),
            _ => Ok(()),
        }
    }

    pub fn into_report(self) -> Report {
        self.results.report()
    }
}

/// How a command ends. A reader that has gone away does not hide a run that was cut short.
pub fn conclude(played: Result<(), Failure>, delivered: Result<(), Failure>) -> Result<(), Failure> {
    match (played, delivered) {
        (Err(Failure::Interrupted), Err(Failure::Other(cause))) => Err(Failure::Other(cause)),
        (played, delivered) => played.and(delivered),
    }
}
