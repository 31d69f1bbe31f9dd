//! Keys as they are typed, for when letters and digits mean themselves.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use slide2048::Direction;

use super::{Key, Keyboard};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stroke {
    Letter(char),
    Arrow(Direction),
    Tab,
    Enter,
    Backspace,
    Escape,
    Paste(String),
}

impl Stroke {
    pub fn of_event(event: KeyEvent) -> Option<Self> {
        Some(match (event.code, Key::of_event(event, Keyboard::default())) {
            _ if event.kind == KeyEventKind::Release => return None,
            (_, Some(Key::Enter)) => Self::Enter,
            (_, Some(Key::Backspace)) | (KeyCode::Delete, _) => Self::Backspace,
            (KeyCode::Char(_), _) if event.modifiers == KeyModifiers::CONTROL => return None,
            (KeyCode::Char(letter), _) => Self::Letter(letter),
            (KeyCode::Tab, _) => Self::Tab,
            (_, Some(Key::Escape)) => Self::Escape,
            (_, Some(Key::Move(direction))) => Self::Arrow(direction),
            _ => return None,
        })
    }
}
