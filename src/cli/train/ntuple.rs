//! Not built yet.

use super::{Common, Failure};

#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.common.train("ntuple", |_size, _resumed| Err(Failure::other("not built yet")))
}
