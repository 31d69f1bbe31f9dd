//! The best scores of each board size, shared by every running game.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Document, folder};
use crate::Size;
use crate::formats::replay::BestScores;
use crate::formats::store::{Lock, StoreError};

const FILE: Document = Document::new("scores.json", "slide2048-scores", 1);
/// A record run raises the best score at most moves. The save holds it in between.
const WRITE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug, Default, Serialize, Deserialize)]
struct Table {
    best: BTreeMap<Size, BestScores>,
}

/// The best scores: a person's with and without help, and the bots'.
#[derive(Debug, Default)]
pub struct Scores {
    table: Table,
    /// When the file should get what it lacks.
    due: Option<Instant>,
    unusable: bool,
}

impl Scores {
    /// Without a usable file they are kept in memory only, with a notice.
    pub fn load(notices: &mut Vec<String>) -> Self {
        let mut scores = Self::default();
        if let Err(error) = scores.merge_file(notices) {
            scores.give_up(&error, notices);
        }
        scores
    }

    /// Gives both these and a session's own scores the higher of each two.
    pub fn share(&mut self, size: Size, own: &mut BestScores) {
        let known = self.table.best.get(&size).copied().unwrap_or_default();
        *own = own.joined(known);
        if *own != known {
            self.table.best.insert(size, *own);
            if self.due.is_none() && !self.unusable {
                self.due = Some(Instant::now() + WRITE_INTERVAL);
            }
        }
    }

    /// When [`write`](Self::write) should be called.
    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Writes any new best score. If another game is writing just then, it stays due.
    pub fn write(&mut self, notices: &mut Vec<String>) {
        if self.due.is_some()
            && let Err(error) = self.write_under_lock(notices)
        {
            self.give_up(&error, notices);
        }
    }

    /// Like [`write`](Self::write), and waits a moment for the other game.
    pub fn close(&mut self, notices: &mut Vec<String>) {
        let started = Instant::now();
        self.write(notices);
        while self.due.is_some() && started.elapsed() < WRITE_INTERVAL {
            std::thread::sleep(Duration::from_millis(5));
            self.write(notices);
        }
    }

    fn write_under_lock(&mut self, notices: &mut Vec<String>) -> Result<(), StoreError> {
        let Some(_lock) = Lock::on_path(&folder::named("")?.join("scores.lock"))? else {
            self.due = Some(Instant::now() + WRITE_INTERVAL);
            return Ok(());
        };
        self.merge_file(notices)?;
        self.due = None;
        FILE.write(&self.table)
    }

    fn merge_file(&mut self, notices: &mut Vec<String>) -> Result<(), StoreError> {
        let stored: Table = FILE.read(notices)?;
        for (size, theirs) in stored.best {
            let ours = self.table.best.entry(size).or_default();
            *ours = ours.joined(theirs);
        }
        Ok(())
    }

    fn give_up(&mut self, error: &StoreError, notices: &mut Vec<String>) {
        (self.unusable, self.due) = (true, None);
        notices.push(format!("best scores are not being kept: {error}"));
    }
}
