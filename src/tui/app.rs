//! The session's controller, and what only a screen has: a theme, a keyboard, a window and the list of keys.

use std::time::Instant;

use crossterm::event::KeyEvent;
use slide2048::session::{Command, Controller, Editor, Mode, Stroke, Tone};

use super::keys::{self, Key, Keyboard, legend};
use super::look::LookOptions;
use super::look::layout::Layout;
use super::look::theme::Theme;
use super::motion::Motion;
use super::preferences::Preferences;

pub struct App {
    pub ctrl: Controller,
    pub theme: Theme,
    pub keyboard: Keyboard,
    /// The page of the list of keys, while that is open.
    pub help: Option<usize>,
    /// Columns and rows.
    pub window: (u16, u16),
    /// The first row and column in view, once the player has scrolled a board that does not fit.
    pub scroll: Option<(usize, usize)>,
    is_animated: bool,
    /// The player has chosen a keyboard, or been told how to.
    knows_keyboards: bool,
}

impl App {
    pub fn new(mut ctrl: Controller, look: LookOptions) -> Self {
        let preferences = look.preferences(&mut ctrl.keeper.warnings);
        Self {
            ctrl,
            theme: Theme::for_terminal(look.theme, preferences.theme),
            keyboard: preferences.keys.unwrap_or_default(),
            help: None,
            window: (0, 0),
            scroll: None,
            is_animated: !look.no_animation && preferences.animation.unwrap_or(true),
            knows_keyboards: preferences.keys.is_some(),
        }
    }

    /// `None` when the window is too small for any game.
    pub fn layout(&self) -> Option<Layout> {
        let in_view = self.ctrl.editor().map(Editor::place).or(self.scroll);
        Layout::of(self.ctrl.grid(), self.window, self.theme.is_ruled(), in_view)
    }

    pub fn help_pages(&self) -> Vec<Vec<legend::Entry>> {
        legend::pages(self.ctrl.mode(), self.keyboard, self.window.1)
    }

    /// The animation of the last move, while it lasts.
    pub fn motion(&self, now: Instant) -> Option<Motion> {
        Motion::at(self.ctrl.last_move.as_ref().filter(|_| self.is_animated)?, now)
    }

    /// Warns a player who moves up with `z` that the key for left would quit.
    pub fn offer_azerty(&mut self) {
        if !std::mem::replace(&mut self.knows_keyboards, true) {
            self.ctrl.say(Tone::News, "On AZERTY, press o, so that q moves left and does not quit.");
        }
    }

    /// Takes a key that `assist` reads as typed, and says whether it was one.
    pub fn type_key(&mut self, event: KeyEvent) -> bool {
        let (Some(entry), Some(stroke), None) = (&self.ctrl.assist, keys::stroke(event), self.help) else {
            return false;
        };
        let has_job = matches!(Key::of_event(event, self.keyboard), Some(Key::Quit | Key::Help | Key::Theme));
        if matches!(stroke, Stroke::Letter(letter) if has_job && !entry.spells(letter)) {
            return false;
        }
        self.ctrl.type_stroke(match stroke {
            Stroke::Letter(letter) if !letter.is_ascii() && entry.editor.is_none() => {
                Stroke::Letter(self.keyboard.as_qwerty(letter))
            }
            stroke => stroke,
        });
        true
    }

    pub fn paste(&mut self, text: String) {
        self.help = None;
        self.ctrl.type_stroke(Stroke::Paste(text));
    }

    pub fn press(&mut self, key: Key, now: Instant) {
        self.ctrl.message = None;
        let (help, scrolling) = (self.help.take(), self.layout().filter(Layout::scrolls));
        let is_game = matches!(self.ctrl.mode(), Mode::Game | Mode::Practice);
        match key {
            Key::Help => {
                self.help =
                    Some(help.map_or(0, |page| page + 1)).filter(|&page| page < self.help_pages().len());
            }
            Key::Do(Command::Enter | Command::Escape | Command::Pause) if help.is_some() => {}
            Key::Theme => {
                self.theme = self.theme.next();
                let name = self.theme.name;
                self.remember(format!("Theme: {name}"), |preferences| preferences.theme = Some(name));
            }
            Key::Animation => {
                let is_animated = !self.is_animated;
                self.is_animated = is_animated;
                let news = if is_animated { "Animation on" } else { "Animation off" };
                self.remember(news.to_owned(), |preferences| preferences.animation = Some(is_animated));
            }
            Key::Keyboard => {
                let keyboard = self.keyboard.other();
                (self.keyboard, self.knows_keyboards) = (keyboard, true);
                let news = format!("{} move, and {} quits.", keyboard.moves(), keyboard.quit());
                self.remember(news, |preferences| preferences.keys = Some(keyboard));
            }
            Key::Scroll(direction) => match scrolling {
                Some(layout) => self.scroll = Some(layout.scrolled(direction, false)),
                None => self.ctrl.take(Command::Move(direction), now),
            },
            Key::Do(Command::Page(direction)) if is_game => {
                self.scroll = scrolling.map(|layout| layout.scrolled(direction, true));
            }
            Key::Do(command) => {
                self.scroll.take_if(|_| is_game && command == Command::NewGame);
                self.ctrl.take(command, now);
            }
            Key::Quit | Key::Interrupt | Key::Suspend | Key::Redraw => {}
        }
    }

    fn remember(&mut self, news: String, change: impl FnOnce(&mut Preferences)) {
        self.ctrl.say(Tone::News, news);
        if let Err(error) = Preferences::change(&mut self.ctrl.keeper.warnings, change) {
            self.ctrl.say(Tone::Warning, format!("(not remembered: {error})"));
        }
    }
}
