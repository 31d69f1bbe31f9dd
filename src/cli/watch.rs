//! `slide2048 watch`: the game's screen, with a bot at the keys.

use std::path::PathBuf;

use slide2048::BotSpec;
use slide2048::arena::Until;

use super::Failure;
use super::options::{GameOptions, LimitOptions, ThreadOptions};
use crate::tui::{self, LookOptions, Session, Speed};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bot that plays; `slide2048 bots` lists them [default: strong]
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    /// Moves a second, 1 to 1000, or max
    #[arg(long, value_name = "N", default_value = "10", allow_negative_numbers = true)]
    speed: Speed,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    limits: LimitOptions,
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
    let (speed, rule) = (args.speed, args.limits.rule(Until::End));
    let options = tui::Options { bot_plays: true, speed, rule, ..tui::Options::new(args.look, args.bot) };
    let session = Session::watch(&args.game, &start, args.record.as_deref())?;
    tui::run(session, options)
}
