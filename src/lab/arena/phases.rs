//! Where 4x4 games are lost.
//!
//! Phase `n` is the play in which the large tiles (1024 and up) add up to `n` times 1024. It is passed
//! when the next 1024 is made and merged as far as it goes. Each one bit of `n` is a large tile that
//! takes up a cell all that time, so their count says how hard the phase is.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Ending, GameResult, stats};
use crate::Grid;

const LARGE_RANK: u8 = 10;

/// The phases that have one number of large tiles. In a phase the next 1024 is built.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Phase {
    /// The number of different tiles of 1024 and up.
    pub large_tiles: u32,
    /// The phases that were played to their end, passed or lost.
    pub entered: u64,
    /// Those that were passed.
    pub passed: u64,
    /// `passed` over `entered`.
    pub pass_rate: f64,
    /// Wilson's interval for that rate.
    pub ci95: [f64; 2],
}

/// The phases passed and lost, by their number of large tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct PhaseTally(BTreeMap<u32, [u64; 2]>);

impl PhaseTally {
    pub fn add(&mut self, start: Option<&Grid>, game: &GameResult) {
        let (mut phase, last) = (start.map_or(0, number), number(&game.position));
        // In aligned blocks of 2^bits phases, since a stored position can claim millions of them.
        while phase < last {
            let bits = phase.trailing_zeros().min((last - phase).ilog2());
            let mut ways = 1;
            for ones in 0..=bits {
                self.0.entry(phase.count_ones() + ones).or_default()[0] += ways;
                ways = ways * u64::from(bits - ones) / u64::from(ones + 1);
            }
            phase += 1 << bits;
        }
        // A limit or a goal leaves the last phase undecided.
        if matches!(game.ending, Ending::Over | Ending::Forfeit(_)) {
            self.0.entry(last.count_ones()).or_default()[1] += 1;
        }
    }

    pub fn phases(&self) -> Vec<Phase> {
        let phase = |(&large_tiles, &[passed, lost]): (&u32, &[u64; 2])| Phase {
            large_tiles,
            entered: passed + lost,
            passed,
            pass_rate: passed as f64 / (passed + lost) as f64,
            ci95: stats::wilson_interval(passed, passed + lost),
        };
        self.0.iter().map(phase).collect()
    }
}

/// The phase that a position is in. Two equal large tiles are a merge still to be made, so the phase
/// before that merge has not ended.
fn number(position: &Grid) -> u64 {
    let (mut tiles, mut doubled) = (0_u64, 0_u64);
    for bit in position.ranks().iter().filter_map(|rank| rank.checked_sub(LARGE_RANK)) {
        doubled |= tiles & 1 << bit;
        tiles |= 1 << bit;
    }
    tiles | doubled.checked_ilog2().map_or(0, |bit| (1 << bit) - 1)
}
