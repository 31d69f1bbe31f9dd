//! Bots by name: `NAME` or `NAME:key=value,key=value`.

use std::collections::BTreeSet;
use std::{fmt, str::FromStr};

use super::{BotFactory, KINDS, Kind, Method, Player, Settings, Setup, presets};
use crate::Size;
use crate::text::{excerpt, printable};

const MAX_SPEC_BYTES: usize = 4096;

/// A spec that names no bot, or a bot that cannot be set up. The message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SpecError {
    message: String,
    untrained: Option<(&'static str, Size)>,
}

impl SpecError {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self { message: printable(message.as_ref()), untrained: None }
    }

    /// For a bot that has no built-in weights for a board.
    pub(crate) fn no_weights(bot: &'static str, size: Size) -> Self {
        let cause =
            format!("there are no built-in weights for {size}; train some, and use {bot}:weights=FILE");
        Self { message: format!("bot {bot}: {cause}"), untrained: Some((bot, size)) }
    }

    /// The learner and the board, if all that is wrong is that there are no weights for them.
    #[doc(hidden)]
    pub fn untrained(&self) -> Option<(&'static str, Size)> {
        self.untrained
    }
}

/// A built-in bot and its settings, such as `expectimax:depth=3`. The default is `strong`. A value with
/// `,key=` in it goes in double quotes.
///
/// ```
/// use slide2048::{BotSpec, Direction, Grid, Setup};
///
/// let grid: Grid = "0345/4567/5678/6789".parse()?;
/// let spec: BotSpec = "expectimax:depth=3".parse()?;
/// let mut bot = spec.prepare(&Setup::new(grid.size()))?.make();
/// assert!(matches!(bot.choose(&grid)?, Some(Direction::Up | Direction::Left)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct BotSpec {
    kind: &'static Kind,
    settings: Vec<(&'static str, String)>,
}

impl BotSpec {
    /// The kind of bot, without its settings.
    pub fn name(&self) -> &'static str {
        self.kind.name
    }

    /// The keys and values that the spec gives. The command of `exec` has the key `command`.
    pub fn settings(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.settings.iter().map(|(key, value)| (*key, value.as_str()))
    }

    /// The spec with one setting added or replaced.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self, SpecError> {
        let key = self.known_key(key)?;
        match self.settings.iter_mut().find(|(name, _)| *name == key) {
            Some((_, old)) => *old = value.to_owned(),
            None => self.settings.push((key, value.to_owned())),
        }
        Ok(self)
    }

    /// Checks the values, and loads the weights or tables that its bots will share.
    pub fn prepare(&self, setup: &Setup) -> Result<BotFactory, SpecError> {
        let (player, size) = (Player::new(self.clone(), setup.size), setup.size);
        let (settings, keys) = (Settings::new(&player, &setup.stop), player.keys());
        if let Some((name, _)) = self.settings().find(|(name, _)| keys.iter().all(|key| key.name != *name)) {
            return Err(settings.error(match player.is_preset() {
                true => format!("on {size} it plays as {}, which has no setting {name}", player.kind.name),
                false => format!("{name} has no effect on {size}"),
            }));
        }
        let factory = (player.kind.prepare)(&settings, setup)?;
        match settings.unread() {
            Some(key) => Err(settings.error(format!("{key} has no effect with its other settings"))),
            None => Ok(factory),
        }
    }

    pub(crate) fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub(crate) fn setting(&self, key: &str) -> Option<&str> {
        self.settings().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    fn known_key(&self, key: &str) -> Result<&'static str, SpecError> {
        // The board is not known yet, so a bot takes the keys that it has on any.
        let known = || presets::keys_on_any_board(self.kind);
        known().map(|known| known.name).find(|name| name.eq_ignore_ascii_case(key)).ok_or_else(|| {
            let names: BTreeSet<_> = known().filter(|key| !key.is_tuning).map(|key| key.name).collect();
            let list = Vec::from_iter(names).join(", ");
            let hint =
                if list.is_empty() { "it takes none".to_owned() } else { format!("its settings are {list}") };
            SpecError::new(format!("bot {} has no setting {}; {hint}", self.name(), excerpt(key)))
        })
    }

    fn add_settings(&mut self, mut list: &str) -> Result<(), SpecError> {
        while !list.is_empty() {
            let (part, rest) = list.split_once(',').unwrap_or((list, ""));
            let quoted = part.find('=').and_then(|at| unquoted(list[at + 1..].trim_start()));
            list = quoted.as_ref().map_or(rest, |(_, rest)| rest);
            let part = part.trim();
            match (part.split_once('='), self.settings.last_mut()) {
                _ if part.is_empty() => {}
                (Some((key, value)), _) => {
                    let key = self.known_key(key.trim())?;
                    if self.settings().any(|(given, _)| given == key) {
                        return Err(SpecError::new(format!("bot {}: {key} is given twice", self.name())));
                    }
                    self.settings
                        .push((key, quoted.map_or_else(|| value.trim().to_owned(), |(value, _)| value)));
                }
                // A list of values to sweep, or a file name with a comma in it.
                (None, Some((_, value))) => *value = format!("{value},{part}"),
                (None, None) => {
                    self.known_key(part)?;
                    return Err(SpecError::new(format!(
                        "bot {}: {part} needs a value: {part}=...",
                        self.name()
                    )));
                }
            }
        }
        Ok(())
    }
}

/// A value in double quotes, within which `""` is one, and the settings after it.
fn unquoted(text: &str) -> Option<(String, &str)> {
    let (mut value, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (part, after) = rest.split_once('"')?;
        value += part;
        let Some(more) = after.strip_prefix('"') else {
            return Some((value, after.trim_start()))
                .filter(|(_, rest)| rest.is_empty() || rest.starts_with(','));
        };
        value.push('"');
        rest = more;
    }
}

/// Whether a value would not be read back as it is.
fn needs_quotes(value: &str) -> bool {
    let is_changed = |(index, part): (usize, &str)| {
        part != part.trim() || index > 0 && (part.is_empty() || part.contains('='))
    };
    value.starts_with('"') || value.split(',').enumerate().any(is_changed)
}

impl Kind {
    /// Its spec with no settings.
    pub fn spec(&'static self) -> BotSpec {
        BotSpec { kind: self, settings: Vec::new() }
    }
}

impl Default for BotSpec {
    fn default() -> Self {
        presets::STRONG.spec()
    }
}

impl FromStr for BotSpec {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        if text.len() > MAX_SPEC_BYTES {
            return Err(SpecError::new(format!("a bot spec is at most {MAX_SPEC_BYTES} bytes long")));
        }
        let (name, rest) = text.split_once(':').unwrap_or((text, ""));
        let kind =
            KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
                let known: Vec<&str> = KINDS.iter().map(|kind| kind.name).collect();
                SpecError::new(format!(
                    "there is no bot {}; the bots are {}",
                    excerpt(name),
                    known.join(", ")
                ))
            })?;
        let mut spec = kind.spec();
        if kind.method == Method::Exec {
            spec.settings.push(("command", rest.trim().to_owned()));
        } else {
            spec.add_settings(rest)?;
        }
        Ok(spec)
    }
}

impl fmt::Display for BotSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        for (index, (key, value)) in self.settings().enumerate() {
            f.write_str(if index == 0 { ":" } else { "," })?;
            if self.kind.method == Method::Exec {
                f.write_str(value)?;
            } else if needs_quotes(value) {
                write!(f, "{key}=\"{}\"", value.replace('"', "\"\""))?;
            } else {
                write!(f, "{key}={value}")?;
            }
        }
        Ok(())
    }
}
