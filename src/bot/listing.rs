//! The bots and their settings, for people and for programs.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{BotSpec, KINDS, Player};
use crate::Size;
use crate::params::Key;

/// What to list.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The board whose defaults and presets are shown.
    pub size: Size,
    /// One bot, with its keys. Without it there is a line for each bot.
    pub bot: Option<BotSpec>,
    /// Whether people are shown the tuning keys too. Programs always get them.
    pub has_tuning: bool,
}

impl Listing {
    fn players(&self) -> impl Iterator<Item = Player> {
        let kinds = KINDS.iter().filter(|kind| self.bot.as_ref().is_none_or(|bot| bot.name() == kind.name));
        kinds.map(|kind| Player::new(kind.spec(), self.size))
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = |key: &Key| {
            let range =
                key.range.map(|range| json!({"low": range.low, "high": range.high, "step": range.step}));
            json!({
                "name": key.name, "default": key.default.to_string(), "help": key.help, "range": range,
                "tuning": key.is_tuning,
            })
        };
        let bot = |player: Player| {
            let kind = player.spec.kind();
            json!({
                "name": kind.name, "summary": kind.summary, "plays": (kind.plays)(self.size),
                "plays_as": player.plays_as().map(|spec| spec.to_string()),
                "settings": player.keys().iter().map(key).collect::<Vec<_>>(),
            })
        };
        let bots: Vec<_> = self.players().map(bot).collect();
        json!({"default": BotSpec::default().name(), "size": self.size, "bots": bots}).serialize(serializer)
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for player in self.players() {
            writeln!(f, "{:<12}{}", player.spec.name(), player.summary())?;
        }
        let Some(player) = self.players().next().filter(|_| self.bot.is_some()) else {
            return write!(f, "\nA bot is NAME or NAME:key=value,key=value.");
        };
        if let Some(spec) = player.plays_as() {
            writeln!(f, "{:12}On {} it is {spec}.", "", self.size)?;
        }
        let (shown, hidden): (Vec<_>, Vec<_>) =
            player.keys().into_iter().partition(|key| self.has_tuning || !key.is_tuning);
        for key in &shown {
            // The limits of a weight are only there to keep sums in bounds.
            let range = key.range.filter(|range| range.high < 1e9);
            let range = range.map(|range| format!("; {} to {}", range.low, range.high)).unwrap_or_default();
            write!(f, "\n  {:<14}{} [{}{range}]", key.name, key.help, key.default)?;
        }
        match (shown.len(), hidden.len()) {
            (0, 0) => write!(f, "\nIt has no keys."),
            (_, 0) => Ok(()),
            (_, count) => write!(f, "\n\nIt also has {count} tuning keys, which any release may change."),
        }
    }
}
