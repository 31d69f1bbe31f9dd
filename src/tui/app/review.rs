//! Reviewing the game on the screen.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use slide2048::coach::Review;
use slide2048::internal::replay::Marks;

use super::{App, Tone};
use crate::tui::bot::{Errand, Speed};
use crate::tui::keys::Key;
use crate::tui::session::Session;
use crate::tui::viewer::Viewer;

/// Progress is told after this many moves.
const MOVES_PER_UPDATE: usize = 32;

pub enum Reviewing {
    /// The moves that are done.
    UnderWay(usize),
    Done(Box<Review>),
}

impl App {
    pub fn finished_review(&self) -> Option<&Review> {
        match &self.review.as_ref()?.state {
            Reviewing::Done(review) => Some(review),
            Reviewing::UnderWay(_) => None,
        }
    }

    /// Opens a review of the whole replay, or of the game up to here.
    pub(super) fn open_review(&mut self) {
        let mut history = self.session.history().clone();
        if self.viewer.is_none() {
            history.forget_undone();
        }
        if history.is_empty() {
            return self.say(Tone::News, "There is no move to review yet.");
        }
        // Advice can be had in a review, so the rest of the game is no longer the player's alone.
        if self.viewer.is_none() && !self.session.is_finished() {
            self.session.mark_aided();
        }
        let marks = Marks { aided: true, ..self.session.marks() };
        self.open(Session::view(history, marks), Some(Viewer::new(String::new(), Speed::default())));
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

    pub(super) fn press_in_review(&mut self, key: Key, now: Instant) {
        let is_typing = self.viewer.as_ref().is_some_and(|viewer| viewer.typed.is_some());
        match key {
            Key::Enter if !is_typing => self.practice_here(),
            Key::NewGame | Key::Earlier => self.go_to_mistake(key == Key::NewGame, now),
            Key::Bot => {}
            _ => self.press_in_replay(key, now),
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
