//! The turns of a game that may or may not be worth keeping.

use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use super::format::{Start, TurnCode};
use super::recorder::{BlockWriter, TURNS_PER_BLOCK};
use crate::formats::store::{self, StoreError, Survives};
use crate::{Game, Turn};

/// A game with more bytes of turns than this goes on in a temporary file.
const MOST_IN_MEMORY: usize = 1 << 20;

/// It takes constant memory, however long the game is.
#[derive(Debug)]
pub struct Tape {
    start: Game,
    code: TurnCode,
    pending: Vec<u8>,
    /// A failure matters only if the game is kept.
    turns: io::Result<SpooledTempFile>,
}

impl Tape {
    /// An empty tape for the game as it stands.
    pub fn new(start: Game) -> Self {
        let (code, turns) = (TurnCode::of(start.grid().size()), Ok(SpooledTempFile::new(MOST_IN_MEMORY)));
        Self { start, code, pending: Vec::new(), turns }
    }

    /// Adds the game's next turn.
    #[inline]
    pub fn record(&mut self, turn: Turn) {
        self.code.push(turn.direction, turn.spawn, &mut self.pending);
        if self.pending.len() == TURNS_PER_BLOCK * self.code.width() {
            if let Ok(Err(error)) = self.turns.as_mut().map(|turns| turns.write_all(&self.pending)) {
                self.turns = Err(error);
            }
            self.pending.clear();
        }
    }

    /// Replaces a file with the replay.
    pub fn write(self, path: &Path, bot: &str) -> Result<(), StoreError> {
        let mut turns = self.turns.map_err(StoreError::writing(&std::env::temp_dir()))?;
        store::write(path, Survives::Kill, |output| {
            let mut blocks = BlockWriter::begin(output, &Start::new(&self.start, Some(bot), false))?;
            turns.rewind()?;
            let mut turns = BufReader::with_capacity(TURNS_PER_BLOCK * self.code.width(), turns);
            while let block @ [_, ..] = turns.fill_buf()? {
                blocks.turns(block, self.code)?;
                let length = block.len();
                turns.consume(length);
            }
            blocks.turns(&self.pending, self.code)?;
            blocks.end()
        })
    }
}
