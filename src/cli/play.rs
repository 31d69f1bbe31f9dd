//! `slide2048` with no command: a person plays.

use std::path::{Path, PathBuf};

use slide2048::BotSpec;
use slide2048::internal::store::StoreError;

use super::Failure;
use super::options::{GameOptions, Start, ThreadOptions};
use crate::tui::{self, LookOptions, Session};

// `watch` takes these too, so their group needs a name apart from its own.
#[derive(clap::Args, Debug)]
#[group(id = "play")]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    /// The bot that plays and gives hints; `slide2048 bots` lists them [default: strong]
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

impl Args {
    /// Checks the options, and only then lets `begin` touch any file.
    pub fn open(
        self,
        begin: impl FnOnce(&GameOptions, &Start, Option<&Path>) -> Result<Session, StoreError>,
    ) -> Result<(Session, tui::Options), Failure> {
        let start = self.game.start()?;
        self.threads.start_pool()?;
        Ok((begin(&self.game, &start, self.record.as_deref())?, tui::Options::new(self.look, self.bot)))
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (session, options) = args.open(Session::play)?;
    tui::run(session, options)
}
