//! What a controller starts with.

use crate::BotSpec;
use crate::bot::play::StopRule;
use crate::session::NotebookFile;
use crate::session::coach::Assist;
use crate::session::pilot::Speed;

#[derive(Debug)]
pub struct Options {
    pub bot: BotSpec,
    /// Whether the bot starts at the keys.
    pub bot_plays: bool,
    pub speed: Speed,
    pub rule: StopRule,
    /// When the session is a replay, who played it.
    pub replay_of: Option<String>,
    pub opening: Opening,
    pub notes: NotebookFile,
}

/// What is open at first, besides the session.
#[derive(Debug, Default)]
pub enum Opening {
    #[default]
    Nothing,
    Review,
    /// The puzzles of the notebook, of which one must be waiting.
    Puzzles,
    Assist(Assist),
}

impl Options {
    pub fn new(bot: Option<BotSpec>) -> Self {
        let (bot, speed, rule) = (bot.unwrap_or_default(), Speed::default(), StopRule::default());
        Self {
            bot,
            bot_plays: false,
            speed,
            rule,
            replay_of: None,
            opening: Opening::Nothing,
            notes: NotebookFile::default(),
        }
    }
}
