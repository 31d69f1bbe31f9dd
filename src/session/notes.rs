//! The player's [`Notebook`] in the data folder.

use std::time::{SystemTime, UNIX_EPOCH};

use super::coach::{Coach, Notebook, Practice, Review};
use crate::engine::solve::MOST_CELLS;
use crate::formats::home::Document;
use crate::formats::replay::{History, Saved};
use crate::formats::store::StoreError;
use crate::{BotError, Size};

const FILE: Document = Document::new("notebook.json", "slide2048-notebook", 1);
/// Games that were never reviewed are looked for among so many of the last ones, and up to so many moves in all.
const LAST_GAMES: usize = 10;
const MOST_MOVES: usize = 10_000;

/// Seconds since 1970.
pub fn now() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs())
}

/// Without a usable file, the notebook is kept in memory only, with one warning.
#[derive(Debug, Default)]
pub struct NotebookFile {
    notebook: Notebook,
    is_unusable: bool,
    /// What went wrong, for the player to read once.
    pub warnings: Vec<String>,
}

impl NotebookFile {
    /// The notebook as it is now. Another window may have changed it.
    pub fn read(&mut self) -> &Notebook {
        self.attempt(|own| FILE.read(&mut own.warnings).map(|notebook| own.notebook = notebook));
        &self.notebook
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Notebook)) {
        let _lock = self.attempt(|_| FILE.lock());
        self.read();
        change(&mut self.notebook);
        self.attempt(|own| FILE.write(&own.notebook));
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, StoreError>) -> Option<T> {
        (!self.is_unusable).then_some(())?;
        let outcome = work(self);
        self.is_unusable = outcome.is_err();
        outcome
            .map_err(|error| self.warnings.push(format!("puzzles and rates are not being kept: {error}")))
            .ok()
    }

    /// The practice, going on from its rate.
    pub fn resume(&mut self, practice: Practice) -> Practice {
        let rate = self.read().rate(&practice.key());
        practice.with_rate(rate)
    }

    /// Keeps its rate, if that has changed.
    pub fn keep_rate(&mut self, practice: &Practice) {
        let key = practice.key();
        if practice.rate().tries > self.notebook.rate(&key).tries {
            self.change(|notebook| notebook.set_rate(&key, practice.rate()));
        }
    }

    /// Notes the review of a person's game, and says how it stands beside their earlier ones.
    pub fn note(&mut self, review: &Review, coach: &Coach, size: Size) -> Vec<String> {
        let Some(notes) = review.notes() else { return Vec::new() };
        // On the smallest boards even one search of each move is slow.
        let is_quick = |game: &History| game.start().grid().size() == size && size.cells() > MOST_CELLS;
        let earlier = self.unreviewed(false).into_iter().filter(is_quick);
        let earlier: Vec<_> = earlier.filter_map(|game| coach.skim(game).ok()?.notes()).collect();
        self.change(|notebook| {
            earlier.into_iter().for_each(|notes| notebook.add(notes.accuracy_only()));
            notebook.add(notes.clone());
        });
        self.notebook.standing(&notes)
    }

    /// Makes puzzles of the mistakes in a game.
    pub fn make_puzzles(
        &mut self,
        game: &History,
        coach: &Coach,
        on_move: impl Fn() + Sync,
    ) -> Result<(), BotError> {
        let review = coach.review(game.start(), (0..).map_while(|place| game.turn(place)), on_move)?;
        review.notes().into_iter().for_each(|notes| self.change(|notebook| notebook.add(notes)));
        Ok(())
    }

    /// The player's last games that the notebook lacks, or has no puzzles from, with the oldest first.
    pub fn unreviewed(&mut self, for_puzzles: bool) -> Vec<History> {
        let (notebook, mut moves) = (self.read(), 0);
        let games = Saved::played_by_people().map(|saved| saved.history);
        let games = games.filter(|game| game.start().fours().is_classic()).take(LAST_GAMES);
        let fits = |game: &History| {
            moves += game.len();
            moves <= MOST_MOVES.max(game.len())
        };
        let mut games: Vec<_> =
            games.filter(|game| !notebook.knows(game, for_puzzles)).take_while(fits).collect();
        games.reverse();
        games
    }
}
