//! Writing a replay while the game goes on.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::format::{self, REPLAY, Start, TurnCode};
use crate::formats::store::{Destination, StoreError};
use crate::{Game, Turn};

pub(super) const TURNS_PER_BLOCK: usize = u8::MAX as usize;
/// About the most play that a kill can lose.
const FLUSH_INTERVAL: Duration = Duration::from_millis(250);

/// Writes a replay as the game is played, in constant memory and one or two bytes a move.
///
/// The turns reach the file several times a second. A file that was never
/// [finished](Self::finish) can be read up to where it stops.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    blocks: BlockWriter<BufWriter<File>>,
    code: TurnCode,
    pending: Vec<u8>,
    flushed: Instant,
}

impl Recorder {
    /// Starts a replay from the game as it stands. `bot` names the player, unless that is a person.
    pub fn create(path: &Path, game: &Game, bot: Option<&str>) -> Result<Self, StoreError> {
        let begin = || {
            let mut blocks = BlockWriter::begin(
                BufWriter::new(Destination::of(path)?.create()?),
                &Start::new(game, bot, false),
            )?;
            blocks.output.flush().map(|()| blocks)
        };
        Ok(Self {
            path: path.to_owned(),
            blocks: begin().map_err(StoreError::writing(path))?,
            code: TurnCode::of(game.grid().size()),
            pending: Vec::new(),
            flushed: Instant::now(),
        })
    }

    /// Adds the game's next turn.
    #[inline]
    pub fn record(&mut self, turn: Turn) -> Result<(), StoreError> {
        self.code.push(turn.direction, turn.spawn, &mut self.pending);
        self.write_when_due().map_err(StoreError::writing(&self.path))
    }

    /// Adds turns that are already in their stored form, and writes them out at once.
    pub(super) fn record_stored(&mut self, turns: &[u8]) -> Result<(), StoreError> {
        self.pending.extend_from_slice(turns);
        self.flush().map_err(StoreError::writing(&self.path))
    }

    /// Writes the rest, and marks the replay as whole.
    pub fn finish(mut self) -> Result<(), StoreError> {
        let ended = self.write_pending().and_then(|()| self.blocks.end());
        ended.map_err(StoreError::writing(&self.path))
    }

    /// Writes the rest, and leaves the replay marked as cut short.
    pub fn break_off(mut self) -> Result<(), StoreError> {
        self.flush().map_err(StoreError::writing(&self.path))
    }

    #[inline]
    fn write_when_due(&mut self) -> io::Result<()> {
        if self.flushed.elapsed() >= FLUSH_INTERVAL {
            self.flush()
        } else if self.pending.len() == TURNS_PER_BLOCK * self.code.width() {
            self.write_pending()
        } else {
            Ok(())
        }
    }

    fn write_pending(&mut self) -> io::Result<()> {
        let written = self.blocks.turns(&self.pending, self.code);
        self.pending.clear();
        written
    }

    fn flush(&mut self) -> io::Result<()> {
        self.flushed = Instant::now();
        self.write_pending()?;
        self.blocks.output.flush()
    }
}

/// A recorder that is dropped early keeps every turn, and leaves the replay marked as unfinished.
impl Drop for Recorder {
    fn drop(&mut self) {
        // `finish` is the way to hear of a failure.
        let _ = self.flush();
    }
}

/// A replay's parts, each followed by the checksum of all the parts so far.
#[derive(Debug)]
pub(super) struct BlockWriter<W> {
    output: W,
    checksum: u32,
}

impl<W: Write> BlockWriter<W> {
    pub fn begin(output: W, start: &Start) -> io::Result<Self> {
        let mut blocks = Self { output, checksum: 0 };
        blocks.part(format::name_line(REPLAY, start.fours).as_bytes(), &start.line()?)?;
        Ok(blocks)
    }

    pub fn turns(&mut self, turns: &[u8], code: TurnCode) -> io::Result<()> {
        turns.chunks(TURNS_PER_BLOCK * code.width()).try_for_each(|block| {
            // The count comes twice, so that a damaged one cannot pass for a file that stops early.
            let count = (block.len() / code.width()) as u8;
            self.part(&[count, !count], block)
        })
    }

    pub fn end(&mut self) -> io::Result<()> {
        self.part(&[0, !0], &[])?;
        self.output.flush()
    }

    fn part(&mut self, head: &[u8], body: &[u8]) -> io::Result<()> {
        self.checksum = format::checksum(format::checksum(self.checksum, head), body);
        [head, body, &self.checksum.to_le_bytes()].iter().try_for_each(|bytes| self.output.write_all(bytes))
    }
}
