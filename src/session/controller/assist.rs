//! Advice for a game that is played elsewhere.

use crate::Game;

use super::{Controller, Tone};
use crate::session::Session;
use crate::session::Stroke;
use crate::session::pilot::Hint;
use crate::session::words;

impl Controller {
    /// Takes a key as it was typed.
    pub fn type_stroke(&mut self, stroke: Stroke) {
        self.assist.iter_mut().for_each(|entry| entry.waiting.push_back(stroke.clone()));
        self.take_strokes();
    }

    /// Takes the keys that wait, for as long as the advice keeps up with them.
    pub(super) fn take_strokes(&mut self) {
        while let Some(entry) = &mut self.assist {
            let advised = match self.pilot.hint() {
                Some(Hint::Given(advice)) => advice.best(),
                Some(_) if entry.editor.is_none() => return,
                _ => None,
            };
            let Some(stroke) = entry.waiting.pop_front() else { return };
            self.message = None;
            if let Err(cause) = entry.take(stroke, advised) {
                self.say(Tone::Warning, words::sentence(cause));
            }
            self.follow_assist();
        }
    }

    /// Has the session and the bot follow the board.
    pub(super) fn follow_assist(&mut self) {
        let Some(grid) = self.assist.as_ref().and_then(|entry| entry.boards.position()) else { return };
        let shown = self.session.game();
        if shown.grid() != grid || !self.pilot.keeps_hints() {
            if grid.size() != shown.grid().size() {
                self.pilot.change_board(grid.size());
            }
            self.session = Session::following(
                Game::from_position_with(grid.clone(), shown.seed(), shown.fours()).with_goal(shown.goal()),
            );
            self.pilot.holds_best = true;
            self.pilot.ask_for_hint();
            self.pilot.keep_hints(true);
        }
    }
}
