//! What the command line says about a game in the terminal.

use std::io::{self, IsTerminal};

use slide2048::BotSpec;
use slide2048::coach::{Assist, Drill};
use slide2048::internal::arena::StopRule;

use super::bot::Speed;
use super::keys::Keyboard;
use super::look::theme::ThemeName;
use super::preferences::Preferences;

/// How the game looks, and which keys play it. What is not typed is as the player last set it.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct LookOptions {
    /// The colours [default: as last chosen with the t key, or dark; mono under NO_COLOR]
    #[arg(long, value_enum, ignore_case = true)]
    pub(super) theme: Option<ThemeName>,
    /// Move the tiles at once, without sliding
    #[arg(long)]
    pub(super) no_animation: bool,
    /// Play line by line, and say in words what each move does; for screen readers
    #[arg(long)]
    pub plain: bool,
    /// The letters that move; the choice is remembered [default: as last chosen, or qwerty]
    #[arg(long, value_enum, value_name = "LAYOUT", ignore_case = true)]
    keys: Option<Keyboard>,
}

impl LookOptions {
    /// Whether the game takes the whole screen: that is wanted, and there is a terminal that can show it.
    pub fn has_screen(&self) -> bool {
        let dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        !self.plain && io::stdin().is_terminal() && io::stdout().is_terminal() && !dumb && takes_sequences()
    }

    /// The stored preferences, with a typed keyboard added to them for good.
    pub(super) fn preferences(&self, warnings: &mut Vec<String>) -> Preferences {
        if let Some(keys) = self.keys
            && let Err(error) = Preferences::change(warnings, |stored| stored.keys = Some(keys))
        {
            warnings.push(format!("--keys is not remembered: {error}"));
        }
        // Preferences that cannot be read are reported when something tries to change them.
        let stored = Preferences::load(warnings).unwrap_or_default();
        Preferences { keys: self.keys.or(stored.keys), ..stored }
    }
}

/// The screen is drawn in escape sequences, which a legacy Windows console would print as text.
fn takes_sequences() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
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
    pub opening: Opening,
}

/// What the screen opens with, besides the session.
#[derive(Debug, Default)]
pub enum Opening {
    #[default]
    Nothing,
    Review,
    /// The session is this drill, and the others are on offer.
    Drill(Drill),
    Assist(Assist),
}

impl Options {
    pub fn new(look: LookOptions, bot: Option<BotSpec>) -> Self {
        let (bot, speed, rule) = (bot.unwrap_or_default(), Speed::default(), StopRule::default());
        Self { look, bot, bot_plays: false, speed, rule, replay_of: None, opening: Opening::Nothing }
    }
}
