//! Makes a 4x4 n-tuple network smaller. `docs/training.md` has the command that makes the built-in one.

use std::path::Path;

use slide2048::internal::eval::{LEARNER, Packing, WeightFile};
use slide2048::internal::train::prune;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [from, to, games, detail] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: prune FROM TO GAMES DETAIL".into());
    };
    let mut file = WeightFile::load(Path::new(from), LEARNER)?;
    Ok(prune(&mut file, games.parse()?, detail.parse()?)?.save(Path::new(to), Packing::Zstd)?)
}
