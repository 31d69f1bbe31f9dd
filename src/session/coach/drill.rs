//! The built-in positions to practice.

use crate::{Grid, Size, Tile};

/// A built-in position to practice. [`Practice::drill`](super::Practice::drill) starts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// One word.
    pub name: &'static str,
    /// The task.
    pub task: &'static str,
    /// The board, in the position notation.
    pub position: &'static str,
}

impl Drill {
    /// Five to begin with, the way from 2048 to 16384, and the formations that players know by name.
    pub const ALL: &[Self] = &[
        Self { name: "finish", task: "Merge the chain into 2048", position: "a987/2346/1200/1000" },
        Self { name: "corner", task: "A 2 has taken the corner; make 1024", position: "1987/2356/0123/0001" },
        Self { name: "crowded", task: "Get out of a full board to 512", position: "7642/5431/2313/1221" },
        Self { name: "scattered", task: "Gather scattered tiles into 2048", position: "1820/3a41/2793/0162" },
        Self { name: "endgame", task: "Build the last 256 before 32768", position: "edcb/789a/3210/1100" },
        Self {
            name: "to-4096",
            task: "Keep the top row full, and make 4096",
            position: "ba98/1235/0012/0001",
        },
        Self { name: "to-8192", task: "Build along the second row to 8192", position: "cba9/1247/0012/0001" },
        Self {
            name: "to-16384",
            task: "Build beside five large tiles to 16384",
            position: "dcba/1369/0012/0001",
        },
        Self { name: "L3-512", task: "In the L3 formation, build a 512", position: "edc1/ba92/2100/1000" },
        Self { name: "442-256", task: "In the 442 formation, build a 256", position: "abcd/9821/2100/1000" },
        Self { name: "T-512", task: "In the T formation, build a 512", position: "ed19/cb2a/2100/1000" },
        Self { name: "LL-1024", task: "In the LL formation, build a 1024", position: "dc21/ba10/2100/1000" },
    ];

    /// The drill of this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().find(|drill| drill.name.eq_ignore_ascii_case(name.trim())).copied()
    }
}

/// A formation's name, the tile to build in it, and its board, from a name such as `L3-256`.
///
/// The large tiles double from that tile up, so that building it completes a chain of merges.
pub fn formation(name: &str) -> Option<(&'static str, Tile, Grid)> {
    const LEAST_RANK: u8 = 5;
    let parts = |name: &'static str| {
        name.split_once('-').and_then(|(shape, tile)| Some((shape, tile.parse::<Tile>().ok()?)))
    };
    let (shape, tile) = name.trim().split_once(['-', '_'])?;
    let tile = tile.parse().ok().filter(|tile: &Tile| tile.rank() >= LEAST_RANK)?;
    let formations = Drill::ALL.iter().filter(|drill| drill.task.contains("formation"));
    let (drill, (shape, usual)) = formations
        .filter_map(|drill| Some((drill, parts(drill.name)?)))
        .find(|(_, (known, _))| known.eq_ignore_ascii_case(shape))?;
    let scaled = |&rank: &u8| if rank >= usual.rank() { rank - usual.rank() + tile.rank() } else { rank };
    let ranks: Vec<u8> = drill.position.parse::<Grid>().ok()?.ranks().iter().map(scaled).collect();
    let grid = Grid::from_ranks(Size::CLASSIC, &ranks).ok()?;
    (grid.max_tile()? < Size::CLASSIC.largest_tile()).then_some((shape, tile, grid))
}
