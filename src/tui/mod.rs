//! The game in a terminal.
//!
//! Keys, signals and the bot's reports arrive as [`events`] and change the [`app`]. The screen is a
//! pure function of the app and the time ([`view`]). What is played and kept is the [`session`], which
//! [`plain`] drives too, line by line.

mod app;
mod assist;
mod bot;
mod events;
mod keys;
mod look;
mod motion;
mod options;
mod plain;
mod preferences;
pub mod report;
mod screen;
mod session;
mod terminal;
mod view;
mod viewer;
pub mod words;

pub use bot::Speed;
pub use options::{LookOptions, Opening, Options};
pub use session::Session;

use crate::console::Failure;

pub fn run(session: Session, options: Options) -> Result<(), Failure> {
    if options.look.has_screen() { screen::run(session, options) } else { plain::run(session, options) }
}
