//! `tables`: what bots have computed and kept on disk.

use slide2048::lab::job::list_tables;

use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Remove them; a bot computes its table again when it next needs it
    #[arg(long)]
    remove: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    list_tables(args.remove, output::line)
}
