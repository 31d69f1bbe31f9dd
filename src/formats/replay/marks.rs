//! Whose game it is, and so which best score it competes for.

use serde::{Deserialize, Serialize};

/// What a save remembers about a game besides its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Undo, a hint, a bot or a given position had a part in it.
    pub aided: bool,
    /// A bot has moved in it, so its score is not a person's.
    pub bot: bool,
    /// The win has been shown.
    pub win_shown: bool,
}

/// The three best scores of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ScoreKind {
    /// A person's, with no help.
    Unaided,
    /// A person's, with undo, hints or a given position.
    Aided,
    /// Of a game in which a bot has moved.
    Bot,
}

impl Marks {
    /// The bot for a replay of the game to name. A save knows that one moved, but not which.
    pub fn bot_name(self, known: Option<&str>) -> Option<&str> {
        known.or(self.bot.then_some("a bot"))
    }

    /// The best score that the game competes for.
    pub fn kind(self) -> ScoreKind {
        match self {
            Self { bot: true, .. } => ScoreKind::Bot,
            Self { aided: true, .. } => ScoreKind::Aided,
            _ => ScoreKind::Unaided,
        }
    }
}

/// The best scores of one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestScores {
    unaided: u64,
    aided: u64,
    /// The first release had no such score.
    #[serde(default)]
    bot: u64,
}

impl BestScores {
    pub fn of(mut self, kind: ScoreKind) -> u64 {
        *self.place(kind)
    }

    /// Keeps a score if it is the best.
    pub fn note(&mut self, kind: ScoreKind, score: u64) {
        *self.place(kind) = self.of(kind).max(score);
    }

    /// The higher of each two.
    pub fn joined(self, other: Self) -> Self {
        Self {
            unaided: self.unaided.max(other.unaided),
            aided: self.aided.max(other.aided),
            bot: self.bot.max(other.bot),
        }
    }

    fn place(&mut self, kind: ScoreKind) -> &mut u64 {
        match kind {
            ScoreKind::Unaided => &mut self.unaided,
            ScoreKind::Aided => &mut self.aided,
            ScoreKind::Bot => &mut self.bot,
        }
    }
}
