//! Playing a game, with no screen: all that the terminal, the line-by-line game and the web page have in common. Apart
//! from [`coach`], it is no part of the library's interface, and any release may change it.
//!
//! | part | job |
//! |---|---|
//! | [`Session`] | one game with its history. It decides what counts as aid, which best score is at stake, how a game is taken back from a bot, and when a practice try ends |
//! | `Keeper` | stores a session in the data folder. The web page has storage of its own |
//! | `NotebookFile`, `Quiz` | store what the coach remembers of the player, and ask its puzzles |
//! | [`Driver`] | a bot at the keys: pausing, single moves, its pace and its limit |
//! | `Pilot` | a driver with a thread for the bot, and hints. The web page has a worker of its own |
//! | `Controller` | takes a player's commands, and moves between a game, its review and a practice. A screen only draws it |

mod assist;
pub mod coach;
mod command;
#[cfg(feature = "cli")]
mod controller;
#[cfg(feature = "cli")]
mod keeper;
#[cfg(feature = "cli")]
mod notes;
mod packed;
mod pilot;
#[cfg(feature = "cli")]
mod quiz;
#[cfg(feature = "cli")]
pub mod report;
mod state;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod viewer;
pub mod words;

pub use assist::{Editor, Entry};
pub use coach::narration;
pub use coach::paths::{Path, Place, paths};
pub use command::{Command, Stroke};
pub use pilot::{Control, Driver, Outcome, Speed};
pub use state::Session;
#[cfg(feature = "cli")]
pub use {
    controller::{Controller, LastMove, LineView, Message, Mode, Opening, Options, Reviewing, Tone},
    keeper::Keeper,
    notes::NotebookFile,
    pilot::{Hint, Wake},
    quiz::Quiz,
    viewer::Viewer,
};

pub use crate::bot::Player;
pub use crate::bot::play::{StopRule, play_on, start_bot, take_turn};
pub use crate::formats::replay::{History, Marks, Replay, SaveFile, Saved, ScoreKind};
