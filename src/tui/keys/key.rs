//! What each key means.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use slide2048::Direction;

use super::keyboard::Keyboard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Move(Direction),
    /// An arrow with Shift or Ctrl.
    Scroll(Direction),
    /// Page Up, Page Down, Home and End, as up, down, left and right.
    Page(Direction),
    Undo,
    Redo,
    NewGame,
    Hint,
    Review,
    /// The mistake before, in a review.
    Earlier,
    Bot,
    Pause,
    Step,
    Faster,
    Slower,
    NextBot,
    Theme,
    Animation,
    Keyboard,
    Help,
    GoTo,
    Digit(char),
    Backspace,
    Enter,
    Escape,
    Quit,
    Interrupt,
    Suspend,
    Redraw,
}

impl Key {
    pub fn of_letter(letter: char, keyboard: Keyboard) -> Option<Self> {
        Some(match keyboard.as_qwerty(letter) {
            'w' | 'k' | '↑' => Self::Move(Direction::Up),
            'a' | 'h' | '←' => Self::Move(Direction::Left),
            's' | 'j' | '↓' => Self::Move(Direction::Down),
            'd' | 'l' | '→' => Self::Move(Direction::Right),
            'u' => Self::Undo,
            'r' => Self::Redo,
            'n' => Self::NewGame,
            'i' => Self::Hint,
            'v' => Self::Review,
            'e' => Self::Earlier,
            'b' => Self::Bot,
            ' ' | 'p' => Self::Pause,
            '.' => Self::Step,
            '+' | '=' => Self::Faster,
            '-' | '_' => Self::Slower,
            'c' => Self::NextBot,
            't' => Self::Theme,
            'm' => Self::Animation,
            'o' => Self::Keyboard,
            '?' => Self::Help,
            'g' => Self::GoTo,
            'q' => Self::Quit,
            '0'..='9' => Self::Digit(letter),
            _ => return None,
        })
    }

    pub fn of_event(event: KeyEvent, keyboard: Keyboard) -> Option<Self> {
        let control = event.modifiers.contains(KeyModifiers::CONTROL);
        let scrolls = control || event.modifiers.contains(KeyModifiers::SHIFT);
        let arrow = |direction| if scrolls { Self::Scroll(direction) } else { Self::Move(direction) };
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
                    'h' => Self::Backspace,
                    'j' => Self::Enter,
                    _ => return None,
                }
            }
            KeyCode::Char(letter) => return Self::of_letter(letter, keyboard),
            KeyCode::Up => arrow(Direction::Up),
            KeyCode::Down => arrow(Direction::Down),
            KeyCode::Left => arrow(Direction::Left),
            KeyCode::Right => arrow(Direction::Right),
            KeyCode::PageUp => Self::Page(Direction::Up),
            KeyCode::PageDown => Self::Page(Direction::Down),
            KeyCode::Home => Self::Page(Direction::Left),
            KeyCode::End => Self::Page(Direction::Right),
            KeyCode::F(1) => Self::Help,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Escape,
            _ => return None,
        })
    }
}
