//! `slide2048` with no command: a person plays.

use std::path::PathBuf;

use slide2048::BotSpec;
use slide2048::session::{Keeper, Options, Session};

use super::Failure;
use super::options::{GameOptions, ThreadOptions};
use crate::tui::{self, LookOptions};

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
    /// Plays the game with this index in the seed's run. Unless the bot plays, it is saved from its start, and may be
    /// the saved one. `adjust` changes the usual options.
    pub fn play(self, index: u64, adjust: impl FnOnce(Options) -> Options) -> Result<(), Failure> {
        let (GameOptions { goal, seed, ref from, .. }, start) = (self.game.clone(), self.game.start()?);
        let options = adjust(Options::new(self.bot));
        // No file is touched until the options have been checked.
        self.threads.start_pool()?;
        let mut session = Session::new(start.game(index), from.is_some()).seeded(seed.is_some());
        let mut keeper = Keeper::open(&mut session, self.record.as_deref())?;
        if !options.bot_plays {
            keeper.begin(&mut session, seed.is_none() && from.is_none(), goal);
        }
        let notice = start.goal_notice.filter(|_| session.game().goal() == start.goal);
        keeper.news.extend(notice.map(|notice| format!("Note: {notice}.")));
        tui::run(session, keeper, self.look, options)
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.play(0, |options| options)
}
