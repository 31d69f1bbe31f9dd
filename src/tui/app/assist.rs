//! Advice for a game that is played elsewhere.

use crossterm::event::KeyEvent;
use slide2048::Game;

use super::{App, Tone};
use crate::tui::bot::Hint;
use crate::tui::keys::{Key, Stroke};
use crate::tui::session::Session;
use crate::tui::words;

impl App {
    /// Takes a key that `assist` reads as typed, and says whether it was one.
    pub fn type_key(&mut self, event: KeyEvent) -> bool {
        let (Some(entry), Some(stroke), None) = (&self.assist, Stroke::of_event(event), self.help) else {
            return false;
        };
        let has_job = matches!(Key::of_event(event, self.keyboard), Some(Key::Quit | Key::Help | Key::Theme));
        if matches!(stroke, Stroke::Letter(letter) if has_job && !entry.spells(letter)) {
            return false;
        }
        self.type_stroke(match stroke {
            Stroke::Letter(letter) if !letter.is_ascii() && entry.editor.is_none() => {
                Stroke::Letter(self.keyboard.as_qwerty(letter))
            }
            stroke => stroke,
        });
        true
    }

    pub fn type_stroke(&mut self, stroke: Stroke) {
        self.help = None;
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
            self.session =
                Session::following(Game::from_position(grid.clone(), shown.seed()).with_goal(shown.goal()));
            self.pilot.ask_for_hint();
            self.pilot.keep_hints(true);
        }
    }
}
