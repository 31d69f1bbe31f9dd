//! Storing a session in the data folder: its save, its replay and its best scores.

use std::path::Path;
use std::time::Instant;

use super::Session;
use super::words::count;
use crate::Tile;
use crate::formats::home::{Scores, Slot};
use crate::formats::replay::{History, Marks, Recording};
use crate::formats::store::{StoreError, shown};
use crate::text::grouped;

#[derive(Debug, Default)]
enum Saving {
    /// The player has not moved yet, so the saved game is left alone.
    #[default]
    NotYet,
    To(Slot),
    /// There is nowhere to save.
    Never,
}

/// The files of one game. Replays and practice tries leave them alone.
#[derive(Debug, Default)]
pub struct Keeper {
    saving: Saving,
    has_save_failed: bool,
    scores: Scores,
    recording: Option<Recording>,
    /// What happened, for the player to read once.
    pub news: Vec<String>,
    /// What went wrong.
    pub warnings: Vec<String>,
}

impl Keeper {
    /// Gives the session its best scores. `record` is a file for its replay.
    pub fn open(session: &mut Session, record: Option<&Path>) -> Result<Self, StoreError> {
        let mut keeper = Self { recording: record.map(Recording::to).transpose()?, ..Self::default() };
        if session.has_best() {
            keeper.scores = Scores::load(&mut keeper.warnings);
            keeper.scores.share(session.size(), session.game().fours(), &mut session.best_scores);
        }
        Ok(keeper)
    }

    /// Saves a new session from its start. The game that was saved before is kept as a replay; or, if it is under way
    /// and that is wanted, the session goes on with it, toward the `goal` if there is one.
    pub fn begin(&mut self, session: &mut Session, resumes: bool, goal: Option<Tile>) {
        let Some((history, marks)) = self.claim_slot(session) else { return };
        let saved = Session::resumed(history, marks);
        if !resumes || !saved.is_under_way() {
            return self.keep_replay(&saved);
        }
        let (history, game) = (saved.history().clone(), saved.game());
        let (moves, score) = (count(game.moves(), "move"), count(game.score(), "point"));
        self.news.insert(0, format!("Resumed your game: {moves}, {score}. n starts a new one."));
        let goal = goal.unwrap_or(game.goal());
        let win_shown = if goal == game.goal() { marks.win_shown } else { game.max_tile() >= goal };
        session.replace(history.with_goal(goal), Marks { win_shown, ..marks });
    }

    pub fn is_saved(&self) -> bool {
        matches!(self.saving, Saving::To(_)) && !self.has_save_failed
    }

    /// Has the session start a new game, or its next try, and keeps the old game.
    pub fn new_game(&mut self, session: &mut Session) {
        self.leave_game(session, |session| Some(session.new_game()));
    }

    /// Has the session go back to where it was handed over, if it was, and keeps the game that the bot made of it.
    pub fn take_back(&mut self, session: &mut Session) {
        if session.handed_over_at().is_some() {
            self.leave_game(session, Session::take_back);
        }
    }

    /// `leave` returns the session as it was.
    fn leave_game(&mut self, session: &mut Session, leave: fn(&mut Session) -> Option<Session>) {
        if let Err(error) = self.end_game(session) {
            self.warnings.push(error.to_string());
        }
        if let Some(old) =
            leave(session).filter(|old| matches!(self.saving, Saving::To(_)) && old.is_played())
        {
            self.keep_replay(&old);
        }
    }

    /// Stores what has changed. Call it before showing the change.
    pub fn store(&mut self, session: &mut Session) {
        if !session.is_played() {
            return;
        }
        if matches!(self.saving, Saving::NotYet) && session.changes.by_player {
            self.begin(session, false, None);
        }
        let unchanged = session.changes.unchanged.replace(session.history().len());
        if let Saving::To(slot) = &mut self.saving {
            let failure = slot.save(session.history(), unchanged, session.marks()).err();
            let failed_before = std::mem::replace(&mut self.has_save_failed, failure.is_some());
            self.warnings.extend(failure.filter(|_| !failed_before).map(not_saved));
        }
        if let Some(recording) = &mut self.recording
            && let Err(error) =
                recording.update(session.history(), unchanged.unwrap_or(0), session.bot_name())
        {
            self.warnings.push(error.to_string());
        }
        self.scores.share(session.size(), session.game().fours(), &mut session.best_scores);
        if self.store_due().is_some_and(|due| due <= Instant::now()) {
            self.store_scores();
        }
    }

    /// When [`store`](Self::store) has work to do even if nothing changes.
    pub fn store_due(&self) -> Option<Instant> {
        self.scores.due()
    }

    /// Writes the best scores now, which `store` does only once a second.
    pub fn store_scores(&mut self) {
        self.scores.write(&mut self.warnings);
    }

    /// Stores everything. It fails only when the replay that was asked for cannot be written.
    pub fn close(&mut self, session: &mut Session) -> Result<(), StoreError> {
        let ended = self.end_game(session);
        self.scores.close(&mut self.warnings);
        ended
    }

    fn end_game(&mut self, session: &mut Session) -> Result<(), StoreError> {
        // A practice that was opened over the game has nothing to do with its files.
        if !session.is_played() {
            return Ok(());
        }
        self.store(session);
        let is_watched = matches!(self.saving, Saving::NotYet) && session.changes.by_bot;
        if let Some(bot) = session.bot_name().filter(|_| is_watched) {
            match session.history().keep_watched(bot) {
                Ok(path) => self.news.push(format!("The bot's game is kept as {}", shown(&path))),
                Err(error) => self.warnings.push(format!("the bot's game was not kept: {error}")),
            }
        }
        if let Some(recording) = &mut self.recording {
            self.warnings.extend(recording.finish(
                session.history(),
                session.bot_name(),
                !session.marks().aided,
            )?);
        }
        Ok(())
    }

    /// Takes the save file for this session, and returns the game that it held.
    fn claim_slot(&mut self, session: &mut Session) -> Option<(History, Marks)> {
        let size = session.size();
        match Slot::claim(size, session.game().fours())
            .and_then(|slot| Ok((slot.load(&mut self.warnings)?, slot)))
        {
            Ok((saved, slot)) => {
                if !slot.is_first() {
                    self.news.push(format!("Another {size} game is running, so this one is saved apart."));
                }
                self.saving = Saving::To(slot);
                // A kill may have come between the save and the scores.
                saved.inspect(|(history, marks)| {
                    session.best_scores.note(marks.kind(), history.game().score())
                })
            }
            Err(error) => {
                self.stop_saving(error);
                None
            }
        }
    }

    /// Keeps the game that the save file is about to lose. Failing that, the file is left to it.
    fn keep_replay(&mut self, old: &Session) {
        if old.history().place() == 0 {
            return;
        }
        let score = grouped(old.game().score());
        match old.history().keep_replay(old.marks(), old.bot_name()) {
            Ok(path) => self.news.push(format!("The last game ({score} points) is kept as {}", shown(&path))),
            Err(error) => self.stop_saving(error),
        }
    }

    fn stop_saving(&mut self, error: StoreError) {
        self.saving = Saving::Never;
        self.warnings.push(not_saved(error));
    }
}

fn not_saved(error: StoreError) -> String {
    format!("this game is not being saved: {error}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::coach::Practice;
    use crate::testing::grid;
    use crate::{Direction, Seed};

    #[test]
    fn a_practice_try_never_gets_into_the_replay_of_the_game() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.replay");
        let mut keeper = Keeper { recording: Some(Recording::to(&path).unwrap()), ..Keeper::default() };
        let mut session = Session::practicing(Practice::new(grid("33/00"), None, Seed::new(1)).unwrap());
        session.slide(Direction::Down).unwrap();
        keeper.new_game(&mut session);
        assert_eq!((session.game().seed().index(), std::fs::read(&path).unwrap().len()), (1, 0));
    }
}
