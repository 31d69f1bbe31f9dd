//! Keyboards on which `w a s d` are not where they are on QWERTY.

use serde::{Deserialize, Serialize};

/// The letters of other alphabets, each with the Latin letters on the same keys. They clash with
/// nothing, so they always work.
const ALPHABETS: [(&str, &str); 3] = [
    // Russian, and the one letter by which Ukrainian differs from it.
    ("йцукенгшщзфывапролдячсмитьюі", "qwertyuiopasdfghjklzxcvbnm.s"),
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    ("ضصثقفغعهخحشسيبلاتنمئءؤرىة", "qwertyuiopasdfghjklzxcvnm"),
];

/// Which letters move. AZERTY needs a choice, because its key for left is the one that quits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Keyboard {
    /// w a s d move, and q quits
    #[default]
    #[value(alias = "wasd")]
    Qwerty,
    /// z q s d move, and x quits
    #[value(alias = "zqsd")]
    Azerty,
}

impl Keyboard {
    /// The small letter that does the same job on QWERTY.
    pub fn as_qwerty(self, letter: char) -> char {
        let letter = letter.to_lowercase().next().unwrap_or(letter);
        let mut pairs = ALPHABETS.iter().flat_map(|(own, latin)| own.chars().zip(latin.chars()));
        match (letter, self) {
            ('z', _) => 'w',
            ('q', Self::Azerty) => 'a',
            ('x', Self::Azerty) => 'q',
            _ if letter.is_ascii() => letter,
            _ => pairs.find(|&(own, _)| own == letter).map_or(letter, |(_, latin)| latin),
        }
    }

    pub fn other(self) -> Self {
        if self == Self::Qwerty { Self::Azerty } else { Self::Qwerty }
    }

    /// The letters for up, left, down and right.
    pub fn moves(self) -> &'static str {
        if self == Self::Qwerty { "w a s d" } else { "z q s d" }
    }

    pub fn quit(self) -> &'static str {
        if self == Self::Qwerty { "q" } else { "x" }
    }
}
