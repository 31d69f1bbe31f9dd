//! Makes a 4x4 n-tuple network smaller. `docs/training.md` has the command that makes the built-in one.

use std::path::Path;

use slide2048::lab::prune;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [from, to, games, detail] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        return Err("usage: prune FROM TO GAMES DETAIL".into());
    };
    Ok(prune(Path::new(from), Path::new(to), games.parse()?, detail.parse()?)?)
}
