//! When a tablebase is followed, and how its chances join a search's values.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::deepening::Scale;
use super::limits::Limits;
use crate::engine::tablebase::{Aim, Probe, Tablebase};
use crate::params::{Range, params};
use crate::{Direction, Grid};

const CHANCE: Range = Range::linear(0.0, 1.0);

params! {
    /// Small walls will soon merge, which makes more room than a tablebase counts on. So with them it is
    /// followed only from its safer boards.
    pub struct Trust {
        /// follow a formation's book from this chance up, when no wall is under its goal
        trust = 0.2, CHANCE;
        /// the same when the smallest wall is 512, and the goal 1024
        trust_512 = 0.53, CHANCE;
        /// the same from 64 to 256
        trust_64 = 0.72, CHANCE;
        /// the same at 32
        trust_32 = 0.77, CHANCE;
        /// follow such a book only on boards with at least this many tiles of 1024 and up
        least_large = 0.0, Range::linear(0.0, 16.0).whole().effort();
        /// where a tablebase lacks a position, the most boards to solve for a way back to it
        bridge = Tablebase::BRIDGE as f64, Range::log(0.0, 1e6).whole().effort();
    }
}

/// A tablebase, and when to follow it.
#[derive(Clone, Debug)]
pub struct Trusted {
    pub tablebase: Arc<Tablebase>,
    pub trust: Trust,
}

/// A tablebase's answer.
#[derive(Clone, Copy)]
pub struct Hit {
    /// By direction number, for the moves that it has.
    pub chances: [Option<f64>; 4],
    /// What they are chances of, if they are exact.
    pub aim: Option<Aim>,
    /// About how many positions were weighed for it.
    pub nodes: u64,
}

/// The first stored answer whose best chance reaches its tablebase's [`Trust`], or else the first such that a bridge finds.
#[inline]
pub fn probe(tablebases: &[Trusted], grid: &Grid, limits: &Limits) -> Option<Hit> {
    let large = || grid.ranks().iter().filter(|&&rank| rank >= 10).count();
    let wanted = || tablebases.iter().filter(|book| large() >= book.trust.least_large as usize);
    wanted().find_map(|Trusted { tablebase, trust }| trust.follows(tablebase.look_up(grid)?)).or_else(|| {
        wanted().find_map(|Trusted { tablebase, trust }| {
            let hit =
                trust.follows(tablebase.bridge(grid, trust.bridge as usize, &|| limits.are_reached())?)?;
            // Each board of a bridge leads to about this many positions.
            Some(Hit { nodes: 8 * trust.bridge as u64, ..hit })
        })
    })
}

impl Trust {
    /// The keys that only the book of a formation has a use for.
    pub const FORMATION_KEYS: [&str; 4] = ["trust_512", "trust_64", "trust_32", "least_large"];

    #[inline]
    fn follows(&self, found: Probe) -> Option<Hit> {
        let least = match found.small_wall {
            None => self.trust,
            Some(9) => self.trust_512,
            Some(6..=8) => self.trust_64,
            Some(5) => self.trust_32,
            _ => return None,
        };
        let count_from =
            |least: f32| found.chances.iter().flatten().filter(|&&chance| chance >= least).count();
        // Moves that meet the aim are all the same to a tablebase, but not to the rest of the game.
        (count_from((least as f32).max(f32::MIN_POSITIVE)) > 0 && count_from(1.0) < 2).then(|| Hit {
            chances: found.chances.map(|chance| chance.map(f64::from)),
            aim: found.aim,
            nodes: 1,
        })
    }
}

impl Hit {
    /// A chance for every legal move. Those that the tablebase lacks keep their order in the search. Each gets the
    /// share of the best chance that its searched value has, less the smallest step of a stored chance.
    pub fn completed_by(&self, searched: [Option<f64>; 4], scale: Scale) -> [Option<f64>; 4] {
        let estimate = |way: usize| {
            let best = best_move(self.chances)?.index();
            let rivals = (0..4).filter(|&other| other == best || self.chances[other].is_none());
            let top = rivals.filter_map(|other| searched[other]).reduce(f64::max)?;
            Some((self.chances[best]? - 1.0 / f64::from(u16::MAX)) * scale.share(searched[way]?, top))
        };
        std::array::from_fn(|way| self.chances[way].or_else(|| estimate(way)))
    }
}

/// The move worth most, and the lowest numbered of equals.
#[inline]
pub fn best_move(values: [Option<f64>; 4]) -> Option<Direction> {
    // Which is best cannot be predicted, so there is no branch on it.
    let mut best = (None, f64::NEG_INFINITY);
    for (way, value) in Direction::ALL.into_iter().zip(values) {
        let (is_there, value) = (value.is_some(), value.unwrap_or(f64::NEG_INFINITY));
        let is_better = is_there & (best.0.is_none() | (value > best.1));
        best = select_unpredictable(is_better, (Some(way), value), best);
    }
    best.0
}
