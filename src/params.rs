//! Settings, declared once. A declaration gives a bot's keys, their checks, the `bots` listing and the
//! tuner's ranges. `build.rs` mounts this module too, so it uses only `std`.

use std::fmt;

/// One setting of a bot.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Its name in a spec.
    pub name: &'static str,
    /// What holds when it is left out.
    pub default: Stock,
    /// What it does, in one short line.
    pub help: &'static str,
    /// The values that it takes, if it is a number.
    pub range: Option<Range>,
    /// Whether it is there for `tune` alone. Such a key is no part of the interface, and any release may change it.
    pub is_tuning: bool,
}

impl Key {
    /// A key whose value is not a number.
    pub const fn text(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self { name, default: Stock::Text(default), help, range: None, is_tuning: false }
    }

    /// A number that may be left unset. `default` says what happens then.
    pub const fn optional(
        name: &'static str,
        default: &'static str,
        help: &'static str,
        range: Range,
    ) -> Self {
        Self { name, default: Stock::Text(default), help, range: Some(range), is_tuning: false }
    }

    /// A number that always has a value.
    pub const fn number(name: &'static str, default: f64, help: &'static str, range: Range) -> Self {
        Self { name, default: Stock::Number(default), help, range: Some(range), is_tuning: false }
    }

    /// The same as a tuning key.
    pub const fn tuning(self) -> Self {
        Self { is_tuning: true, ..self }
    }
}

/// What holds when a key is left out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stock {
    /// This value.
    Number(f64),
    /// A value that is no number, or a description.
    Text(&'static str),
}

impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The values of a number, and how to search among them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The least.
    pub low: f64,
    /// The greatest.
    pub high: f64,
    /// Every value is a multiple of this, unless it is 0.
    pub step: f64,
    /// Whether it is best changed by factors, keeping its sign, rather than by sums.
    pub is_log: bool,
    /// What it decides.
    pub role: Role,
}

/// What a number decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Which boards the bot prefers. The best value is somewhere in the middle.
    Judgement,
    /// How long the bot thinks. A tuner that counts only the score would run it to the end of its range.
    Effort,
    /// Nothing about the moves.
    Resource,
}

impl Range {
    /// Any number between these, both included.
    pub const fn linear(low: f64, high: f64) -> Self {
        Self { low, high, step: 0.0, is_log: false, role: Role::Judgement }
    }

    /// The same, for a number whose order of magnitude is what matters.
    pub const fn log(low: f64, high: f64) -> Self {
        Self { is_log: true, ..Self::linear(low, high) }
    }

    /// Only the multiples of `step`.
    pub const fn step(self, step: f64) -> Self {
        Self { step, ..self }
    }

    /// Only whole numbers.
    pub const fn whole(self) -> Self {
        self.step(1.0)
    }

    /// For a number that buys strength with time.
    pub const fn effort(self) -> Self {
        Self { role: Role::Effort, ..self }
    }

    /// For a number that changes no move.
    pub const fn resource(self) -> Self {
        Self { role: Role::Resource, ..self }
    }
}

/// A number that decides how a prepared bot plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Param {
    /// Its key in a spec.
    pub name: &'static str,
    /// Its value in this bot.
    pub value: f64,
    /// Its value when the spec leaves it out, if it has one then.
    pub stock: Option<f64>,
    /// The values that it may take.
    pub range: Range,
}

/// A struct of numbers, each of which is a key. [`params!`] writes the implementation.
pub trait Params: Sized {
    /// A key for each field, with the field's value as its default.
    fn keys(&self) -> Vec<Key>;

    /// The struct with these values, in the order of the keys.
    fn with_values(self, values: &[f64]) -> Self;
}

/// Declares a struct of numbers, its `STOCK` values and its [`Params`]. A field's one line of
/// documentation is the help of its tuning key.
///
/// ```text
/// params! {
///     /// When to give up.
///     pub struct Resignation {
///         /// the chance of surviving under which it resigns
///         resign_under = 0.01, Range::log(0.0, 1.0);
///     }
/// }
/// ```
macro_rules! params {
    (
        $(#[$meta:meta])*
        pub struct $name:ident { $(#[doc = $help:literal] $field:ident = $stock:expr, $range:expr;)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name { $(#[doc = $help] pub $field: f64,)+ }

        impl $name {
            /// The values that it was declared with.
            pub const STOCK: Self = Self { $($field: $stock,)+ };
        }

        impl $crate::params::Params for $name {
            fn keys(&self) -> Vec<$crate::params::Key> {
                vec![$($crate::params::Key::number(stringify!($field), self.$field, $help.trim(), $range).tuning(),)+]
            }

            fn with_values(mut self, values: &[f64]) -> Self {
                for (field, &value) in [$(&mut self.$field,)+].into_iter().zip(values) {
                    *field = value;
                }
                self
            }
        }
    };
}
pub(crate) use params;
