//! What a spec comes to on one board.

use std::fmt;

use super::presets::{self, Numbers};
use super::{BotSpec, Kind, Method, expectimax};
use crate::Size;
use crate::params::{Key, Stock};

/// A spec, with the bot that plays for it on a board. That is another one only for a preset.
#[derive(Clone, Debug)]
pub struct Player {
    /// As it was typed.
    pub spec: BotSpec,
    /// Never a preset.
    pub kind: &'static Kind,
    /// A preset's own settings, which hold where the spec gives none.
    numbers: Numbers,
    size: Size,
}

impl Player {
    /// Resolves a spec.
    pub fn new(spec: BotSpec, size: Size) -> Self {
        let (kind, numbers) = match spec.kind().method {
            Method::Preset(level) => presets::on_board(level, size),
            _ => (spec.kind(), &[][..]),
        };
        Self { spec, kind, numbers, size }
    }

    /// The one line that says what the spec's kind is.
    pub fn summary(&self) -> &'static str {
        self.spec.kind().summary
    }

    /// Whether the spec is a preset.
    pub fn is_preset(&self) -> bool {
        self.spec.kind().method != self.kind.method
    }

    /// The value that the preset gives to a key.
    pub(super) fn preset_number(&self, key: &str) -> Option<f64> {
        self.numbers.iter().find(|(name, _)| *name == key).map(|&(_, number)| number)
    }

    /// The keys that it takes on its board, with their defaults.
    pub fn keys(&self) -> Vec<Key> {
        let own_default = |key: Key| match self.preset_number(key.name) {
            Some(number) => Key { default: Stock::Number(number), ..key },
            None if key.name == "depth" && self.preset_number("effort").is_some() => {
                Key { default: Stock::Text("by effort"), ..key }
            }
            None => key,
        };
        (self.kind.keys)(self.size).into_iter().map(own_default).collect()
    }

    /// The name of what evaluates its boards, if the spec's own name does not say.
    pub fn judge(&self) -> Option<&str> {
        match self.kind.method {
            Method::Expectimax => {
                self.spec.setting("heuristic").or(Some(expectimax::usual_pattern(self.size).0))
            }
            _ if !self.is_preset() => None,
            Method::Perfect => Some("exact"),
            _ => Some(self.kind.name),
        }
    }

    /// For a preset, the spec that it stands for.
    pub fn plays_as(&self) -> Option<impl fmt::Display + use<'_>> {
        self.is_preset().then(|| {
            fmt::from_fn(|f| {
                f.write_str(self.kind.name)?;
                let mut settings = self.numbers.iter().enumerate();
                settings
                    .try_for_each(|(at, (key, number))| write!(f, "{}{key}={number}", [":", ","][at.min(1)]))
            })
        })
    }
}
