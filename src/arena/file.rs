//! Result files: one JSON line for each finished game. `docs/formats/results.md` describes them.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::{Conditions, Ending, GameResult, Results};
use crate::store::{self, Format, StoreError};
use crate::text;

const FORMAT: Format = Format { name: "slide2048-results", version: 1 };
/// How every line that this program writes begins.
const LINE_START: &str = r#"{"format":"slide2048-results","#;
const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_LINE_BYTES: usize = 1 << 16;
/// Every pair is compared, so the work grows with the square of this.
const MAX_BOTS: usize = 1024;

#[derive(Serialize, Deserialize)]
struct Line<'a> {
    #[serde(flatten)]
    header: Header,
    bot: Cow<'a, str>,
    #[serde(flatten)]
    conditions: Cow<'a, Conditions>,
    #[serde(flatten)]
    game: Cow<'a, GameResult>,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: Cow<'static, str>,
    version: u64,
}

impl Line<'_> {
    fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_LINE_BYTES {
            return Err(format!("a line is at most {} KiB long", MAX_LINE_BYTES >> 10));
        }
        // The header comes first, since a later version may have other fields.
        let header: Header = serde_json::from_str(text)
            .map_err(|_| format!("{} is not a line of a {} file", text::excerpt(text), FORMAT.name))?;
        FORMAT.check(&header.format, header.version)?;
        let line: Self = serde_json::from_str(text).map_err(|error| {
            let cause: String = error.to_string().chars().take(200).collect();
            cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause).to_owned()
        })?;
        let is_time = |seconds: f64| seconds == 0.0 || (1e-12..1e20).contains(&seconds);
        let game = &line.game;
        if game.position.size() != line.conditions.size || game.position.max_tile() != Some(game.max_tile) {
            Err("the position does not agree with the size and the largest tile".to_owned())
        } else if !is_time(game.seconds) || !line.conditions.time_limit.is_none_or(is_time) {
            Err("a time is negative or out of range".to_owned())
        } else if game.ending == Ending::Interrupted {
            Err("the game was not finished".to_owned())
        } else {
            Ok(line)
        }
    }
}

/// Whether the text is what a kill leaves of a line.
fn is_cut_short(text: &str) -> bool {
    let ends_early = || serde_json::from_str::<serde_json::Value>(text).is_err_and(|error| error.is_eof());
    LINE_START.starts_with(text)
        || (text.starts_with(LINE_START) && text.len() <= MAX_LINE_BYTES && ends_early())
}

/// A power cut can leave zeros at the end of a file, and DOS tools leave a Ctrl-Z.
fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || matches!(letter, '\0' | '\u{1a}' | '\u{feff}'))
}

fn is_utf16(bytes: &[u8]) -> bool {
    matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The games of result files, and what else was found there.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Merged {
    /// The games; `None` until there is one.
    pub results: Option<Results>,
    /// The seed of the last game read.
    pub last_seed: Option<u64>,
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

    fn add_bytes(&mut self, bytes: &[u8]) -> Result<(), String> {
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

/// A result file that games are added to. Several threads and programs may add to one file.
#[derive(Debug)]
pub struct ResultFile {
    path: PathBuf,
    file: Mutex<File>,
    conditions: Conditions,
}

impl ResultFile {
    /// Opens or creates the file, and returns the games in it. A last line that was cut short is
    /// removed. A file that holds anything but games under these conditions is refused, untouched.
    pub fn open(path: &Path, conditions: Conditions) -> Result<(Self, Merged), StoreError> {
        let mut merged = Merged { results: Some(Results::new(conditions.clone())), ..Merged::default() };
        let append =
            || File::options().append(true).create(true).open(path).map_err(StoreError::writing(path));
        let file = append()?;
        // A pipe or a device has no earlier games.
        if fs::metadata(path).is_ok_and(|about| about.is_file()) {
            let _lock = Lock::on(&file);
            let bytes = store::read(path, MAX_FILE_BYTES)?;
            merged.add_bytes(&bytes).map_err(|cause| StoreError::content(path, cause))?;
            if is_utf16(&bytes) {
                return Err(StoreError::content(
                    path,
                    "games cannot be added to UTF-16 text; save it as UTF-8",
                ));
            }
            mend_last_line(path, &bytes).map_err(StoreError::writing(path))?;
        }
        Ok((Self { path: path.to_owned(), file: Mutex::new(file), conditions }, merged))
    }

    /// Adds a game, in a single write.
    pub fn append(&self, bot: &str, game: &GameResult) -> Result<(), StoreError> {
        let header = Header { format: FORMAT.name.into(), version: FORMAT.version.into() };
        let line = Line {
            header,
            bot: bot.into(),
            conditions: Cow::Borrowed(&self.conditions),
            game: Cow::Borrowed(game),
        };
        let write = || {
            let mut bytes = serde_json::to_vec(&line)?;
            bytes.push(b'\n');
            let file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            let _lock = Lock::on(&file);
            (&*file).write_all(&bytes)
        };
        write().map_err(StoreError::writing(&self.path))
    }
}

fn mend_last_line(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let start = bytes.iter().rposition(ends_line).map_or(0, |end| end + 1);
    if start == bytes.len() {
        return Ok(());
    }
    let mut file = File::options().write(true).open(path)?;
    if is_cut_short(trimmed(&text::decode(&bytes[start..]))) {
        file.set_len(start as u64)
    } else {
        file.seek(SeekFrom::End(0))?;
        file.write_all(b"\n")
    }
}

/// Keeps one program from taking a line that another is writing for one that was cut short.
struct Lock<'a>(&'a File);

impl<'a> Lock<'a> {
    /// Some file systems have no locks, and games are still worth keeping there. On Windows a lock
    /// would shut out this program's own second handle.
    fn on(file: &'a File) -> Option<Self> {
        (cfg!(unix) && file.lock().is_ok()).then(|| Self(file))
    }
}

impl Drop for Lock<'_> {
    fn drop(&mut self) {
        // Closing the file unlocks it in any case.
        let _ = self.0.unlock();
    }
}
