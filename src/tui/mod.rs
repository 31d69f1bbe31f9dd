//! The game in a terminal: keys and drawing.
//!
//! Keys, signals and the bot's reports arrive as [`events`]. A key becomes a command for the library's controller, which
//! the [`app`] holds, and the screen is a pure function of that and the time ([`view`]). Without a screen, [`plain`]
//! drives the same session line by line.

mod app;
pub mod console;
mod events;
mod keys;
mod look;
mod motion;
mod plain;
mod plain_quiz;
mod preferences;
mod screen;
mod terminal;
mod view;

use console::Failure;
pub use look::LookOptions;
use slide2048::session::{Keeper, Opening, Options, Session};

pub fn run(session: Session, keeper: Keeper, look: LookOptions, options: Options) -> Result<(), Failure> {
    if look.has_screen() {
        screen::run(session, keeper, look, options)
    } else if matches!(options.opening, Opening::Puzzles) {
        plain_quiz::run(look, options.notes)
    } else {
        plain::run(session, keeper, look, options)
    }
}
