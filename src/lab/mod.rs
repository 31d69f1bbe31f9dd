//! Long work with bots: comparing, training and tuning them. A [`job`] is one such command, for any front end.

pub mod arena;
#[cfg(feature = "cli")]
pub mod export;
pub mod job;
pub mod train;
pub mod tune;
