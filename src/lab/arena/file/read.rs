//! Reading result files, a line at a time.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use super::line::{LINE_START, Line, is_cut_short, trimmed};
use super::stored::Collector;
use crate::formats::store::StoreError;
use crate::lab::arena::findings::Findings;
use crate::text;

/// The longest stretch without a line end. It can hold several lines that a kill has cut, or a power cut's zeros.
pub(super) const MAX_STRETCH_BYTES: usize = 1 << 20;

/// The statistics of the files' games, and notices of what else was found there. All must have been played
/// under the same conditions. `lists_games` keeps each game for the findings.
pub fn merge(paths: &[PathBuf], lists_games: bool) -> Result<(Findings, Vec<String>), StoreError> {
    let mut games = Collector::new(None);
    for path in paths {
        games.read(File::open(path).map_err(StoreError::reading(path))?, path)?;
    }
    let last = paths.last().map_or(Path::new(""), |path| path);
    let mut stored = games.finish().map_err(StoreError::reading(last))?;
    let notices = std::mem::take(&mut stored.notices);
    let none = if paths.len() > 1 {
        "it holds no finished game, nor do the others"
    } else {
        "it holds no finished game"
    };
    let findings = Findings::of_stored(stored, lists_games).map_err(StoreError::reading(last))?;
    Ok((findings.ok_or_else(|| StoreError::content(last, none))?, notices))
}

impl Collector {
    pub(super) fn read(&mut self, source: impl Read, path: &Path) -> Result<(), StoreError> {
        let (mut line, mut number, mut follows_return) = (String::new(), 1_u64, false);
        for piece in text::decode_stream(BufReader::new(source)).chain([Ok("\n".to_owned())]) {
            for part in piece.map_err(StoreError::reading(path))?.split_inclusive(['\n', '\r']) {
                // CR LF is one line end.
                if std::mem::replace(&mut follows_return, part.ends_with('\r')) && part == "\n" {
                    continue;
                }
                line += part;
                let fault = |cause| StoreError::content(path, format!("line {number}: {cause}"));
                if part.ends_with(['\n', '\r']) {
                    self.add_line(&std::mem::take(&mut line)).map_err(fault)?;
                    number += 1;
                } else if line.len() > MAX_STRETCH_BYTES {
                    return Err(fault(super::line::too_long()));
                }
            }
        }
        Ok(())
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
}
