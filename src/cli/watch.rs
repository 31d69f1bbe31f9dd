//! Not built yet.

use super::Failure;

#[derive(clap::Args, Debug)]
pub struct Args {}

pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::other("not built yet"))
}
