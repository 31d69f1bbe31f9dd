//! The kinds of fault that a reason or a line can name.

use serde::{Deserialize, Serialize};

use crate::Grid;

/// The rank from which a tile's place matters: 16.
pub const WEIGHTY: u8 = 4;

/// A kind of fault, by which a player's habits are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fault {
    Ending,
    Corner,
    Chain,
    Crowding,
    Trap,
    Merge,
}

impl Fault {
    /// The habit, and what to do about it.
    pub fn habit(self) -> [&'static str; 2] {
        match self {
            Self::Ending => ["risking the end on a full board", "Try each free cell in your head first."],
            Self::Corner => ["losing the corner", "Keep the largest tile's row full."],
            Self::Chain => ["breaking up the large tiles", "Keep each beside the next in size."],
            Self::Crowding => ["crowding the board", "Merge while there is still room."],
            Self::Trap => ["shutting small tiles in", "Keep them together, on the open side."],
            Self::Merge => ["passing up merges", "Bring equal tiles side by side."],
        }
    }
}

/// A sentence on a move, and the kind of fault that it names.
pub struct Reason {
    pub fault: Option<Fault>,
    pub sentence: String,
}

/// The rank of the largest tile.
pub fn top(grid: &Grid) -> u8 {
    grid.max_tile().map_or(0, |tile| tile.rank())
}

/// Whether the largest tile is large enough for its place to matter.
pub fn is_weighty(grid: &Grid) -> bool {
    top(grid) >= WEIGHTY
}

/// A corner that has a largest tile.
pub fn corner_of(grid: &Grid) -> Option<usize> {
    let (cells, columns, top) = (grid.size().cells(), grid.size().columns(), top(grid));
    [0, columns - 1, cells - columns, cells - 1].into_iter().find(|&corner| grid.ranks()[corner] == top)
}
