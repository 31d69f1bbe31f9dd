//! The `key=value` pairs of a spec, read as the types that a bot needs.

use std::cell::RefCell;
use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use super::{Bot, BotFactory, BotSpec, Player, SpecError};
use crate::Stop;
use crate::params::{Key, Param, Params, Range, Role, Stock};
use crate::text::excerpt;

/// The key of every bot that can think for a set time.
pub const TIME: Key = Key::text("time", "none", "think for this long a move, such as 50ms");

/// A spec's settings. It notes what is read, which tells the numbers in effect and the keys that have none.
#[derive(Debug)]
pub struct Settings<'a> {
    pub(super) spec: &'a BotSpec,
    player: &'a Player,
    stop: &'a Stop,
    read: RefCell<Vec<&'static str>>,
    params: RefCell<Vec<Param>>,
}

impl<'a> Settings<'a> {
    pub(super) fn new(player: &'a Player, stop: &'a Stop) -> Self {
        Self { spec: &player.spec, player, stop, read: RefCell::default(), params: RefCell::default() }
    }

    /// A factory under the spec's name. `make` gets the flag that cuts the new bot's thinking short.
    pub fn factory<B: Bot + 'static>(&self, make: impl Fn(Stop) -> B + Send + Sync + 'static) -> BotFactory {
        BotFactory {
            name: self.spec.to_string(),
            make: Arc::new(move |stop| Box::new(make(stop))),
            player: Some(self.player.clone()),
            stop: self.stop.clone(),
            params: self.params.borrow().as_slice().into(),
            is_on_demand: false,
        }
    }

    /// An error that names the bot.
    pub fn error(&self, cause: impl Display) -> SpecError {
        SpecError::new(format!("bot {}: {cause}", self.spec.name()))
    }

    /// Whether the spec itself gives a key.
    pub fn is_typed(&self, key: &Key) -> bool {
        self.spec.setting(key.name).is_some()
    }

    /// A key that the spec gives, and that the bot never asked for.
    pub(super) fn unread(&self) -> Option<&'static str> {
        self.spec.settings().map(|(name, _)| name).find(|name| !self.read.borrow().contains(name))
    }

    /// A value as it was typed; `None` when it was left out.
    pub fn text(&self, key: &Key) -> Option<&str> {
        self.read.borrow_mut().push(key.name);
        self.spec.setting(key.name)
    }

    /// A value that `parse` accepts, which `wanted` describes; `None` when it was left out.
    pub fn parsed<T>(
        &self,
        key: &Key,
        wanted: impl Display,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, SpecError> {
        let refuse = |text| self.error(format!("{} must be {wanted}, not {}", key.name, excerpt(text)));
        self.text(key).map(|text| parse(text).ok_or_else(|| refuse(text))).transpose()
    }

    /// One of several named things; `None` when it was left out.
    pub fn choice<T: Copy>(&self, key: &Key, choices: &[(&str, T)]) -> Result<Option<T>, SpecError> {
        let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
        let find = |text: &str| {
            choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|found| found.1)
        };
        self.parsed(key, format!("one of {}", names.join(", ")), find)
    }

    /// A number within its key's range, or else the key's default, if that is a number.
    pub fn optional(&self, key: &Key) -> Result<Option<f64>, SpecError> {
        let Some(range @ Range { low, high, step, .. }) = key.range else { return Ok(None) };
        let wanted =
            format!("{} from {low} to {high}", if step == 1.0 { "a whole number" } else { "a number" });
        let fits = |number: &f64| (low..=high).contains(number) && (step != 1.0 || number.fract() == 0.0);
        let given = self.parsed(key, wanted, |text| text.parse().ok().filter(fits))?;
        if step > 0.0 && given.is_some_and(|number| (number / step).fract() != 0.0) {
            return Err(self.error(format!("{} counts in steps of {step}", key.name)));
        }
        let stock = match (self.player.preset_number(key.name), key.default) {
            (Some(number), _) | (None, Stock::Number(number)) => Some(number),
            (None, Stock::Text(_)) => None,
        };
        let value = given.or(stock);
        if let Some(value) = value.filter(|_| range.role != Role::Resource) {
            self.params.borrow_mut().push(Param { name: key.name, value, stock, range });
        }
        Ok(value)
    }

    /// The same for a key that always has a value.
    pub fn number(&self, key: &Key) -> Result<f64, SpecError> {
        self.optional(key)?.ok_or_else(|| self.error(format!("{} needs a value", key.name)))
    }

    /// The value of [`TIME`].
    pub fn time(&self) -> Result<Option<Duration>, SpecError> {
        let duration = |text: &str| humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
        self.parsed(&TIME, "a time such as 50ms or 2s", duration)
    }

    /// A number that limits the thinking. Where only a time is given, it is the most that it can be.
    pub fn limit(&self, key: &Key) -> Result<f64, SpecError> {
        match key.range.filter(|_| self.is_typed(&TIME) && !self.is_typed(key)) {
            Some(range) => Ok(range.high),
            None => self.number(key),
        }
    }

    /// `stock`, with the fields that the spec gives changed.
    pub fn params<P: Params>(&self, stock: P) -> Result<P, SpecError> {
        self.params_except(stock, &[])
    }

    /// The same, without reading the `idle` keys, so that a spec that gives one is refused.
    pub fn params_except<P: Params>(&self, stock: P, idle: &[&str]) -> Result<P, SpecError> {
        let value = |key: &Key| match key.default {
            Stock::Number(number) if idle.contains(&key.name) => Ok(number),
            _ => self.number(key),
        };
        let values: Vec<f64> = stock.keys().iter().map(value).collect::<Result<_, _>>()?;
        Ok(stock.with_values(&values))
    }
}
