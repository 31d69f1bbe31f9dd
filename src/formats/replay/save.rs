//! A game in progress on disk. Saving a move costs the same at move 50,000 as at move 1.
//!
//! The file is the format's name, a *commit* of fixed size, the starting point and the turns. A save
//! first adds its turns at the end and then overwrites the commit, which says how many turns count.
//! That is one small write inside one page, so a kill leaves the old game or the new one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::format::{self, SAVE, Start, TurnCode, fill};
use super::history::History;
use super::marks::Marks;
use super::reader::Replay;
use crate::formats::store::{self, StoreError, Survives};

/// Bytes of turns between two remembered checksums.
const SPAN: usize = 4096;
/// A bot stops at [`History::MAX_TURNS`], and a person may play on from there.
const MAX_TURNS: u32 = 2 * History::MAX_TURNS as u32;

/// A game as a file held it.
#[derive(Debug)]
pub struct Saved {
    /// The game, with its undone moves.
    pub history: History,
    /// What else is known of it.
    pub marks: Marks,
    /// Whether the file lacked its end, so that the game stops at its last whole move.
    pub is_cut_short: bool,
}

impl Saved {
    /// Reads the rest of a replay, and stands at its end.
    pub fn from_replay(mut replay: Replay) -> Result<Self, StoreError> {
        let history = History::read(&mut replay)?;
        Ok(Self { history, marks: replay.marks(), is_cut_short: replay.is_cut_short() })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Commit {
    turns: u32,
    place: u32,
    marks: Marks,
    /// Of the starting point and the turns.
    checksum: u32,
}

impl Commit {
    const BYTES: usize = 20;

    fn to_bytes(self) -> Vec<u8> {
        let Marks { aided, bot, win_shown } = self.marks;
        let marks = u32::from(aided) | u32::from(win_shown) << 1 | u32::from(bot) << 2;
        let mut bytes = [self.turns, self.place, marks, self.checksum].map(u32::to_le_bytes).concat();
        bytes.extend(format::checksum(0, &bytes).to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let [turns, place, marks, checksum] =
            [0, 1, 2, 3].map(|at| u32::from_le_bytes(bytes.as_chunks().0[at]));
        let marks = Marks { aided: marks & 1 != 0, win_shown: marks & 2 != 0, bot: marks & 4 != 0 };
        let commit = Self { turns, place, marks, checksum };
        (commit.to_bytes() == bytes && place <= turns && turns <= MAX_TURNS).then_some(commit)
    }
}

/// An open save. The caller sees to it that nothing else writes the file.
#[derive(Debug)]
pub struct SaveFile {
    path: PathBuf,
    file: File,
    commit: Commit,
    turns_offset: u64,
    /// The checksum before each span, so that a change of course rereads only the last one.
    checksums: Vec<u32>,
}

impl SaveFile {
    /// Replaces the file with a save of this game.
    pub fn create(path: &Path, history: &History, marks: Marks) -> Result<Self, StoreError> {
        let mut checksums = Vec::new();
        let (head, commit) = head_of(history, marks, &mut checksums).map_err(StoreError::writing(path))?;
        store::write(path, Survives::Kill, |output| {
            [&head, history.stored(0..history.len())].iter().try_for_each(|part| output.write_all(part))
        })?;
        let file = File::options().write(true).open(path).map_err(StoreError::writing(path))?;
        Ok(Self { path: path.to_owned(), file, commit, turns_offset: head.len() as u64, checksums })
    }

    /// The content of that file.
    pub fn to_bytes(history: &History, marks: Marks) -> io::Result<Vec<u8>> {
        let (head, _) = head_of(history, marks, &mut Vec::new())?;
        Ok([&head, history.stored(0..history.len())].concat())
    }

    /// Reads a save, as far as it goes. The file is not changed.
    pub fn load(path: &Path) -> Result<Saved, StoreError> {
        Self::read(BufReader::new(File::open(path).map_err(StoreError::reading(path))?), path)
    }

    /// The same for a file's content. Errors name `path`.
    pub fn read(mut input: impl BufRead, path: &Path) -> Result<Saved, StoreError> {
        let fault = |cause: &str| StoreError::content(path, cause);
        format::read_name_line(&mut input, SAVE, path)?;
        let mut commit = [0; Commit::BYTES];
        let whole = fill(&mut input, &mut commit).map_err(StoreError::reading(path))?;
        let line = format::read_start_line(&mut input).map_err(StoreError::reading(path))?;
        if !whole || !line.ends_with(b"\n") {
            return Err(fault("the save is cut short before its first move"));
        }
        let commit = Commit::from_bytes(&commit).ok_or_else(|| fault("the save is damaged"))?;
        let mut history = History::new(Start::parse(&line, path)?.game());
        let code = TurnCode::of(history.game().grid().size());
        let (mut turns, length) = (Vec::new(), commit.turns as usize * code.width());
        input.take(length as u64).read_to_end(&mut turns).map_err(StoreError::reading(path))?;
        let is_whole =
            turns.len() == length && format::checksum(format::checksum(0, &line), &turns) == commit.checksum;
        if !is_whole && turns.len() == length {
            // A power cut can leave a file its length, with zeros where the last bytes should be.
            turns.truncate(turns.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
            // One last zero may be half of a real turn, which says nothing of a cut.
            if length - turns.len() < code.width() {
                return Err(fault("the save is damaged"));
            }
        }
        // The checksum covers only the whole game, so a part of it is checked by the rules alone.
        for (direction, spawn) in turns.chunks_exact(code.width()).map(|turn| code.read(turn)) {
            let number = history.game().moves() + 1;
            let applied = history.apply(direction, spawn);
            applied.map_err(|cause| fault(&format!("move {number} is impossible: {cause}")))?;
        }
        history.jump(commit.place as usize);
        Ok(Saved { history, marks: commit.marks, is_cut_short: !is_whole })
    }

    /// Brings the file up to date with its game, whose first `unchanged` turns are as they were at
    /// the last save. After an error, start again with [`create`](Self::create).
    pub fn update(&mut self, history: &History, unchanged: usize, marks: Marks) -> Result<(), StoreError> {
        self.write_changes(history, unchanged, marks).map_err(StoreError::writing(&self.path))
    }

    fn write_changes(&mut self, history: &History, unchanged: usize, marks: Marks) -> io::Result<()> {
        let kept = unchanged.min(self.commit.turns as usize).min(history.len());
        let kept_bytes = history.stored(0..kept).len();
        let end_of_kept = self.turns_offset + kept_bytes as u64;
        if kept < self.commit.turns as usize {
            // The turns that are about to be overwritten must stop counting first.
            self.checksums.truncate(kept_bytes / SPAN + 1);
            self.write_commit(history, kept, marks)?;
            self.file.set_len(end_of_kept)?;
        }
        if kept < history.len() {
            self.write_at(end_of_kept, history.stored(kept..history.len()))?;
        }
        self.write_commit(history, history.len(), marks)
    }

    fn write_commit(&mut self, history: &History, turns: usize, marks: Marks) -> io::Result<()> {
        let commit = commit_of(history, turns, marks, &mut self.checksums);
        if commit != self.commit {
            self.write_at(format::name_line(SAVE, history.start().fours()).len() as u64, &commit.to_bytes())?;
            self.commit = commit;
        }
        Ok(())
    }

    fn write_at(&mut self, offset: u64, bytes: &[u8]) -> io::Result<()> {
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(bytes)
    }
}

/// What comes before the turns in a new save, and its commit. `checksums` starts empty.
fn head_of(history: &History, marks: Marks, checksums: &mut Vec<u32>) -> io::Result<(Vec<u8>, Commit)> {
    let start = Start::new(history.start(), None, false).line()?;
    checksums.push(format::checksum(0, &start));
    let commit = commit_of(history, history.len(), marks, checksums);
    Ok((
        [format::name_line(SAVE, history.start().fours()).as_bytes(), &commit.to_bytes(), &start].concat(),
        commit,
    ))
}

/// The commit for the first `turns` turns. `checksums` gains the spans that they complete.
fn commit_of(history: &History, turns: usize, marks: Marks, checksums: &mut Vec<u32>) -> Commit {
    let known = checksums.len() - 1;
    let mut checksum = checksums[known];
    for span in history.stored(0..turns)[known * SPAN..].chunks(SPAN) {
        checksum = format::checksum(checksum, span);
        if span.len() == SPAN {
            checksums.push(checksum);
        }
    }
    Commit { turns: turns as u32, place: history.place().min(turns) as u32, marks, checksum }
}
