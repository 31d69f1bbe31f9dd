//! One tile.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::ParseError;
use super::rules::MAX_RANK;
use crate::text::excerpt;

/// A power of two from 2 to 2^35. Written and stored as its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u64", into = "u64")]
pub struct Tile(u8);

impl Tile {
    /// The usual new tile.
    pub const TWO: Self = Self(1);
    /// The rarer new tile.
    pub const FOUR: Self = Self(2);
    /// 2048, the goal of the original game.
    pub const CLASSIC_GOAL: Self = Self(11);
    /// 2^35. A game that makes it ends there.
    pub const MAX: Self = Self(MAX_RANK);

    /// The tile 2^`rank`, if `rank` is 1 to 35.
    pub const fn from_rank(rank: u8) -> Option<Self> {
        if rank >= 1 && rank <= MAX_RANK { Some(Self(rank)) } else { None }
    }

    pub(crate) fn clamped(rank: u8) -> Self {
        Self(rank.clamp(1, MAX_RANK))
    }

    /// The exponent: 1 for a 2, and 11 for a 2048.
    pub const fn rank(self) -> u8 {
        self.0
    }

    /// The number on the tile.
    pub const fn value(self) -> u64 {
        1 << self.0
    }

    /// The tile with this value, or what is wrong with the value.
    pub(super) fn checked(value: u64) -> Result<Self, &'static str> {
        match value {
            _ if value > Self::MAX.value() => Err("larger than the largest tile, 2^35"),
            _ if !value.is_power_of_two() => Err("not a power of two"),
            1 => Err("smaller than the smallest tile, 2"),
            _ => Ok(Self(value.ilog2() as u8)),
        }
    }
}

impl TryFrom<u64> for Tile {
    type Error = ParseError;

    fn try_from(value: u64) -> Result<Self, ParseError> {
        Self::checked(value).map_err(|fault| ParseError::new(format!("{value} is {fault}")))
    }
}

impl From<Tile> for u64 {
    fn from(tile: Tile) -> Self {
        tile.value()
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value().fmt(f)
    }
}

impl FromStr for Tile {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let not_a_tile = |_| ParseError::new(format!("{} is not a tile, such as 2048", excerpt(text)));
        text.trim().parse::<u64>().map_err(not_a_tile)?.try_into()
    }
}
