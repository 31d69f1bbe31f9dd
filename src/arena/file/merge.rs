//! Reading result files.

use std::path::Path;

use super::MAX_FILE_BYTES;
use super::line::{LINE_START, Line, is_cut_short, trimmed};
use crate::arena::findings::Findings;
use crate::arena::{GameResult, Results};
use crate::store::{self, StoreError};
use crate::text;

/// Every pair is compared, so the work grows with the square of this.
const MAX_BOTS: usize = 1024;

pub fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

pub fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The games of result files, and what else was found there.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Merged {
    /// The games; `None` until there is one.
    pub(crate) results: Option<Results>,
    /// The seed of the last game read.
    pub(crate) last_seed: Option<u64>,
    /// The lines that repeated a game.
    pub repeats: u64,
    /// The repeats that ended otherwise than the first time.
    pub conflicts: u64,
    /// The lines that a kill had cut short.
    pub cut_lines: u64,
}

impl Merged {
    /// Adds a file's games. All must have been played under the same conditions.
    pub fn read(&mut self, path: &Path) -> Result<(), StoreError> {
        let bytes = store::read(path, MAX_FILE_BYTES)?;
        self.add_bytes(&bytes).map_err(|cause| StoreError::content(path, cause))
    }

    /// The statistics of the games; `None` without any.
    pub fn findings(self, lists_games: bool) -> Option<Findings> {
        self.results.map(|results| Findings::of_stored(results, lists_games))
    }

    pub(super) fn add_bytes(&mut self, bytes: &[u8]) -> Result<(), String> {
        let converted = is_utf16(bytes).then(|| text::decode(bytes));
        let bytes = converted.as_ref().map_or(bytes, |text| text.as_bytes());
        let lines =
            bytes.split(|&byte| byte == b'\n').flat_map(|line| line.trim_ascii_end().split(ends_line));
        // Each line is decoded alone, so that one cut inside a letter does not spoil the others.
        (1u64..).zip(lines).try_for_each(|(number, line)| {
            self.add_line(&text::decode(line)).map_err(|cause| format!("line {number}: {cause}"))
        })
    }

    /// Joining files can put a line straight after one that lacks its end.
    fn add_line(&mut self, text: &str) -> Result<(), String> {
        let mut start = 0;
        for end in text.match_indices(LINE_START).map(|(end, _)| end).chain([text.len()]) {
            let part = trimmed(&text[start..end]);
            start = end;
            match (!part.is_empty()).then(|| Line::parse(part)) {
                Some(Ok(line)) => self.add(line)?,
                Some(Err(_)) if is_cut_short(part) => self.cut_lines += 1,
                Some(Err(cause)) => return Err(cause),
                None => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, line: Line) -> Result<(), String> {
        let results = self.results.get_or_insert_with(|| Results::new(line.conditions.as_ref().clone()));
        line.conditions.check(&results.conditions)?;
        let outcome = |game: &GameResult| (game.score, game.moves, game.max_tile);
        let this = outcome(&line.game);
        self.last_seed = Some(line.game.seed);
        if let Some(earlier) = results.add(&line.bot, line.game.into_owned()) {
            self.repeats += 1;
            self.conflicts += u64::from(outcome(earlier) != this);
        }
        if results.bots.len() > MAX_BOTS { Err(format!("there are over {MAX_BOTS} bots")) } else { Ok(()) }
    }
}
