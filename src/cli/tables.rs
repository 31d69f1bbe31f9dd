//! `tables`: what bots have computed and kept on disk.

use slide2048::internal::solve::stored_tables;
use slide2048::internal::store::{self, shown};

use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Remove them; a bot computes its table again when it next needs it
    #[arg(long)]
    remove: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let tables = stored_tables()?;
    if tables.is_empty() {
        return output::line(format!("no tables in {}", shown(&store::cache_folder()?)));
    }
    for (path, bytes) in tables {
        if args.remove {
            let refusal = |error| Failure::other(format!("cannot remove {}: {error}", shown(&path)));
            std::fs::remove_file(&path).map_err(refusal)?;
        }
        let verb = if args.remove { "removed " } else { "" };
        output::line(format!("{verb}{} ({:.1} MB)", shown(&path), bytes as f64 / 1e6))?;
    }
    Ok(())
}
