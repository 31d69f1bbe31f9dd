//! The far part of a 4x4 game, which need not be played out.
//!
//! In phase `n` the tiles of 1024 and up, the *walls*, add up to `n` times 1024. How often the bot passes a phase of
//! its own games has been measured, by the number of walls. So a game that is played out can end as soon as it looks
//! like one of those. `docs/coach.md` has the command that makes `pass-rates.json`.

use std::ops::Range;

use serde::Deserialize;

use super::gauge::Estimate;
use crate::board::Symmetry;
use crate::{Grid, Size, Tile};

const LEAST_WALL: u8 = 10;
/// With this many walls, where they stand decides how a phase goes.
pub const HARD: u32 = 4;
/// The cells of the walls in the bot's own games, from the largest down, in one of the eight mirror images.
const HOME: [usize; 6] = [0, 1, 4, 5, 2, 6];
/// A phase has just begun while the other tiles add up to so much.
const ENTRY: Range<u64> = 80..160;

/// The chance of passing a phase, by its number of walls, with half the width of its 95% interval.
#[derive(Clone, Copy, Debug)]
pub struct PassRates([[f64; 2]; 7]);

impl PassRates {
    pub fn built_in() -> Self {
        #[derive(Deserialize)]
        struct Measured {
            pass_rate: f64,
            ci95: [f64; 2],
        }
        let measured: Vec<Measured> =
            serde_json::from_str(include_str!("pass-rates.json")).unwrap_or_default();
        let mut rates = [[0.0; 2]; 7];
        for (rate, Measured { pass_rate, ci95: [low, high] }) in rates.iter_mut().zip(measured) {
            *rate = [pass_rate, (high - low) / 2.0];
        }
        Self(rates)
    }

    /// The chance of passing every phase from `first` up to the target.
    pub fn onward(&self, first: u64, target: Tile) -> Estimate {
        let (mut mean, mut errors) = (1.0, [0.0; 7]);
        for walls in (first..target.value() >> LEAST_WALL).map(|phase| phase.count_ones() as usize) {
            let Some(&[rate, margin]) = self.0.get(walls).filter(|[rate, _]| *rate > 0.0) else {
                return Estimate { mean: 0.0, variance: 0.0 };
            };
            mean *= rate;
            errors[walls] += margin / 1.96 / rate;
        }
        Estimate { mean, variance: errors.iter().map(|error| (mean * error).powi(2)).sum() }
    }
}

/// The large tiles of a 4x4 board.
#[derive(Clone, Copy, Debug)]
pub struct Walls {
    pub phase: u64,
    pub count: u32,
}

impl Walls {
    pub fn of(grid: &Grid) -> Self {
        let ranks = || grid.ranks().iter().filter_map(|rank| rank.checked_sub(LEAST_WALL));
        Self { phase: ranks().map(|rank| 1 << rank).sum(), count: ranks().count() as u32 }
    }

    pub fn sum(self) -> u64 {
        self.phase << LEAST_WALL
    }

    /// Whether the board is at the start of its phase.
    pub fn have_just_formed(self, grid: &Grid) -> bool {
        ENTRY.contains(&(grid.tile_sum() - self.sum()))
    }

    /// Whether no two are alike.
    pub fn have_merged(self) -> bool {
        self.count == self.phase.count_ones()
    }

    /// Whether they have merged, and those whose places matter before the target are where the bot puts them.
    pub fn are_at_home(self, grid: &Grid, target: Tile) -> bool {
        let ahead = (self.phase..target.value() >> LEAST_WALL).take(1 << HARD);
        let lasting = |later: u64| (later >> (u64::BITS - (self.phase ^ later).leading_zeros())).count_ones();
        let lasting = ahead.filter(|later| later.count_ones() >= HARD).map(lasting).max().unwrap_or(0);
        // Three walls may fail to merge if the largest stands between the others.
        let lasting = lasting.max(u32::from(self.count >= 3));
        let ranks = || (0..u64::BITS as u8).rev().filter(|bit| self.phase >> bit & 1 == 1);
        let fits = |way: &Symmetry| {
            let mut places = ranks().zip(HOME).take(lasting as usize);
            places.all(|(rank, cell)| grid.ranks()[way.source(Size::CLASSIC, cell)] == rank + LEAST_WALL)
        };
        self.have_merged() && Symmetry::ALL.iter().any(fits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn the_built_in_rates_are_read_and_fall_with_the_walls() {
        let rates = PassRates::built_in().0.map(|[rate, _]| rate);
        assert!(rates[0] > 0.999 && rates[3..].is_sorted_by(|a, b| a > b) && rates[6] > 0.0, "{rates:?}");
    }

    #[test]
    fn only_the_walls_whose_places_matter_have_a_home() {
        for (position, target, is_at_home) in [
            ("ed21/c100/0000/0000", 15, true),
            ("0000/0000/001d/12ce", 15, true),
            ("edc1/2100/0000/0000", 15, false),
            // The 1024 will have merged before four walls stand.
            ("d210/0a00/0000/0000", 14, true),
            ("1210/0ba0/0000/0000", 12, true),
            ("acb9/4321/0021/1001", 13, false),
            ("1210/0aa0/0000/0000", 12, false),
        ] {
            let board = grid(position);
            assert_eq!(
                Walls::of(&board).are_at_home(&board, Tile::clamped(target)),
                is_at_home,
                "{position}"
            );
        }
    }
}
