//! A learner's settings, which its checkpoints keep.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};

/// What the user may choose about a learner.
pub trait Settings: Default {
    /// The settings that a checkpoint was trained with. One that it lacks has its default.
    fn of(file: &WeightFile) -> Result<Self, StoreError>;

    /// Adds them to a checkpoint, each under the name of its flag.
    fn add_to<'a>(&self, contents: Contents<'a>) -> Contents<'a>;

    /// Names the first setting that is out of range.
    fn check(&self) -> Result<(), String>;
}

pub fn within<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> Result<(), String> {
    let refusal = || format!("{name} must be from {} to {}, not {value}", range.start(), range.end());
    range.contains(&value).then_some(()).ok_or_else(refusal)
}

/// Declares a struct of numbers and its [`Settings`], so that no field can be left out of a checkpoint.
/// A field is `name: type = default, range;`.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$help:meta])* $field:ident: $type:ty = $default:expr, $range:expr;)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name { $($(#[$help])* pub $field: $type,)+ }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $crate::lab::train::Settings for $name {
            fn of(file: &WeightFile) -> Result<Self, StoreError> {
                Ok(Self { $($field: file.optional_note(stringify!($field))?.unwrap_or($default),)+ })
            }

            fn add_to<'a>(&self, contents: Contents<'a>) -> Contents<'a> {
                contents$(.note(stringify!($field), self.$field))+
            }

            fn check(&self) -> Result<(), String> {
                $($crate::lab::train::settings::within(stringify!($field), self.$field, $range)?;)+
                Ok(())
            }
        }
    };
}
pub(super) use settings;
