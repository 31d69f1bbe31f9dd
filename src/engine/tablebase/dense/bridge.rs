//! The way back to the kept boards, from a position that has no move among them.
//!
//! Merges funnel rare boards back into common ones within a few moves. So a small expectimax search, with
//! the kept boards as its leaves, stands in for the many boards that were cut. A line that has not met one
//! by the horizon counts as lost.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use super::table::Table;
use crate::board::{Fours, Packed};
use crate::engine::tablebase::codes::Fold;
use crate::engine::tablebase::masked::{Slides, set_bits};

/// The farthest horizon, in layers. Nearly full boards would take long to use up the nodes.
const MOST_LAYERS: u8 = 24;

struct Bridge<'a> {
    table: &'a Table,
    /// The chance from each afterstate that is not kept. The horizon is a tile sum, so a board has only one.
    known: HashMap<u64, f32, BuildHasherDefault<Fold>>,
}

impl Table {
    /// For each move of a masked position, a chance that play can reach at least. The horizon grows until
    /// about `nodes` afterstates have been valued.
    pub(super) fn ways_back(&self, position: u64, nodes: usize) -> [Option<f32>; 4] {
        let mut bridge = Bridge { table: self, known: HashMap::default() };
        let afters = Slides::get().of(position);
        let afters = afters.map(|after| (after != position && self.formation.holds(after)).then_some(after));
        let (mut chances, mut valued) = ([None; 4], 0);
        for layers in 1..=MOST_LAYERS {
            bridge.known.clear();
            chances = afters.map(|after| {
                self.kept_chance(after?).or_else(|| {
                    Some(bridge.chance_node(after?, layers.into())).filter(|&chance| chance > 0.0)
                })
            });
            valued += bridge.known.len();
            // The next iteration would take about as many as all before it.
            if 2 * valued > nodes || bridge.known.is_empty() {
                break;
            }
        }
        chances
    }
}

impl Bridge<'_> {
    fn chance_node(&mut self, after: u64, layers: i32) -> f32 {
        if layers <= 0 {
            return 0.0;
        }
        if let Some(&chance) = self.known.get(&after) {
            return chance;
        }
        let (empty, mut sum) = (Packed(after).empty_bits(), 0.0);
        for (rank, share) in Fours::CLASSIC.tiles() {
            for place in set_bits(empty) {
                sum +=
                    share as f32 * self.max_node(after | u64::from(rank) << place, layers - i32::from(rank));
            }
        }
        let chance = sum / empty.count_ones() as f32;
        self.known.insert(after, chance);
        chance
    }

    /// As a probe does, it plays a kept move if there is one.
    fn max_node(&mut self, position: u64, layers: i32) -> f32 {
        let table = self.table;
        let afters = Slides::get().of(position);
        let afters = afters.map(|after| (after != position && table.formation.holds(after)).then_some(after));
        let afters = afters.into_iter().flatten();
        let kept = afters.clone().filter_map(|after| table.kept_chance(after)).reduce(f32::max);
        kept.unwrap_or_else(|| afters.map(|after| self.chance_node(after, layers)).fold(0.0, f32::max))
    }
}
