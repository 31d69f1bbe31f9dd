//! A tablebase from the solver: some stretches, and which of them answers a position.

use std::sync::Arc;

use super::formation::Aim;
use super::probe::Probe;
use super::stretch::Stretch;
use super::task::Goal;
use super::{ordered, phases};
use crate::Grid;
use crate::board::Packed;
use crate::engine::eval::hazard::Network;

/// Stretches, and the network that values the boards which they lack.
#[derive(Debug)]
pub struct Solved {
    /// Those of phases, of which the last is asked first; or that of one position or formation.
    pub stretches: Vec<Stretch>,
    pub network: Arc<Network>,
}

fn is_ordered(stretch: &Stretch) -> bool {
    matches!(stretch.task.goal, Goal::Ordered(_))
}

/// A position as a stretch sees it.
struct Sight<'a> {
    stretch: &'a Stretch,
    position: Packed,
    /// What the stretch's values are chances of there, if they do more than rank the moves.
    aim: Option<Aim>,
    small_wall: Option<u8>,
}

impl Solved {
    /// The name of the one that is part of the program.
    pub const BUILT_IN: &str = "phases";

    /// Whether it is the book of a formation.
    pub fn is_drawn(&self) -> bool {
        self.stretches.iter().any(|stretch| matches!(stretch.task.goal, Goal::Formation(_)))
    }

    /// The stored moves of a position.
    #[inline]
    pub fn look_up(&self, grid: &Grid) -> Option<Probe> {
        for Sight { stretch, position, aim, small_wall } in self.sights(grid) {
            if let Some(chances) = stretch.look_up(position, &self.network) {
                return Some(Probe { chances, aim, small_wall });
            }
            // Masked boards know nothing of the merges to come, so play bridges back to the real tiles instead.
            if is_ordered(stretch) && stretch.familiarity(position) > 0 {
                break;
            }
        }
        None
    }

    /// A [bridge](Stretch::bridge) to the stretch that has most boards with the large tiles as they stand.
    pub fn bridge(&self, grid: &Grid, boards: usize, is_late: &dyn Fn() -> bool) -> Option<Probe> {
        // Small walls are met in easy phases, where a search does well, and in less time.
        let sights = self.sights(grid).filter(|sight| boards > 0 && sight.small_wall.is_none());
        let known = sights.map(|sight| (sight.stretch.familiarity(sight.position), sight));
        let (_, sight) = known
            .filter(|&(count, _)| count > 0)
            .max_by_key(|(count, sight)| (is_ordered(sight.stretch), *count))?;
        let chances = sight.stretch.bridge(sight.position, &self.network, boards, is_late)?;
        Some(Probe { chances, aim: None, small_wall: None })
    }

    /// The stretches that are about a position.
    #[inline]
    fn sights<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = Sight<'a>> {
        let ranks = grid.classic_ranks();
        let phase = ranks.and_then(phases::masked);
        let stand_in = ranks.and_then(ordered::stand_in);
        self.stretches.iter().rev().filter_map(move |stretch| {
            let (position, is_true, small_wall) = match &stretch.task.goal {
                Goal::Tile(_) => (
                    Packed::from_ranks(ranks.filter(|ranks| ranks.iter().all(|&rank| rank < 16))?),
                    true,
                    None,
                ),
                Goal::Phase(solved) => {
                    (phase.filter(|&(walls, _)| walls == solved.count_ones())?.1, true, None)
                }
                &Goal::Ordered(solved) => (stand_in.filter(|&(phase, _)| phase == solved)?.1, false, None),
                Goal::Formation(formation) => {
                    let masked = formation.find(ranks?)?;
                    (Packed(masked.board), masked.is_exact, masked.small_wall)
                }
            };
            Some(Sight { stretch, position, aim: is_true.then(|| stretch.task.aim()), small_wall })
        })
    }
}
