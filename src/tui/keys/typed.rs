//! Keys as text, typed line by line or piped: whole words, runs of letters, and the arrows' sequences.
//!
//! A word is taken whole or not at all. Read letter by letter, `down` would move right and up, and
//! start a new game.

use slide2048::Direction::{Down, Left, Right, Up};
use slide2048::session::Command;

use super::key::Key;
use super::keyboard::Keyboard;

const WORDS: [(&str, Key); 16] = [
    ("up", Key::Do(Command::Move(Up))),
    ("down", Key::Do(Command::Move(Down))),
    ("left", Key::Do(Command::Move(Left))),
    ("right", Key::Do(Command::Move(Right))),
    ("undo", Key::Do(Command::Undo)),
    ("redo", Key::Do(Command::Redo)),
    ("new", Key::Do(Command::NewGame)),
    ("restart", Key::Do(Command::NewGame)),
    ("hint", Key::Do(Command::Hint)),
    ("review", Key::Do(Command::Review)),
    ("step", Key::Do(Command::Step)),
    ("bot", Key::Do(Command::Bot)),
    ("board", Key::Redraw),
    ("help", Key::Help),
    ("quit", Key::Quit),
    ("exit", Key::Quit),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Neither a word for a key, nor a run of keys.
    Unknown(String),
}

/// How far into an escape sequence the text is. An arrow's ends in a letter that is not meant as one.
#[derive(Clone, Copy, Debug)]
enum Sequence {
    Outside,
    Begun,
    Inside,
}

/// Finds the keys in text that arrives in pieces.
#[derive(Debug)]
pub struct Typed {
    keyboard: Keyboard,
    sequence: Sequence,
    word: String,
}

impl Typed {
    pub fn new(keyboard: Keyboard) -> Self {
        Self { keyboard, sequence: Sequence::Outside, word: String::new() }
    }

    /// What the piece says. Its last letters are held back if they are the start of a word.
    pub fn read(&mut self, piece: &str) -> Vec<Input> {
        let mut inputs = Vec::new();
        for letter in piece.chars() {
            let mut arrow = None;
            self.sequence = match (self.sequence, letter) {
                // Half of each letter of UTF-16 that has no byte-order mark.
                (_, '\0') => continue,
                (_, '\x1b') => Sequence::Begun,
                (Sequence::Begun, '[' | 'O') | (Sequence::Inside, ' '..='?') => Sequence::Inside,
                (Sequence::Inside, _) => {
                    arrow = "ABCD"
                        .find(letter)
                        .map(|index| Key::Do(Command::Move([Up, Down, Right, Left][index])));
                    Sequence::Outside
                }
                _ if letter.is_alphanumeric() || ".?←↑↓→".contains(letter) => {
                    self.word.push(letter);
                    self.sequence = Sequence::Outside;
                    continue;
                }
                _ => Sequence::Outside,
            };
            inputs.extend(self.finish().into_iter().chain(arrow.map(Input::Key)));
        }
        let start = self.word.to_lowercase();
        if !WORDS.iter().any(|(word, _)| word.len() > start.len() && word.starts_with(&start)) {
            inputs.extend(self.finish());
        }
        inputs
    }

    pub fn is_holding(&self) -> bool {
        !self.word.is_empty()
    }

    /// What the letters that were held back say, now that no more follow them.
    pub fn finish(&mut self) -> Vec<Input> {
        let text = std::mem::take(&mut self.word);
        let bare = text.trim_end_matches(['.', '?']);
        if let Some(&(_, key)) = WORDS.iter().find(|(word, _)| word.eq_ignore_ascii_case(bare)) {
            return vec![Input::Key(key)];
        }
        // As keys, the middle of `left and up` would start a new game.
        if bare.eq_ignore_ascii_case("and") {
            return Vec::new();
        }
        let key = |letter| Key::of_letter(letter, self.keyboard).filter(works_without_screen).map(Input::Key);
        text.chars().map(key).collect::<Option<_>>().unwrap_or_else(|| vec![Input::Unknown(text)])
    }
}

fn works_without_screen(key: &Key) -> bool {
    WORDS.iter().any(|(_, named)| named == key)
}
