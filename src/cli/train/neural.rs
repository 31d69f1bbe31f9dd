//! Not built yet.

use super::{Common, Failure};

#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    common: Common,
}

pub fn run(name: &str, args: Args) -> Result<(), Failure> {
    args.common.train(name, |_size, _resumed| Err(Failure::other("not built yet")))
}
