//! What each key means.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use slide2048::Direction;
use slide2048::session::Command;

use super::keyboard::Keyboard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Page Up, Page Down, Home and End are `Command::Page`, as up, down, left and right.
    Do(Command),
    /// An arrow with Shift or Ctrl.
    Scroll(Direction),
    Theme,
    Animation,
    Keyboard,
    Help,
    Quit,
    Interrupt,
    Suspend,
    Redraw,
}

impl Key {
    pub fn of_letter(letter: char, keyboard: Keyboard) -> Option<Self> {
        Some(match keyboard.as_qwerty(letter) {
            'w' | 'k' | '↑' => Self::Do(Command::Move(Direction::Up)),
            'a' | 'h' | '←' => Self::Do(Command::Move(Direction::Left)),
            's' | 'j' | '↓' => Self::Do(Command::Move(Direction::Down)),
            'd' | 'l' | '→' => Self::Do(Command::Move(Direction::Right)),
            'u' => Self::Do(Command::Undo),
            'r' => Self::Do(Command::Redo),
            'n' => Self::Do(Command::NewGame),
            'i' => Self::Do(Command::Hint),
            'v' => Self::Do(Command::Review),
            'e' => Self::Do(Command::Earlier),
            'y' => Self::Do(Command::Why),
            'f' => Self::Do(Command::Try),
            'b' => Self::Do(Command::Bot),
            ' ' | 'p' => Self::Do(Command::Pause),
            '.' => Self::Do(Command::Step),
            '+' | '=' => Self::Do(Command::Faster),
            '-' | '_' => Self::Do(Command::Slower),
            'c' => Self::Do(Command::NextBot),
            't' => Self::Theme,
            'm' => Self::Animation,
            'o' => Self::Keyboard,
            '?' => Self::Help,
            'g' => Self::Do(Command::GoTo),
            'q' => Self::Quit,
            '0'..='9' => Self::Do(Command::Digit(letter)),
            _ => return None,
        })
    }

    pub fn of_event(event: KeyEvent, keyboard: Keyboard) -> Option<Self> {
        let control = event.modifiers.contains(KeyModifiers::CONTROL);
        let scrolls = control || event.modifiers.contains(KeyModifiers::SHIFT);
        let arrow =
            |direction| if scrolls { Self::Scroll(direction) } else { Self::Do(Command::Move(direction)) };
        Some(match event.code {
            // Windows reports the release of a key as well as its press.
            _ if event.kind == KeyEventKind::Release => return None,
            // It also reports AltGr, which some keyboards need for `?` or `+`, as Ctrl with Alt.
            KeyCode::Char(letter) if control && !event.modifiers.contains(KeyModifiers::ALT) => {
                match letter.to_ascii_lowercase() {
                    'c' => Self::Interrupt,
                    'd' => Self::Quit,
                    'z' => Self::Suspend,
                    'l' => Self::Redraw,
                    'h' => Self::Do(Command::Backspace),
                    'j' => Self::Do(Command::Enter),
                    _ => return None,
                }
            }
            KeyCode::Char(letter) => return Self::of_letter(letter, keyboard),
            KeyCode::Up => arrow(Direction::Up),
            KeyCode::Down => arrow(Direction::Down),
            KeyCode::Left => arrow(Direction::Left),
            KeyCode::Right => arrow(Direction::Right),
            KeyCode::PageUp => Self::Do(Command::Page(Direction::Up)),
            KeyCode::PageDown => Self::Do(Command::Page(Direction::Down)),
            KeyCode::Home => Self::Do(Command::Page(Direction::Left)),
            KeyCode::End => Self::Do(Command::Page(Direction::Right)),
            KeyCode::F(1) => Self::Help,
            KeyCode::Backspace => Self::Do(Command::Backspace),
            KeyCode::Enter => Self::Do(Command::Enter),
            KeyCode::Esc => Self::Do(Command::Escape),
            _ => return None,
        })
    }
}
