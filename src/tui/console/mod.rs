//! What the commands and the terminal game share: input, output and failures.

mod failure;
pub mod input;
pub mod news;
pub mod output;

pub use failure::Failure;
