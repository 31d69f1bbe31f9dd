//! Reviewing the game move by move.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::session::coach::Review;

use super::{Controller, Tone};
use crate::session::pilot::{Errand, Speed};
use crate::session::viewer::Viewer;
use crate::session::{Command, NotebookFile, Session};

/// Progress is told after this many moves.
const MOVES_PER_UPDATE: usize = 32;

pub enum Reviewing {
    /// The moves that are done.
    UnderWay(usize),
    Done {
        review: Box<Review>,
        /// How the game stands beside the player's earlier ones.
        standing: Vec<String>,
        warnings: Vec<String>,
    },
}

impl Reviewing {
    pub(super) fn review_mut(&mut self) -> Option<&mut Review> {
        if let Self::Done { review, .. } = self { Some(review) } else { None }
    }
}

impl Controller {
    pub fn finished_review(&self) -> Option<&Review> {
        match &self.review.as_ref()?.state {
            Reviewing::Done { review, .. } => Some(review),
            Reviewing::UnderWay(_) => None,
        }
    }

    /// Opens a review of the whole replay, or of the game up to here.
    pub(super) fn open_review(&mut self) {
        let Some(copy) = self.session.review() else {
            return self.say(Tone::News, "There is no move to review yet.");
        };
        self.open(copy, Some(Viewer::new(String::new(), Speed::default())));
        self.start_review();
    }

    pub(super) fn start_review(&mut self) {
        let history = self.session.history().clone();
        let is_try = self.parked.last().is_some_and(|below| below.session.practice().is_some());
        let is_players_game = !is_try && !self.session.marks().bot;
        let (bot, wake) = (self.bot_and_board(), self.wake.clone());
        self.review = Some(Errand::start(Reviewing::UnderWay(0), bot, wake, move |coach, tell| {
            let (turns, done) = ((0..).map_while(|place| history.turn(place)), AtomicUsize::new(0));
            let review = coach.review(history.start(), turns, || {
                let moves = done.fetch_add(1, Relaxed);
                if moves.is_multiple_of(MOVES_PER_UPDATE) {
                    tell(Reviewing::UnderWay(moves));
                }
            })?;
            let (mut notes, size) = (NotebookFile::default(), history.start().grid().size());
            let standing = if is_players_game { notes.note(&review, coach, size) } else { Vec::new() };
            Ok(Reviewing::Done { review: Box::new(review), standing, warnings: notes.warnings })
        }));
    }

    pub(super) fn take_in_review(&mut self, command: Command, now: Instant) {
        let is_typing = self.viewer.as_ref().is_some_and(|viewer| viewer.typed.is_some());
        match command {
            Command::Enter if !is_typing => self.practice_here(),
            Command::NewGame | Command::Earlier => self.go_to_mistake(command == Command::NewGame, now),
            Command::Try => self.open_trial(),
            Command::Bot => {}
            _ => self.take_in_replay(command, now),
        }
    }

    /// Lets the player move on a copy of the board in view. The same move brings the same new tile as in the game.
    fn open_trial(&mut self) {
        let Some(review) = self.finished_review() else { return };
        let Some(advice) = review.advice(self.session.history().place()) else {
            return self.say(Tone::News, "Go back to a move first; n finds a mistake.");
        };
        self.viewer.iter_mut().for_each(|viewer| viewer.running = false);
        self.open(Session::following(self.session.game().clone()), None);
        self.trial = Some(advice);
    }

    pub(super) fn take_in_trial(&mut self, command: Command, now: Instant) {
        match command {
            Command::Move(_) | Command::Undo | Command::Backspace | Command::Redo => {
                self.take_in_game(command, now)
            }
            Command::Try | Command::Review => _ = self.go_back(),
            _ => {}
        }
    }

    /// Goes round from the last mistake to the first, and back.
    fn go_to_mistake(&mut self, forward: bool, now: Instant) {
        let (Some(review), place) = (self.finished_review(), self.session.history().place()) else { return };
        let found = match forward {
            true => review.mistake_from(place + 1).or_else(|| review.mistake_from(0)),
            false => review.mistake_before(place).or_else(|| review.mistake_before(usize::MAX)),
        };
        self.viewer.iter_mut().for_each(|viewer| viewer.running = false);
        match found {
            Some(place) => self.go_to(place, now),
            None => self.say(Tone::News, "This game has no mistake, and no inaccuracy."),
        }
    }
}
