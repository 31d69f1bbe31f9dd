//! A tablebase from the solver: some stretches, and which of them answers a position.
//!
//! Later stretches are asked first. In the built-in tablebase those are the ones on real tiles, which know the merges to
//! come. The masked ones answer only where none of those has the large tiles as they stand.

use std::sync::Arc;

use super::formation::Aim;
use super::probe::Probe;
use super::reader::Reader;
use super::stretch::Stretch;
use super::task::Goal;
use super::{ordered, phases};
use crate::board::Packed;
use crate::engine::eval::hazard::Network;
use crate::{Fours, Grid};

/// Stretches, and the network that values the boards which they lack.
#[derive(Debug)]
pub struct Solved {
    /// The stretches of the phases, those of a position, or the one of a formation.
    pub stretches: Vec<Stretch>,
    pub network: Arc<Network>,
}

/// A stretch that is about a position, with the position in that stretch's own tiles.
struct Match<'a> {
    reader: Reader<'a>,
    is_ordered: bool,
    /// What the stretch's values are chances of there, if they do more than rank the moves.
    aim: Option<Aim>,
    small_wall: Option<u8>,
}

impl Solved {
    /// The name of the one that is part of the program.
    pub const BUILT_IN: &str = "phases";

    /// The chance of a 4, which all its stretches share.
    pub fn fours(&self) -> Fours {
        self.stretches.first().map_or(Fours::CLASSIC, |stretch| stretch.task.fours)
    }

    /// Whether it is the book of a formation.
    pub fn is_formation(&self) -> bool {
        self.stretches.iter().any(|stretch| matches!(stretch.task.goal, Goal::Formation(_)))
    }

    /// The stored moves of a position.
    #[inline]
    pub fn look_up(&self, grid: &Grid) -> Option<Probe> {
        for Match { reader, is_ordered, aim, small_wall } in self.matches(grid.classic_ranks()?) {
            if let Some(chances) = reader.look_up() {
                return Some(Probe { chances, aim, small_wall });
            }
            if is_ordered && reader.boards_alike() > 0 {
                break;
            }
        }
        None
    }

    /// A [bridge](Reader::bridge) to the stretch that has most boards with the large tiles as they stand.
    pub fn bridge(&self, grid: &Grid, boards: usize, is_late: &dyn Fn() -> bool) -> Option<Probe> {
        // Small walls are met in easy phases, where a search does well, and in less time.
        let matches =
            self.matches(grid.classic_ranks()?).filter(|own| boards > 0 && own.small_wall.is_none());
        let counted = matches.map(|own| (own.reader.boards_alike(), own)).filter(|&(count, _)| count > 0);
        let (_, nearest) = counted.max_by_key(|(count, own)| (own.is_ordered, *count))?;
        Some(Probe { chances: nearest.reader.bridge(boards, is_late)?, aim: None, small_wall: None })
    }

    #[inline]
    fn matches<'a>(&'a self, ranks: &'a [u8; 16]) -> impl Iterator<Item = Match<'a>> {
        let (masked, stand_in) = (phases::masked(ranks), ordered::stand_in(ranks));
        let is_of_phases = |stretch: &Stretch| matches!(stretch.task.goal, Goal::Phase(_) | Goal::Ordered(_));
        // Most moves are made in the easy phases, which have no stretch.
        let is_easy =
            masked.is_none() && stand_in.is_none() && self.stretches.first().is_some_and(is_of_phases);
        let stretches = if is_easy { &[] } else { &self.stretches[..] };
        stretches.iter().rev().filter_map(move |stretch| {
            let (position, is_exact, small_wall) = match &stretch.task.goal {
                Goal::Tile(_) => {
                    (ranks.iter().all(|&rank| rank < 16).then(|| Packed::from_ranks(ranks))?, true, None)
                }
                Goal::Phase(phase) => {
                    (masked.filter(|&(walls, _)| walls == phase.count_ones())?.1, true, None)
                }
                Goal::Ordered(phase) => (stand_in.filter(|(own, _)| own == phase)?.1, false, None),
                Goal::Formation(formation) => {
                    let masked = formation.find(ranks)?;
                    (Packed(masked.board), masked.is_exact, masked.small_wall)
                }
            };
            Some(Match {
                reader: Reader::new(stretch, &self.network, position)?,
                is_ordered: matches!(stretch.task.goal, Goal::Ordered(_)),
                aim: is_exact.then(|| stretch.task.aim()),
                small_wall,
            })
        })
    }
}
