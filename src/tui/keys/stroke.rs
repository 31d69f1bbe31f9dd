//! Keys as they are typed, for when letters and digits mean themselves.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use slide2048::session::{Command, Stroke};

use super::{Key, Keyboard};

pub fn stroke(event: KeyEvent) -> Option<Stroke> {
    Some(match (event.code, Key::of_event(event, Keyboard::default())) {
        _ if event.kind == KeyEventKind::Release => return None,
        (_, Some(Key::Do(Command::Enter))) => Stroke::Enter,
        (_, Some(Key::Do(Command::Backspace))) | (KeyCode::Delete, _) => Stroke::Backspace,
        (KeyCode::Char(_), _) if event.modifiers == KeyModifiers::CONTROL => return None,
        (KeyCode::Char(letter), _) => Stroke::Letter(letter),
        (KeyCode::Tab, _) => Stroke::Tab,
        (_, Some(Key::Do(Command::Escape))) => Stroke::Escape,
        (_, Some(Key::Do(Command::Move(direction)))) => Stroke::Arrow(direction),
        _ => return None,
    })
}
