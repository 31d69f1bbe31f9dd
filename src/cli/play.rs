//! `slide2048` with no command: a person plays.

use std::path::PathBuf;

use slide2048::BotSpec;

use super::Failure;
use super::options::{GameOptions, ThreadOptions};
use crate::tui::{self, LookOptions, Session};

#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// The bot that gives hints, and plays when you press b [default: strong]
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    /// Write the game's replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let start = args.game.start()?;
    args.threads.start_pool()?;
    let session = Session::play(&args.game, &start, args.record.as_deref())?;
    tui::run(session, tui::Options::new(args.look, args.bot))
}
