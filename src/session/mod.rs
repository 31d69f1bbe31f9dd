//! Playing a game, with no screen: all that the terminal, the line-by-line game and the web page have in common. Apart
//! from [`coach`], it is no part of the library's interface, and any release may change it.
//!
//! | part | job |
//! |---|---|
//! | [`Session`] | one game with its history. It decides what counts as aid, which best score is at stake, and when a practice try ends |
//! | `Keeper` | stores a session in the data folder. The web page has storage of its own |
//! | `Pilot` | a bot at the keys: handing over, pausing, its pace, and hints |
//! | `Controller` | takes a player's commands, and moves between a game, its review and a practice. A screen only draws it |

#[cfg(feature = "cli")]
mod assist;
pub mod coach;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod controller;
#[cfg(feature = "cli")]
mod keeper;
#[cfg(feature = "cli")]
mod pilot;
#[cfg(feature = "cli")]
pub mod report;
mod state;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod viewer;
pub mod words;

pub use coach::narration;
pub use coach::paths::{Path, Place, paths};
pub use state::Session;
#[cfg(feature = "cli")]
pub use {
    assist::{Editor, Entry},
    command::{Command, Stroke},
    controller::{Controller, LastMove, Message, Mode, Opening, Options, Reviewing, Tone},
    keeper::Keeper,
    pilot::{Control, Hint, Speed, Wake},
    viewer::Viewer,
};

pub use crate::bot::Player;
pub use crate::bot::play::{StopRule, play_on, start_bot, take_turn};
pub use crate::formats::replay::{History, Marks, Replay, SaveFile, Saved, ScoreKind};
