//! The line protocol between a game and a bot in another program. `docs/protocol.md` describes it.

mod server;

use std::fmt;
use std::io::{self, BufRead, Read};
use std::str::FromStr;

pub use server::Server;

use crate::text::excerpt;
use crate::{Analysis, Direction, Fours, Grid, Size};

/// The version that this release speaks.
pub(crate) const VERSION: u64 = 1;
/// The longest line, in bytes. The largest position takes 4,159.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 16;

/// What the game asks. Each request but `Quit` gets one line in answer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Request {
    Hello {
        version: u64,
    },
    /// The chance of a 4 is left out when it is the usual one.
    New {
        size: Size,
        seed: u64,
        fours: Option<Fours>,
    },
    Move(Grid),
    Analyze(Grid),
    Quit,
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello { version } => write!(f, "hello {version}"),
            Self::New { size, seed, fours: None } => write!(f, "new {size} {seed}"),
            Self::New { size, seed, fours: Some(fours) } => write!(f, "new {size} {seed} fours={fours}"),
            Self::Move(grid) => write!(f, "move {grid}"),
            Self::Analyze(grid) => write!(f, "analyze {grid}"),
            Self::Quit => f.write_str("quit"),
        }
    }
}

impl FromStr for Request {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let (verb, rest) = first_word(line);
        let number = |what: &str, text: &str| {
            text.parse::<u64>()
                .map_err(|_| format!("the {what} must be a whole number, not {}", excerpt(text)))
        };
        let position = || rest.parse::<Grid>().map_err(|error| error.to_string());
        match verb.to_ascii_lowercase().as_str() {
            "hello" => Ok(Self::Hello { version: number("version", first_word(rest).0)? }),
            "new" => {
                let (size, rest) = first_word(rest);
                let size = size.parse::<Size>().map_err(|error| error.to_string())?;
                let (seed, rest) = first_word(rest);
                let named = rest.split_whitespace().filter_map(|word| word.split_once('='));
                let fours = named
                    .filter(|(name, _)| name.eq_ignore_ascii_case("fours"))
                    .map(|(_, chance)| chance.parse::<Fours>())
                    .next_back();
                let fours = fours.transpose().map_err(|error| error.to_string())?;
                Ok(Self::New { size, seed: number("seed", seed)?, fours })
            }
            "move" => position().map(Self::Move),
            "analyze" => position().map(Self::Analyze),
            "quit" => Ok(Self::Quit),
            _ => Err(format!("{} is not hello, new, move, analyze or quit", excerpt(verb))),
        }
    }
}

/// What the bot answers.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// To `hello`.
    Hello {
        /// The version of the protocol that the bot will speak.
        version: u64,
        /// What it calls itself.
        name: String,
    },
    /// To `new`.
    Ok,
    /// To `move`.
    Move(Option<Direction>),
    /// To `analyze`.
    Values(Analysis),
    /// To anything that it cannot do.
    Error(String),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello { version, name } => write!(f, "hello {version} {name}"),
            Self::Ok => f.write_str("ok"),
            Self::Move(Some(direction)) => direction.fmt(f),
            Self::Move(None) => f.write_str("none"),
            Self::Values(analysis) => {
                f.write_str("values")?;
                Direction::ALL.into_iter().try_for_each(|way| match analysis.value(way) {
                    Some(value) => write!(f, " {value}"),
                    None => f.write_str(" -"),
                })
            }
            Self::Error(reason) => write!(f, "error {reason}"),
        }
    }
}

impl Answer {
    /// `None` when the line is no answer at all.
    pub fn parse(line: &str) -> Option<Self> {
        let (word, rest) = first_word(line);
        Some(match word.to_ascii_lowercase().as_str() {
            "hello" => {
                let (version, name) = first_word(rest);
                Self::Hello { version: version.parse().ok()?, name: name.to_owned() }
            }
            "ok" => Self::Ok,
            "none" => Self::Move(None),
            "values" => {
                let value = |word: &str| match word {
                    "-" => Some(None),
                    _ => word.parse().ok().filter(|value: &f64| value.is_finite()).map(Some),
                };
                let values: Vec<_> = rest.split_whitespace().map(value).collect::<Option<_>>()?;
                Self::Values(Analysis::new(values.try_into().ok()?))
            }
            "error" => Self::Error(rest.to_owned()),
            _ => Self::Move(Some(line.parse().ok()?)),
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// Blank lines and comments are passed over, by both sides.
pub(crate) fn says_nothing(line: &str) -> bool {
    let line = line.trim_start();
    line.is_empty() || line.starts_with('#')
}

/// The next line, without the spaces around it; `None` at the end of the input. A line over
/// [`MAX_LINE_BYTES`] is an `InvalidData` error as soon as it gets there.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    if input.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? > MAX_LINE_BYTES {
        let cause = format!("a line is over {} KiB long", MAX_LINE_BYTES >> 10);
        return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
    }
    let text = String::from_utf8_lossy(&bytes);
    Ok((!bytes.is_empty()).then(|| text.trim_start_matches('\u{feff}').trim().to_owned()))
}
