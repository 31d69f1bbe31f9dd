//! Games that are kept out of memory.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use super::GameResult;

/// More games than this move from memory to a temporary file.
const MOST_BYTES_IN_MEMORY: usize = 4 << 20;

fn lost(error: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot keep the games in the temporary folder: {error}"))
}

/// Takes games, one line each.
#[derive(Debug)]
pub(super) struct SpoolWriter {
    out: BufWriter<SpooledTempFile>,
    length: u64,
}

impl SpoolWriter {
    pub fn new() -> Self {
        Self { out: BufWriter::new(SpooledTempFile::new(MOST_BYTES_IN_MEMORY)), length: 0 }
    }

    /// Adds a game after its bot's number, and returns its offset.
    pub fn add(&mut self, bot: usize, game: &GameResult) -> io::Result<u64> {
        let line = format!("{bot} {}\n", serde_json::to_string(game)?);
        self.out.write_all(line.as_bytes()).map_err(lost)?;
        self.length += line.len() as u64;
        Ok(self.length - line.len() as u64)
    }

    pub fn finish(self) -> io::Result<Spool> {
        let mut file = self.out.into_inner().map_err(lost)?;
        file.seek(SeekFrom::Start(0))?;
        Ok(Spool { lines: BufReader::new(file), offset: 0 })
    }
}

/// Gives the games back. It is quickest in about the order in which they came.
#[derive(Debug)]
pub(super) struct Spool {
    lines: BufReader<SpooledTempFile>,
    offset: u64,
}

impl Spool {
    pub fn game_at(&mut self, offset: u64) -> io::Result<GameResult> {
        let line = self.line_at(offset)?;
        Ok(serde_json::from_str(line.split_once(' ').unwrap_or_default().1)?)
    }

    pub fn games_of(
        &mut self,
        bot: usize,
        mut visit: impl FnMut(GameResult) -> io::Result<()>,
    ) -> io::Result<()> {
        let (label, mut line) = (format!("{bot} "), self.line_at(0)?);
        while !line.is_empty() {
            if let Some(game) = line.strip_prefix(&label) {
                visit(serde_json::from_str(game)?)?;
            }
            line = self.line_at(self.offset)?;
        }
        Ok(())
    }

    fn line_at(&mut self, offset: u64) -> io::Result<String> {
        let mut line = String::new();
        self.lines.seek_relative(offset.wrapping_sub(self.offset) as i64).map_err(lost)?;
        self.offset = offset + self.lines.read_line(&mut line).map_err(lost)? as u64;
        Ok(line)
    }
}
