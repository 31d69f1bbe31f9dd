//! `slide2048 train`: one subcommand for each learner, and what they share.

mod files;
mod hazard;
mod neural;
mod ntuple;
mod progress;

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use slide2048::internal::eval::WeightFile;
use slide2048::internal::store::shown;
use slide2048::internal::text::grouped;
use slide2048::internal::train::{self, History, Learner, Plan, Rule, TrainError};
use slide2048::{Seed, Size};

use super::options::{self, SizeOptions, ThreadOptions};
use super::{Failure, output, signals};
use files::Files;
use progress::Progress;

const DEFAULT_TIME: Duration = Duration::from_secs(600);

#[derive(clap::Args, Debug)]
#[command(arg_required_else_help = false)]
pub struct Args {
    #[command(subcommand)]
    learner: Command,
}

#[derive(clap::Subcommand, Debug)]
enum Command {
    /// The network of the 4x4 presets, which learns the chance of losing before the next 512
    Hazard(hazard::Args),
    /// An n-tuple network: for any board, and the quickest to learn
    Ntuple(ntuple::Args),
    /// A neural network, by double Q-learning
    Dqn(neural::Args),
    /// The same neural network, by SARSA
    Sarsa(neural::Args),
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.learner {
        Command::Hazard(args) => hazard::run(args),
        Command::Ntuple(args) => ntuple::run(args),
        Command::Dqn(args) => neural::run(Rule::Dqn, args),
        Command::Sarsa(args) => neural::run(Rule::Sarsa, args),
    }
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// The options of every learner.
#[derive(clap::Args, Debug)]
struct Common {
    #[command(flatten)]
    files: Files,
    /// Train for this long, such as 90s or 2h [default: 10m, unless games or moves end the run]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    time: Option<Duration>,
    /// Train for this many games; with --resume, this many more
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<u64>,
    /// The time between checkpoints [default: 1m, or more for a file that is slow to write]
    #[arg(long, value_name = "TIME", value_parser = options::duration)]
    checkpoint: Option<Duration>,
    #[command(flatten)]
    size: SizeOptions,
    /// Decides every random choice; without it, one is drawn and shown
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Common {
    /// Runs the whole command. `make` builds the learner, from the checkpoint if there is one to
    /// resume; by then the thread pool is running, and the checkpoint is known to be for this size.
    fn train(
        &self,
        name: &str,
        make: impl FnOnce(Size, Option<WeightFile>) -> Result<Box<dyn Learner>, Failure>,
    ) -> Result<(), Failure> {
        let gate = self.files.claim()?;
        self.threads.start_pool()?;
        let (size, mut history, resumed) = self.starting_point(name)?;
        let mut learner = make(size, resumed)?;

        let mut plan = Plan::new(&self.files.out, self.seed.unwrap_or_else(|| Seed::random().run()));
        let is_endless = self.games.is_none() && learner.moves_left().is_none();
        plan.time = self.time.or(is_endless.then_some(DEFAULT_TIME));
        plan.games = self.games;
        plan.checkpoint_gap = self.checkpoint;
        plan.stop = signals::stop_on_interrupt()?;

        let (started, moves_before) = (Instant::now(), history.moves());
        let mut seconds = 0.0;
        let progress = Progress::new(&plan, &history);
        let outcome = train::train(&mut *learner, &mut history, &plan, |history| {
            seconds = started.elapsed().as_secs_f64();
            progress.show(history);
        });
        drop(progress);
        // The curve of a run that diverged shows where it went wrong.
        let curve_written =
            signals::unguarded(|| self.files.write_curve(&format!("{name} on {size}"), &history));
        outcome.map_err(|error| match error {
            TrainError::Store(error) => error.into(),
            _ => Failure::other(error),
        })?;
        signals::unguarded(|| self.files.write_export(&*learner))?;
        curve_written?;

        let summary = Summary {
            learner: name,
            size,
            seed: plan.seed,
            games: history.games(),
            moves: history.moves(),
            recent_mean_score: history.recent_mean(),
            seconds,
            moves_per_second: (history.moves() - moves_before) as f64 / seconds.max(f64::MIN_POSITIVE),
            out: shown(&plan.out),
        };
        let printed = match self.json {
            true => output::json(&summary),
            false if gate.takes_standard_output() => Ok(()),
            false => output::line(summary),
        };
        if plan.stop.is_requested() { Err(Failure::Interrupted) } else { printed }
    }

    fn starting_point(&self, name: &str) -> Result<(Size, History, Option<WeightFile>), Failure> {
        if !self.files.resume {
            return Ok((self.size.or(Size::CLASSIC)?, History::default(), None));
        }
        let mut file = WeightFile::load(&self.files.out, name)?;
        let size = self.size.or(file.size()?)?;
        file.check_size(size)?;
        Ok((size, History::take_from(&mut file)?, Some(file)))
    }
}

/// The games and the moves are those of all runs; the time and the speed are this run's.
#[derive(serde::Serialize)]
struct Summary<'a> {
    learner: &'a str,
    size: Size,
    seed: u64,
    games: u64,
    moves: u64,
    recent_mean_score: Option<f64>,
    seconds: f64,
    moves_per_second: f64,
    out: String,
}

impl std::fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "{} on {}, seed {}", self.learner, self.size, self.seed)?;
        writeln!(f, "this run     {:.1} s, {} moves/s", self.seconds, grouped(self.moves_per_second as u64))?;
        writeln!(f, "in all       {} games, {} moves", grouped(self.games), grouped(self.moves))?;
        writeln!(f, "recent mean  {}", progress::score(self.recent_mean_score))?;
        write!(f, "saved to     {}", self.out)
    }
}
