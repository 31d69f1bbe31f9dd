//! `slide2048 train`: one subcommand for each learner, and what they share.

mod chain;
mod hazard;
mod neural;
mod ntuple;
mod snake;

use std::path::PathBuf;
use std::time::Duration;

use indicatif::ProgressBar;
use slide2048::Size;
use slide2048::formats::WeightFile;
use slide2048::lab::job::TrainJob;
use slide2048::lab::{Learner, Rule, Settings};

use super::options::{self, FoursOption, SizeOptions, ThreadOptions};
use super::{Failure, output, signals};

const PROGRESS_STEPS: u64 = 1000;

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
    /// The network of the presets on 4x3, and from 3x5 to 8x8
    Chain(chain::Args),
    /// An n-tuple network: for any board, and the quickest to learn
    Ntuple(ntuple::Args),
    /// An n-tuple network for a chain of large tiles, from 4x5 to 5x8
    Snake(snake::Args),
    /// A neural network, by double Q-learning
    Dqn(neural::Args),
    /// The same neural network, by SARSA
    Sarsa(neural::Args),
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.learner {
        Command::Hazard(args) => hazard::run(args),
        Command::Chain(args) => chain::run(args),
        Command::Ntuple(args) => ntuple::run(args),
        Command::Snake(args) => snake::run(args),
        Command::Dqn(args) => neural::run(Rule::Dqn, args),
        Command::Sarsa(args) => neural::run(Rule::Sarsa, args),
    }
}

/// The heading of each learner's own flags in its help.
const SETTINGS: &str = "Settings (with --resume, the checkpoint's are the defaults)";

/// The options of every learner.
#[derive(clap::Args, Debug)]
struct Common {
    /// The weight file, which is also the checkpoint
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from the checkpoint in --out, and bring the other files up to date
    #[arg(long, conflicts_with = "force")]
    resume: bool,
    /// Start afresh, and overwrite files that exist
    #[arg(long)]
    force: bool,
    /// Also write a small, compressed file that can play but not resume
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Write the learning curve as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Draw the learning curve as SVG
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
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
    /// Decides every random choice; without it, the checkpoint's is kept, or one is drawn and shown
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    fours: FoursOption,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Common {
    /// Refuses the options that need whole games, for a learner that plays none.
    fn check_plays_no_games(&self, name: &str) -> Result<(), Failure> {
        let refusal =
            |rest: &str| Err(Failure::input(format!("the {name} network plays no whole games{rest}")));
        if self.games.is_some() {
            refusal("; use --moves or --time")
        } else if self.csv.is_some() || self.plot.is_some() {
            refusal(", so it has no curve for --csv or --plot")
        } else {
            Ok(())
        }
    }

    /// Runs the whole command. `change` and `make` are those of [`TrainJob::open`], and the thread pool is
    /// running when they are called.
    fn train<S: Settings>(
        self,
        name: &'static str,
        from: Option<PathBuf>,
        change: impl FnOnce(S) -> S,
        make: impl FnOnce(S, Size, Option<WeightFile>) -> Result<Box<dyn Learner>, Failure>,
    ) -> Result<(), Failure> {
        let Self { out, resume, force, export, csv, plot, time, games, seed, json, .. } = self;
        let (sides, checkpoint_gap) = (self.size.sides(), self.checkpoint);
        let job = TrainJob {
            out,
            from,
            resume,
            force,
            export,
            csv,
            plot,
            sides,
            fours: self.fours.typed,
            time,
            games,
            checkpoint_gap,
            seed,
            json,
        };
        self.threads.start_pool()?;
        let mut training = job.open(name, change, make)?;
        training.notice.iter().for_each(output::notice);

        let stop = signals::stop_on_interrupt()?;
        let style = output::bar_style("{elapsed_precise} {percent:>3}% {wide_msg}");
        let bar = ProgressBar::new(PROGRESS_STEPS).with_style(style);
        training.run(stop.clone(), |done, status| {
            bar.set_position((done * PROGRESS_STEPS as f64) as u64);
            bar.set_message(status);
        });
        bar.finish_and_clear();

        let takes_standard_output = training.takes_standard_output();
        let trained = signals::unguarded(|| training.finish())?;
        let printed = match json {
            true => output::json(&trained),
            false if takes_standard_output => Ok(()),
            false => output::line(trained),
        };
        if stop.is_requested() { Err(Failure::Interrupted) } else { printed }
    }
}
