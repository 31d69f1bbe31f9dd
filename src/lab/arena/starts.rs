//! Where games start, and which tile wins them.

use std::path::Path;
use std::sync::Arc;

use crate::formats::store::{self, StoreError};
use crate::{Grid, Size, Tile, text};

const MAX_FILE_BYTES: u64 = 64 << 20;

/// The tile that wins a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The same tile in every game.
    Tile(Tile),
    /// The first power of two above the tile sum of the game's start, and 8 at least.
    Next,
}

impl Goal {
    /// The goal of a game that starts here.
    pub fn at(self, start: &Grid) -> Tile {
        match self {
            Self::Tile(tile) => tile,
            Self::Next => {
                Tile::try_from((start.tile_sum().max(4) + 1).next_power_of_two()).unwrap_or(Tile::MAX)
            }
        }
    }
}

/// One or more positions of one size, which the games of a run take in turn.
#[derive(Clone, Debug)]
pub struct Starts {
    positions: Arc<[Grid]>,
    is_list: bool,
}

impl Starts {
    /// Every game starts here. An empty board gets two random tiles.
    pub fn at(position: Grid) -> Self {
        Self { positions: Arc::new([position]), is_list: false }
    }

    /// A list of positions, which must all have one size; `None` if they do not, or there is none.
    pub fn list(positions: Vec<Grid>) -> Option<Self> {
        let size = positions.first()?.size();
        let is_even = positions.iter().all(|position| position.size() == size);
        is_even.then(|| Self { positions: positions.into(), is_list: true })
    }

    /// Reads one position a line. Blank lines, and comments from a `#` on, do not count.
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        let bytes = store::read(path, MAX_FILE_BYTES)?;
        Self::parse(&text::decode(&bytes)).map_err(|cause| StoreError::content(path, cause))
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut positions: Vec<Grid> = Vec::new();
        for (number, line) in (1u64..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            let line = line.split('#').next().unwrap_or_default();
            if !line.contains(char::is_alphanumeric) {
                continue;
            }
            let position: Grid = line.parse().map_err(|cause| format!("line {number}: {cause}"))?;
            if let Some(first) = positions.first().filter(|first| first.size() != position.size()) {
                let (own, other) = (position.size(), first.size());
                return Err(format!("line {number}: this position is {own}, but the first is {other}"));
            }
            positions.push(position);
        }
        if positions.is_empty() {
            return Err("there is no position in it".to_owned());
        }
        Ok(Self { positions: positions.into(), is_list: true })
    }

    /// The board.
    pub fn size(&self) -> Size {
        self.positions[0].size()
    }

    /// All of the positions.
    pub fn positions(&self) -> &[Grid] {
        &self.positions
    }

    /// The start of the game with this index.
    pub(super) fn of_game(&self, index: u64) -> &Grid {
        &self.positions[(index % self.positions.len() as u64) as usize]
    }

    /// The position, unless this is a list.
    pub(super) fn only(&self) -> Option<&Grid> {
        self.positions.first().filter(|_| !self.is_list)
    }

    /// Of a list's positions in their order, however its file spelled them.
    pub(super) fn checksum(&self) -> Option<u32> {
        self.is_list.then(|| {
            let mut hasher = crc32fast::Hasher::new();
            self.positions.iter().for_each(|position| hasher.update(position.ranks()));
            hasher.finalize()
        })
    }

    pub(super) fn highest(&self, goal: Goal) -> Tile {
        self.positions.iter().map(|start| goal.at(start)).fold(Tile::TWO, Tile::max)
    }
}
