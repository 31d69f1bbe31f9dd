//! One game as a line of JSON.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::formats::store::Format;
use crate::lab::arena::origin::Origin;
use crate::lab::arena::{Conditions, Ending, GameResult};
use crate::{Grid, text};

const FORMAT: Format = Format { name: "slide2048-results", version: 3 };
/// How every line that this program writes begins.
pub const LINE_START: &str = r#"{"format":"slide2048-results","#;
const MAX_LINE_BYTES: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
pub(super) struct Line<'a> {
    #[serde(flatten)]
    header: Header,
    pub bot: Cow<'a, str>,
    #[serde(flatten)]
    pub conditions: Cow<'a, Conditions>,
    #[serde(flatten)]
    pub game: Cow<'a, GameResult>,
    #[serde(default)]
    pub origin: Cow<'a, Origin>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: Cow<'static, str>,
    version: u64,
}

impl<'a> Line<'a> {
    pub fn new(bot: &'a str, origin: &'a Origin, conditions: &'a Conditions, game: &'a GameResult) -> Self {
        // The earliest version whose programs read the line rightly.
        let version = if conditions.fours.is_classic() {
            1 + u32::from(conditions.starts.is_some())
        } else {
            FORMAT.version
        };
        Self {
            header: Header { format: FORMAT.name.into(), version: version.into() },
            bot: bot.into(),
            conditions: Cow::Borrowed(conditions),
            game: Cow::Borrowed(game),
            origin: Cow::Borrowed(origin),
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_LINE_BYTES {
            return Err(too_long());
        }
        // The header comes first, since a later version may have other fields.
        let header: Header = serde_json::from_str(text).map_err(|error| {
            let cause = if text.starts_with('{') { format!(": {}", cause(&error)) } else { String::new() };
            format!("{} is not a line of a {} file{cause}", text::excerpt(text), FORMAT.name)
        })?;
        FORMAT.check(&header.format, header.version)?;
        let line: Self = serde_json::from_str(text).map_err(|error| cause(&error))?;
        let is_time = |seconds: f64| seconds == 0.0 || (1e-12..1e20).contains(&seconds);
        let (game, list) = (&line.game, line.conditions.starts.as_ref());
        if game.position.size() != line.conditions.size || game.position.max_tile() != Some(game.max_tile) {
            Err("the position does not agree with the size and the largest tile".to_owned())
        } else if game.start.as_ref().map(Grid::size) != list.map(|_| line.conditions.size)
            || game.next_goal.is_some() != list.is_some_and(|list| list.max_next)
        {
            Err("the game's start or goal does not agree with the list of starts".to_owned())
        } else if !is_time(game.seconds) || !line.conditions.time_limit.is_none_or(is_time) {
            Err("a time is negative or out of range".to_owned())
        } else if game.ending == Ending::Interrupted {
            Err("the game was not finished".to_owned())
        } else {
            Ok(line)
        }
    }
}

/// Without serde's line number, which is always 1.
fn cause(error: &serde_json::Error) -> String {
    let cause: String = error.to_string().chars().take(200).collect();
    cause.replace(" at line 1 column ", " at column ")
}

pub fn too_long() -> String {
    format!("a line is at most {} KiB long", MAX_LINE_BYTES >> 10)
}

/// Whether the text is what a kill leaves of a line.
pub fn is_cut_short(text: &str) -> bool {
    let ends_early = || serde_json::from_str::<serde_json::Value>(text).is_err_and(|error| error.is_eof());
    LINE_START.starts_with(text)
        || (text.starts_with(LINE_START) && text.len() <= MAX_LINE_BYTES && ends_early())
}

/// A power cut can leave zeros at the end of a file, and DOS tools leave a Ctrl-Z.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{1a}' | '\u{feff}'))
}
