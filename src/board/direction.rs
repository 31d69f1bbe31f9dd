//! The four moves.

use std::{fmt, str::FromStr};

use super::ParseError;
use crate::text::excerpt;

/// Where the tiles slide. As numbers, 0 to 3 are right, up, left and down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Toward the last column.
    Right,
    /// Toward the top row.
    Up,
    /// Toward the first column.
    Left,
    /// Toward the bottom row.
    Down,
}

impl Direction {
    /// Every direction, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Right, Self::Up, Self::Left, Self::Down];

    /// The direction's number, 0 to 3.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The direction with this number, if it is 0 to 3.
    pub fn from_index(index: usize) -> Option<Self> {
        Self::ALL.get(index).copied()
    }

    const fn name(self) -> &'static str {
        ["right", "up", "left", "down"][self.index()]
    }

    /// Whether it slides toward the first cell of each line.
    #[inline(always)]
    pub(crate) fn is_forward(self) -> bool {
        matches!(self, Self::Left | Self::Up)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name in either case, or a number.
impl FromStr for Direction {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim();
        let named = Self::ALL.into_iter().find(|way| way.name().eq_ignore_ascii_case(text));
        named.or_else(|| Self::from_index(text.parse().ok()?)).ok_or_else(|| {
            ParseError::new(format!("{} is not right, up, left or down (0 to 3)", excerpt(text)))
        })
    }
}
