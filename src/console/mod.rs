//! What the commands and the terminal game share: options, output and failures.

mod failure;
pub mod input;
pub mod news;
pub mod options;
pub mod output;

pub use failure::Failure;
