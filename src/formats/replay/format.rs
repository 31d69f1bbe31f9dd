//! What replays and saves share: the line that names the format, the starting point, and the bytes
//! of one turn. `docs/formats/games.md` describes them.

use std::io::{self, BufRead, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::formats::store::{Format, StoreError};
use crate::{Direction, Fours, Game, Grid, Seed, Size, Spawn, Tile};

pub const REPLAY: Format = Format { name: "slide2048-replay", version: 2 };
pub const SAVE: Format = Format { name: "slide2048-save", version: 2 };

const LONGEST_NAME_LINE: u64 = 64;
const LONGEST_START_LINE: u64 = 64 << 10;
/// Even with every letter escaped, a name this long leaves room for the largest board.
const LONGEST_BOT_NAME: usize = 4096;

/// The first line of a file. Version 2 adds only the chance of a 4, which a program that knows no more than version 1
/// would pass over. So it is for the games that need it.
pub fn name_line(format: Format, fours: Fours) -> String {
    format!("{} {}\n", format.name, if fours.is_classic() { 1 } else { format.version })
}

/// Reads the first line, and refuses any other format or a later version.
pub fn read_name_line(input: &mut impl BufRead, format: Format, path: &Path) -> Result<Vec<u8>, StoreError> {
    let line = read_line(input, LONGEST_NAME_LINE).map_err(StoreError::reading(path))?;
    let named = str::from_utf8(&line).ok().and_then(|line| {
        let (name, version) = line.strip_suffix('\n')?.split_once(' ')?;
        Some((name, version.trim_end().parse().ok()?))
    });
    let checked = match named {
        Some((name, version)) => format.check(name, version),
        None if line.is_empty() => Err("the file is empty".to_owned()),
        None => Err(format!("this is not a {} file", format.name)),
    };
    checked.map(|()| line).map_err(|cause| StoreError::content(path, cause))
}

pub fn read_start_line(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    read_line(input, LONGEST_START_LINE)
}

fn read_line(input: &mut impl BufRead, limit: u64) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    input.take(limit).read_until(b'\n', &mut line)?;
    Ok(line)
}

/// Fills the buffer; `false` when the input ends first.
pub fn fill(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<bool> {
    match input.read_exact(buffer) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(false),
        read => read.map(|()| true),
    }
}

/// What comes next in a replay.
pub enum Next {
    Turn(Direction, Spawn),
    End { whole: bool },
    Damage(String),
}

/// The game before its first recorded move.
#[derive(Debug, Serialize, Deserialize)]
pub struct Start {
    position: Grid,
    score: u64,
    moves: u64,
    goal: Tile,
    seed: Seed,
    #[serde(default, skip_serializing_if = "Fours::is_classic")]
    pub fours: Fours,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unaided: bool,
}

impl Start {
    pub fn new(game: &Game, bot: Option<&str>, unaided: bool) -> Self {
        Self {
            position: game.grid().clone(),
            score: game.score(),
            moves: game.moves(),
            goal: game.goal(),
            seed: game.seed(),
            fours: game.fours(),
            bot: bot.map(|name| name.chars().take(LONGEST_BOT_NAME).collect()),
            unaided,
        }
    }

    pub fn parse(line: &[u8], path: &Path) -> Result<Self, StoreError> {
        let fault = |cause| StoreError::content(path, format!("the starting position is damaged: {cause}"));
        let start: Self = serde_json::from_slice(line).map_err(|error| fault(error.to_string()))?;
        // Leaves room to number every later move.
        if start.moves > u64::MAX / 2 { Err(fault("it has too many moves".to_owned())) } else { Ok(start) }
    }

    pub fn line(&self) -> io::Result<Vec<u8>> {
        let mut line = serde_json::to_vec(self)?;
        line.push(b'\n');
        Ok(line)
    }

    pub fn game(&self) -> Game {
        let game = Game::from_position_with(self.position.clone(), self.seed, self.fours);
        game.with_goal(self.goal).with_progress(self.score, self.moves)
    }
}

/// How turns are stored on a board of one size: little-endian, in one byte up to 32 cells and in
/// two beyond.
///
/// ```text
/// bits 0-1  the direction's number
/// bit  2    set when the new tile is a 4
/// bits 3-   its cell, counted row by row
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TurnCode {
    columns: u16,
    width: usize,
}

impl TurnCode {
    pub fn of(size: Size) -> Self {
        Self { columns: size.columns() as u16, width: if size.cells() <= 32 { 1 } else { 2 } }
    }

    /// The bytes that one turn takes.
    pub fn width(self) -> usize {
        self.width
    }

    #[inline]
    pub fn push(self, direction: Direction, spawn: Spawn, bytes: &mut Vec<u8>) {
        let cell = u16::from(spawn.row) * self.columns + u16::from(spawn.column);
        let code = cell << 3 | u16::from(spawn.tile == Tile::FOUR) << 2 | direction.index() as u16;
        bytes.push(code as u8);
        if self.width == 2 {
            bytes.push((code >> 8) as u8);
        }
    }

    /// Any bytes give some turn; the game decides whether it can have happened.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> (Direction, Spawn) {
        let code = bytes.iter().rev().fold(0, |code, &byte| code << 8 | u16::from(byte));
        let cell = code >> 3;
        let spawn = Spawn {
            row: u8::try_from(cell / self.columns).unwrap_or(u8::MAX),
            column: (cell % self.columns) as u8,
            tile: if code & 4 == 0 { Tile::TWO } else { Tile::FOUR },
        };
        (Direction::ALL[usize::from(code & 3)], spawn)
    }
}

/// The checksum of some earlier bytes, carried on over `bytes`.
pub fn checksum(earlier: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(earlier);
    hasher.update(bytes);
    hasher.finalize()
}
