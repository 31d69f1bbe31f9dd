//! The `key=value` pairs of a spec, read as the types that a bot needs.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use super::{Bot, BotFactory, BotSpec, SpecError};
use crate::text::excerpt;

/// A spec's settings. Each reader gives `None` for a key that was left out.
#[derive(Debug)]
pub struct Settings<'a> {
    pub(super) spec: &'a BotSpec,
}

impl Settings<'_> {
    /// A factory under the spec's name.
    pub fn factory<B: Bot + 'static>(&self, make: impl Fn() -> B + Send + Sync + 'static) -> BotFactory {
        BotFactory::new(self.spec.to_string(), make)
    }

    /// An error that names the bot.
    pub fn error(&self, cause: impl Display) -> SpecError {
        SpecError::new(format!("bot {}: {cause}", self.spec.name()))
    }

    /// A value as it was typed.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.spec.settings().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    fn read<T>(
        &self,
        key: &str,
        wanted: impl Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, SpecError> {
        let refuse = |text| self.error(format!("{key} must be {wanted}, not {}", excerpt(text)));
        self.text(key).map(|text| parse(text).ok_or_else(|| refuse(text))).transpose()
    }

    /// A number within a range.
    pub fn number<T>(&self, key: &str, range: RangeInclusive<T>) -> Result<Option<T>, SpecError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let kind = if "0.5".parse::<T>().is_ok() { "a number" } else { "a whole number" };
        let wanted = format!("{kind} from {} to {}", range.start(), range.end());
        self.read(key, wanted, |text| text.parse().ok().filter(|number| range.contains(number)))
    }

    /// A length of time, such as `50ms`.
    pub fn duration(&self, key: &str) -> Result<Option<Duration>, SpecError> {
        let parse = |text: &str| humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
        self.read(key, "a time such as 50ms or 2s", parse)
    }

    /// One of several named things.
    pub fn choice<T: Copy>(&self, key: &str, choices: &[(&str, T)]) -> Result<Option<T>, SpecError> {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let find = |text: &str| {
            choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|found| found.1)
        };
        self.read(key, format!("one of {}", names.join(", ")), find)
    }
}
