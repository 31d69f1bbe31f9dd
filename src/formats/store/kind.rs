//! The kinds of file that commands write, and telling them apart by their first bytes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use regex_lite::Regex;

use super::{Destination, weights};
use crate::{Size, text};

/// Every format names itself within this many bytes.
const HEAD_BYTES: u64 = 1 << 16;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A spreadsheet or a plot, which can be made again from other files.
    View,
    /// Finished games.
    Results,
    /// One game's moves.
    Replay,
    /// A game to go on with.
    Save,
    /// Weights that can only play.
    Weights,
    /// Weights that training can go on from.
    Checkpoint,
    /// A tablebase.
    Book,
    /// A table of exact play.
    Table,
    /// The state of the tuner.
    Tuning,
    /// Best scores, preferences, or something from a later release.
    Other,
}

impl FileKind {
    /// `None` for a file that is not one of this program's stored files.
    pub(super) fn of(path: &Path) -> io::Result<Option<Self>> {
        let head = head_of(path)?;
        let format = find(&head, r"^slide2048-(\w+) \d+\s")
            .or_else(|| find(&head, r#""format"\s*:\s*"slide2048-(\w+)""#));
        Ok(format.map(|format| match (format, note(&head, "learner")) {
            ("results", _) => Self::Results,
            ("replay", _) => Self::Replay,
            ("save", _) => Self::Save,
            ("tuning", _) => Self::Tuning,
            ("weights", Some("endgame")) => Self::Book,
            ("weights", Some("perfect")) => Self::Table,
            ("weights", _) if head.contains(r#""history.totals""#) => Self::Checkpoint,
            ("weights", _) => Self::Weights,
            _ => Self::Other,
        }))
    }

    /// Whether a run writes it again and again, to go on from later.
    pub(super) fn is_rewritten(self) -> bool {
        matches!(self, Self::Checkpoint | Self::Tuning)
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::View => "a spreadsheet or a plot",
            Self::Results => "results",
            Self::Replay => "a replay",
            Self::Save => "a saved game",
            Self::Weights => "weights",
            Self::Checkpoint => "a training checkpoint",
            Self::Book => "a book",
            Self::Table => "a table of exact play",
            Self::Tuning => "a tuning checkpoint",
            Self::Other => "other data of this program",
        }
    }
}

/// Whose weights a file holds.
#[derive(Debug)]
pub struct Trainee {
    /// The learner's name.
    pub learner: String,
    /// The board.
    pub size: Size,
}

impl Trainee {
    /// `None` unless the path is a file of weights.
    pub fn of(path: &Path) -> Option<Self> {
        let Ok(Destination::File(file)) = Destination::of(path) else { return None };
        let head = head_of(&file).ok()?;
        Some(Self { learner: note(&head, "learner")?.to_owned(), size: note(&head, "size")?.parse().ok()? })
    }
}

fn head_of(path: &Path) -> io::Result<String> {
    let mut head = Vec::new();
    // What comes before any damage still tells the kind.
    let _ = weights::unwrapped(File::open(path)?)?.take(HEAD_BYTES).read_to_end(&mut head);
    Ok(text::decode(&head).to_string())
}

fn note<'a>(head: &'a str, key: &str) -> Option<&'a str> {
    find(head, &format!(r#""{key}"\s*:\s*"(\w+)""#))
}

fn find<'a>(head: &'a str, pattern: &str) -> Option<&'a str> {
    Some(Regex::new(pattern).ok()?.captures(head)?.get(1)?.as_str())
}
