//! The command line: one file for each command.

mod analyst;
mod analyze;
mod assist;
mod autoplay;
mod bench;
mod book;
mod bots;
mod compare;
mod engine;
mod help;
mod options;
mod play;
mod practice;
mod replay;
mod report;
mod results;
mod review;
mod schedule;
mod signals;
mod solve;
mod tables;
mod train;
mod tune;
mod watch;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::tui::console::{Failure, news, output};

/// 2048 on any board: play it yourself, or let the engine play for the highest score.
///
/// With no command, starts or resumes a game in the terminal.
#[derive(Debug, Parser)]
#[command(
    name = "slide2048",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = "`slide2048 --comparison-repeat N` is `slide2048 compare --games N`."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Watch a bot play, and take over at any time
    Watch(watch::Args),
    /// Let a bot play for the highest score, at full speed
    Autoplay(autoplay::Args),
    /// Show the odds of each move in a position, and why one is worse
    Analyze(analyze::Args),
    /// Get advice for a game that you play elsewhere, such as on a phone
    Assist(assist::Args),
    /// Play one position again and again, with new tiles
    Practice(practice::Args),
    /// Have bots play the same seeds, and compare them
    Compare(compare::Args),
    /// Show the statistics of result files
    Report(report::Args),
    /// Step through a recorded game
    Replay(replay::Args),
    /// Grade the moves of your last game, or of a recorded one
    Review(review::Args),
    /// Learn weights for a bot
    Train(train::Args),
    /// Search a bot's numeric settings for stronger play
    Tune(tune::Args),
    /// Solve a position of your own, or a whole board of up to 9 cells
    Solve(solve::Args),
    /// Solve the hard phases of 4x4, or a formation, and write the tablebase
    Book(book::Args),
    /// Show or remove the tables that bots have computed and kept
    Tables(tables::Args),
    /// Serve a bot over a line protocol on standard input and output
    Engine(engine::Args),
    /// List the bots, or the keys of one
    Bots(bots::Args),
    /// Time a bot or the solver
    Bench(bench::Args),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// The whole program: it reads its arguments, of which the first is its name, and gives its exit status.
pub fn run_program(arguments: impl Iterator<Item = OsString>) -> u8 {
    run(arguments).map_or_else(Failure::report, |()| 0)
}

fn run(arguments: impl Iterator<Item = OsString>) -> Result<(), Failure> {
    let matches = help::grouped(Cli::command()).try_get_matches_from(respelled(arguments));
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(Failure::input(first_paragraph(&error))),
        Err(help) => return Ok(help.print()?),
    };
    match cli.command {
        None => play::run(cli.play),
        Some(Command::Watch(args)) => watch::run(args),
        Some(Command::Autoplay(args)) => autoplay::run(args),
        Some(Command::Analyze(args)) => analyze::run(args),
        Some(Command::Assist(args)) => assist::run(args),
        Some(Command::Practice(args)) => practice::run(args),
        Some(Command::Compare(args)) => compare::run(args),
        Some(Command::Report(args)) => report::run(args),
        Some(Command::Replay(args)) => replay::run(args),
        Some(Command::Review(args)) => review::run(args),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Tune(args)) => tune::run(args),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Book(args)) => book::run(args),
        Some(Command::Tables(args)) => tables::run(args),
        Some(Command::Engine(args)) => engine::run(args),
        Some(Command::Bots(args)) => bots::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Completions { shell }) => {
            // The generator panics when a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "slide2048", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}

/// Rewrites the two spellings that clap cannot express: `-max`, and `--comparison-repeat` standing
/// for a command.
fn respelled(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    let mut compares = false;
    for argument in arguments.iter_mut().skip(1).take_while(|argument| *argument != "--") {
        let Some(text) = argument.to_str() else { continue };
        let (flag, value) = text.split_at(text.find('=').unwrap_or(text.len()));
        if flag == "-max" {
            *argument = format!("--max{value}").into();
        } else if flag == "--comparison-repeat" {
            compares = true;
            *argument = format!("--games{value}").into();
        }
    }
    if compares && arguments[1].as_encoded_bytes().starts_with(b"-") {
        arguments.insert(1, "compare".into());
    }
    arguments
}

/// Clap's message and tips on one line, without its usage block.
fn first_paragraph(error: &clap::Error) -> String {
    let message = error.render().to_string();
    let lines = message.trim_start_matches("error: ").lines().map(str::trim);
    let cause =
        lines.take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more information"));
    cause.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ").replace(" tip: ", "; ")
}
