//! The `.vrs` replays of 2048verse: `{rows}x{columns}-{mode}_`, then three letters for each tile.

use std::io::Read;
use std::path::Path;

use super::format;
use super::reader::Next;
use crate::store::StoreError;
use crate::text::{self, excerpt};
use crate::{Direction, Game, Grid, Seed, Size, Spawn, Tile};

const MAX_BYTES: u64 = 64 << 20;
const DIRECTIONS: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

/// The records that are still to be read.
#[derive(Debug)]
pub struct Verse {
    text: String,
    taken: usize,
}

/// Whether a file that starts with these bytes has the header of this format.
pub fn begins(bytes: &[u8]) -> bool {
    header(&text::decode(bytes)).is_some()
}

/// The size as it is written, and the records.
fn header(text: &str) -> Option<(&str, &str)> {
    let (header, records) = text.trim_start().split_once('_')?;
    let (size, _mode) = header.split_once('-')?;
    let (rows, columns) = size.split_once('x')?;
    (rows.parse::<u32>().is_ok() && columns.parse::<u32>().is_ok()).then_some((size, records))
}

impl Verse {
    /// The game with its starting tiles, and its moves.
    pub fn read(input: impl Read, path: &Path) -> Result<(Game, Self), StoreError> {
        let mut bytes = Vec::new();
        input.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(StoreError::reading(path))?;
        Self::parse(&bytes).map_err(|cause| StoreError::content(path, cause))
    }

    fn parse(bytes: &[u8]) -> Result<(Game, Self), String> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(format!("a .vrs file is at most {} MiB long", MAX_BYTES >> 20));
        }
        let text = text::decode(bytes);
        let (size, records) = header(&text).ok_or("the .vrs header is damaged")?;
        let size = size.parse::<Size>().map_err(|error| error.to_string())?;
        let mut verse = Self { text: records.split_ascii_whitespace().collect(), taken: 0 };
        let mut grid = Grid::empty(size);
        for number in 1..=2 {
            let fault = |cause: &str| format!("starting tile {number} {cause}");
            let record = verse.record().map_err(|cause| fault(&cause))?;
            let (_, spawn) = record.ok_or_else(|| fault("is missing"))?;
            let cell = grid.cell_at(spawn.row.into(), spawn.column.into());
            let cell = cell.filter(|&cell| grid.ranks()[cell] == 0);
            grid.ranks_mut()[cell.ok_or_else(|| fault("is not on an empty cell"))?] = spawn.tile.rank();
        }
        // The format has no seed. This one decides the tiles after a player takes over.
        let seed = Seed::new(format::checksum(0, verse.text.as_bytes()).into());
        Ok((Game::from_position(grid, seed), verse))
    }

    pub fn next(&mut self, number: u64) -> Next {
        match self.record() {
            Ok(Some((direction, spawn))) => Next::Turn(direction, spawn),
            Ok(None) => Next::End { whole: true },
            Err(cause) => Next::Damage(format!("move {number} {cause}")),
        }
    }

    fn record(&mut self) -> Result<Option<(Direction, Spawn)>, String> {
        if self.taken == self.text.len() {
            return Ok(None);
        }
        let mut bits = 0;
        for _ in 0..3 {
            let letter = self.text[self.taken..].chars().next().ok_or("is cut short")?;
            self.taken += letter.len_utf8();
            let stray = || format!("has {}, which is no .vrs letter", excerpt(&letter.to_string()));
            bits = bits << 7 | digit(letter).ok_or_else(stray)?;
        }
        let tile = match bits >> 2 & 3 {
            0 => Tile::TWO,
            1 => Tile::FOUR,
            _ => return Err("has a new tile that is not a 2 or a 4".to_owned()),
        };
        let spawn = Spawn { row: (bits >> 7 & 7) as u8, column: (bits >> 4 & 7) as u8, tile };
        Ok(Some((DIRECTIONS[bits as usize & 3], spawn)))
    }
}

fn digit(letter: char) -> Option<u32> {
    let (first, value) = match letter {
        '0'..='9' => ('0', 0),
        'a'..='z' => ('a', 10),
        'A'..='Z' => ('A', 36),
        'À'..='ÿ' => ('À', 62),
        '¤' => ('¤', 126),
        '¾' => ('¾', 127),
        _ => return None,
    };
    Some(u32::from(letter) - u32::from(first) + value)
}
