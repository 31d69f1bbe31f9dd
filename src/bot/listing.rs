//! Every bot with its settings, for people and for programs.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::{BotSpec, KINDS, Kind, plays_as};
use crate::Size;
use crate::params::Key;

/// The bots, with their defaults and presets on this board.
#[derive(Clone, Copy, Debug)]
pub struct Listing(pub Size);

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let size = self.0;
        let key = |key: &Key| {
            let range =
                key.range.map(|range| json!({"low": range.low, "high": range.high, "step": range.step}));
            json!({"name": key.name, "default": key.default.to_string(), "help": key.help, "range": range})
        };
        let kind = |kind: &Kind| {
            json!({
                "name": kind.name, "summary": kind.summary, "plays": (kind.plays)(size),
                "plays_as": plays_as(kind.name, size).map(|spec| spec.to_string()),
                "settings": (kind.keys)(size).iter().map(key).collect::<Vec<_>>(),
            })
        };
        let bots: Vec<_> = KINDS.iter().map(kind).collect();
        json!({"default": BotSpec::default().name(), "size": size, "bots": bots}).serialize(serializer)
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.0;
        write!(f, "A bot is NAME or NAME:key=value,key=value. The default is {}.", BotSpec::default())?;
        for kind in KINDS {
            write!(f, "\n\n{:<12}{}", kind.name, kind.summary)?;
            if let Some(spec) = plays_as(kind.name, size) {
                write!(f, "\n  on {size} it is {spec}, and takes that bot's settings")?;
                continue;
            }
            for key in (kind.keys)(size) {
                // The limits of a weight are only there to keep sums in bounds.
                let range = key.range.filter(|range| range.high < 1e9);
                let range =
                    range.map(|range| format!("; {} to {}", range.low, range.high)).unwrap_or_default();
                write!(f, "\n  {:<14}{} [{}{range}]", key.name, key.help, key.default)?;
            }
        }
        Ok(())
    }
}
