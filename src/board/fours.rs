//! The one rule that differs between versions of the game.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::ParseError;
use crate::text::excerpt;

const MILLION: u32 = 1_000_000;

/// The chance that a new tile is a 4, and not a 2: from 0 to 1, to six decimals.
///
/// A [`Game`](crate::Game) draws its tiles by it, and a bot is told it by its [`Setup`](crate::Setup).
///
/// ```
/// use slide2048::{Fours, Game, Grid, Seed, Size};
///
/// let game = Game::from_position_with(Grid::empty(Size::CLASSIC), Seed::new(1), Fours::new(1.0)?);
/// assert_eq!(game.grid().tile_sum(), 8);
/// # Ok::<(), slide2048::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Fours {
    millionths: u32,
}

impl Fours {
    /// One in ten, as in the original game.
    pub const CLASSIC: Self = Self { millionths: MILLION / 10 };

    /// Rounds a chance, and refuses one that is not from 0 to 1.
    pub fn new(chance: f64) -> Result<Self, ParseError> {
        let millionths = (chance * f64::from(MILLION)).round() as u32;
        (0.0..=1.0)
            .contains(&chance)
            .then_some(Self { millionths })
            .ok_or_else(|| refusal(format!("{chance:?}")))
    }

    /// From 0 to 1.
    #[inline]
    pub fn chance(self) -> f64 {
        f64::from(self.millionths) / f64::from(MILLION)
    }

    /// Whether it is [`Fours::CLASSIC`].
    pub fn is_classic(&self) -> bool {
        *self == Self::CLASSIC
    }

    /// Each new tile's rank, which is also half its value, and its chance. That may be 0.
    #[inline]
    pub(crate) fn tiles(self) -> [(u8, f64); 2] {
        [(1, 1.0 - self.chance()), (2, self.chance())]
    }

    /// Those of the [`tiles`](Self::tiles) that can come.
    #[inline]
    pub(crate) fn possible_tiles(self) -> impl Iterator<Item = (u8, f64)> {
        self.tiles().into_iter().filter(|&(_, chance)| chance > 0.0)
    }

    /// Whether both a 2 and a 4 can come.
    #[inline]
    pub(crate) fn has_both(self) -> bool {
        (1..MILLION).contains(&self.millionths)
    }

    /// What a new tile adds to the board, on average.
    pub(crate) fn mean_tile(self) -> f64 {
        2.0 + 2.0 * self.chance()
    }

    /// 32 random bits make a 4 when they are under this. It is part of what a seed means.
    #[inline(always)]
    pub(crate) fn threshold(self) -> u64 {
        (u64::from(self.millionths) << 32) / u64::from(MILLION)
    }

    /// The rank of the new tile that the low 32 of these random bits draw.
    #[inline(always)]
    pub(crate) fn rank(self, random: u64) -> u8 {
        1 + u8::from(random & 0xffff_ffff < self.threshold())
    }

    /// For people, such as `25% fours`; `None` for the classic chance, which goes without saying.
    pub fn label(self) -> Option<String> {
        (!self.is_classic()).then(|| format!("{}% fours", f64::from(self.millionths) / 10_000.0))
    }

    /// What follows the board in a file's name, such as `-fours0.25`; nothing for the classic chance.
    pub(crate) fn suffix(self) -> String {
        if self.is_classic() { String::new() } else { format!("-fours{self}") }
    }
}

fn refusal(found: String) -> ParseError {
    ParseError::new(format!("the chance of a 4 must be a number from 0 to 1, such as 0.1, not {found}"))
}

impl Default for Fours {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl TryFrom<f64> for Fours {
    type Error = ParseError;

    fn try_from(chance: f64) -> Result<Self, ParseError> {
        Self::new(chance)
    }
}

impl From<Fours> for f64 {
    fn from(fours: Fours) -> Self {
        fours.chance()
    }
}

impl fmt::Display for Fours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chance().fmt(f)
    }
}

impl FromStr for Fours {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.trim()
            .parse()
            .ok()
            .and_then(|chance| Self::new(chance).ok())
            .ok_or_else(|| refusal(excerpt(text)))
    }
}
