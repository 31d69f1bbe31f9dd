//! The replays of 2048verse, in its `.vrs` format and in the one before. `docs/formats/games.md`
//! describes both.

use std::io::Read;
use std::path::Path;

use super::format::{self, Next};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::formats::store::StoreError;
use crate::text::{self, excerpt};
use crate::{Game, Grid, Seed, Size, Spawn, Tile};

const MAX_BYTES: u64 = 64 << 20;
/// The letters 127 to 159 of the older format: the start of code page 850's upper half.
const UPPER_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá";

#[derive(Clone, Copy, Debug)]
enum Version {
    /// `replay`, and one letter for each tile.
    Older,
    /// `4x4-1_`, and three letters for each tile.
    Vrs,
}

/// The records that are still to be read.
#[derive(Clone, Debug)]
pub struct Verse {
    version: Version,
    text: String,
    taken: usize,
}

/// Whether a file that starts with these bytes has the header of either format.
pub fn begins(bytes: &[u8]) -> bool {
    header(&text::decode(bytes)).is_some()
}

/// The format, the size as it is written, and the records.
fn header(text: &str) -> Option<(Version, &str, &str)> {
    if let Some(rest) = text.trim_start().strip_prefix("replay") {
        // Neither `x` nor `_` can be a starting tile, so a size is never taken for one. A `:` can be.
        let after_sign = rest.strip_prefix(['_', ':']).unwrap_or(rest);
        return match (rest.as_bytes(), after_sign.as_bytes()) {
            (_, [b'0'..=b'9', b'x', b'0'..=b'9', ..]) => {
                let (size, records) = after_sign.split_at(3);
                Some((Version::Older, size, records.strip_prefix('_').unwrap_or(records)))
            }
            ([b'_', ..], _) => Some((Version::Older, "4x4", after_sign)),
            ([b' '..=b'?', b' '..=b'?', ..], _) => Some((Version::Older, "4x4", rest)),
            _ => None,
        };
    }
    let (header, records) = text.trim_start().split_once('_')?;
    let (size, _mode) = header.split_once('-')?;
    let (rows, columns) = size.split_once('x')?;
    (rows.parse::<u32>().is_ok() && columns.parse::<u32>().is_ok()).then_some((Version::Vrs, size, records))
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
            return Err(format!("a 2048verse replay is at most {} MiB long", MAX_BYTES >> 20));
        }
        // These files come with one byte a letter as well as in Unicode, and nothing in them says which.
        let text = text::decode_or_latin(bytes);
        let (version, size, records) = header(&text).ok_or("the replay's header is damaged")?;
        let size = size.parse::<Size>().map_err(|error| error.to_string())?;
        let has_colon = text.trim_start().starts_with("replay:");
        let text = match version {
            // A space is a letter.
            Version::Older => records.replace(['\r', '\n'], ""),
            Version::Vrs => records.split_ascii_whitespace().collect(),
        };
        // In `replay:`, the colon ends the header, unless only the game that starts with it as a tile is possible.
        let without_colon = text.strip_prefix(':').filter(|_| has_colon);
        let without_colon = without_colon.map(|rest| Self::start(version, size, rest.to_owned()));
        let whole = Self::start(version, size, text);
        without_colon.filter(|game| is_possible(game) || !is_possible(&whole)).unwrap_or(whole)
    }

    fn start(version: Version, size: Size, text: String) -> Result<(Game, Self), String> {
        let mut verse = Self { version, text, taken: 0 };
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

    /// Whether the last letter read is a space, and so are all that follow it.
    pub fn is_in_trailing_spaces(&self) -> bool {
        self.text.trim_end_matches(' ').len() < self.taken
    }

    fn record(&mut self) -> Result<Option<(Direction, Spawn)>, String> {
        match self.version {
            _ if self.taken == self.text.len() => Ok(None),
            Version::Older => self.older_record().map(Some),
            Version::Vrs => self.vrs_record().map(Some),
        }
    }

    fn letter(&mut self, value: fn(char) -> Option<u32>) -> Result<u32, String> {
        let letter = self.text[self.taken..].chars().next().ok_or("is cut short")?;
        self.taken += letter.len_utf8();
        value(letter)
            .ok_or_else(|| format!("has {}, which is no letter of this format", excerpt(&letter.to_string())))
    }

    fn older_record(&mut self) -> Result<(Direction, Spawn), String> {
        let bits = self.letter(older_digit)?;
        let tile = if bits & 16 == 0 { Tile::TWO } else { Tile::FOUR };
        let spawn = Spawn { row: (bits & 3) as u8, column: (bits >> 2 & 3) as u8, tile };
        Ok(([Up, Right, Down, Left][bits as usize >> 5], spawn))
    }

    fn vrs_record(&mut self) -> Result<(Direction, Spawn), String> {
        let mut bits = 0;
        for _ in 0..3 {
            bits = bits << 7 | self.letter(vrs_digit)?;
        }
        let tile = match bits >> 2 & 3 {
            0 => Tile::TWO,
            1 => Tile::FOUR,
            _ => return Err("has a new tile that is not a 2 or a 4".to_owned()),
        };
        let spawn = Spawn { row: (bits >> 7 & 7) as u8, column: (bits >> 4 & 7) as u8, tile };
        Ok(([Up, Down, Left, Right][bits as usize & 3], spawn))
    }
}

/// Whether the rules allow every move.
fn is_possible(read: &Result<(Game, Verse), String>) -> bool {
    let Ok((mut game, mut verse)) = read.clone() else { return false };
    loop {
        match verse.record() {
            Ok(Some((direction, spawn))) if game.apply(direction, spawn).is_ok() => {}
            end => return matches!(end, Ok(None)) || verse.is_in_trailing_spaces(),
        }
    }
}

fn older_digit(letter: char) -> Option<u32> {
    match letter {
        ' '..='~' => Some(u32::from(letter) - 32),
        _ => UPPER_LETTERS.chars().position(|upper| upper == letter).map(|index| 95 + index as u32),
    }
}

fn vrs_digit(letter: char) -> Option<u32> {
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
