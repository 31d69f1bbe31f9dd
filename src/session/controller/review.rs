//! Reviewing the game move by move.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::session::coach::Review;

use super::{Controller, Tone};
use crate::session::Command;
use crate::session::pilot::{Errand, Speed};
use crate::session::viewer::Viewer;

/// Progress is told after this many moves.
const MOVES_PER_UPDATE: usize = 32;

pub enum Reviewing {
    /// The moves that are done.
    UnderWay(usize),
    Done(Box<Review>),
}

impl Controller {
    pub fn finished_review(&self) -> Option<&Review> {
        match &self.review.as_ref()?.state {
            Reviewing::Done(review) => Some(review),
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
        let (bot, wake) = (self.bot_and_board(), self.wake.clone());
        self.review = Some(Errand::start(Reviewing::UnderWay(0), bot, wake, move |coach, tell| {
            let (turns, done) = ((0..).map_while(|place| history.turn(place)), AtomicUsize::new(0));
            let review = coach.review(history.start(), turns, || {
                let moves = done.fetch_add(1, Relaxed);
                if moves.is_multiple_of(MOVES_PER_UPDATE) {
                    tell(Reviewing::UnderWay(moves));
                }
            });
            Ok(Reviewing::Done(Box::new(review?)))
        }));
    }

    pub(super) fn take_in_review(&mut self, command: Command, now: Instant) {
        let is_typing = self.viewer.as_ref().is_some_and(|viewer| viewer.typed.is_some());
        match command {
            Command::Enter if !is_typing => self.practice_here(),
            Command::NewGame | Command::Earlier => self.go_to_mistake(command == Command::NewGame, now),
            Command::Bot => {}
            _ => self.take_in_replay(command, now),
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
