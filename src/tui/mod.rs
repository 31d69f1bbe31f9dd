//! The game in a terminal.
//!
//! Keys, signals and the bot's reports arrive as [`events`] and change the [`app`]. The screen is a
//! pure function of the app and the time ([`view`]). What is played and kept is the [`session`], which
//! [`plain`] drives too when there is no terminal.

mod app;
mod bot;
mod events;
mod files;
mod keys;
mod motion;
mod plain;
mod screen;
mod session;
mod terminal;
mod view;
mod viewer;
pub mod words;

use std::io::{self, IsTerminal};

pub use bot::Speed;
pub use session::Session;
use slide2048::BotSpec;
use slide2048::internal::arena::StopRule;
pub use view::ThemeName;

use crate::console::Failure;

/// How the screen looks. What is not typed is as the player last set it.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct LookOptions {
    /// The colours [default: as last chosen with the t key, or dark; mono under NO_COLOR]
    #[arg(long, value_enum, ignore_case = true)]
    theme: Option<ThemeName>,
    /// Move the tiles at once, without sliding
    #[arg(long)]
    no_animation: bool,
}

#[derive(Debug)]
pub struct Options {
    pub look: LookOptions,
    pub bot: BotSpec,
    /// Whether the bot starts at the keys.
    pub bot_plays: bool,
    pub speed: Speed,
    pub rule: StopRule,
    /// When the session is a replay, who played it.
    pub replay_of: Option<String>,
}

impl Options {
    pub fn new(look: LookOptions, bot: Option<BotSpec>) -> Self {
        let (bot, speed, rule) = (bot.unwrap_or_default(), Speed::default(), StopRule::default());
        Self { look, bot, bot_plays: false, speed, rule, replay_of: None }
    }
}

/// Whether there is a terminal that can show the screen and send its keys.
pub fn has_screen() -> bool {
    let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb
}

pub fn run(session: Session, options: Options) -> Result<(), Failure> {
    if has_screen() { screen::run(session, options) } else { plain::run(session, options) }
}
