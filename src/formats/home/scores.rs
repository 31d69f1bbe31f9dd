//! The best scores of each board size and chance of a 4, shared by every running game.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Document, folder};
use crate::formats::replay::BestScores;
use crate::formats::store::{Lock, StoreError};
use crate::{Fours, Size};

const FILE: Document = Document::new("scores.json", "slide2048-scores", 1);
/// A record run raises the best score at most moves. The save holds it in between.
const WRITE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug, Default, Serialize, Deserialize)]
struct Table {
    best: BTreeMap<Size, BestScores>,
    /// Under other chances of a 4 than the classic one, by the chance's text.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    fours: BTreeMap<String, BTreeMap<Size, BestScores>>,
}

impl Table {
    fn of(&mut self, fours: Fours) -> &mut BTreeMap<Size, BestScores> {
        if fours.is_classic() { &mut self.best } else { self.fours.entry(fours.to_string()).or_default() }
    }
}

fn join(ours: &mut BTreeMap<Size, BestScores>, theirs: BTreeMap<Size, BestScores>) {
    for (size, theirs) in theirs {
        let ours = ours.entry(size).or_default();
        *ours = ours.joined(theirs);
    }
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
    pub fn share(&mut self, size: Size, fours: Fours, own: &mut BestScores) {
        let known = self.table.of(fours).get(&size).copied().unwrap_or_default();
        *own = own.joined(known);
        if *own != known {
            self.table.of(fours).insert(size, *own);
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
        join(&mut self.table.best, stored.best);
        for (chance, theirs) in stored.fours {
            join(self.table.fours.entry(chance).or_default(), theirs);
        }
        Ok(())
    }

    fn give_up(&mut self, error: &StoreError, notices: &mut Vec<String>) {
        (self.unusable, self.due) = (true, None);
        notices.push(format!("best scores are not being kept: {error}"));
    }
}
