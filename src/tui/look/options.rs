//! What the command line says about the look of a game.

use std::io::{self, IsTerminal};

use super::theme::ThemeName;
use crate::tui::keys::Keyboard;
use crate::tui::preferences::Preferences;

/// How the game looks, and which keys play it. What is not typed is as the player last set it.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct LookOptions {
    /// The colours [default: as last chosen with the t key, or dark; mono under NO_COLOR]
    #[arg(long, value_enum, ignore_case = true)]
    pub theme: Option<ThemeName>,
    /// Move the tiles at once, without sliding
    #[arg(long)]
    pub no_animation: bool,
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
    pub fn preferences(&self, warnings: &mut Vec<String>) -> Preferences {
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
