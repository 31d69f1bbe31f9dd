//! The way back to the kept boards, from a position that has no move among them.
//!
//! Merges funnel rare boards back into common ones within a few moves. So a small expectimax search, with
//! the kept boards as its leaves, stands in for the many boards that were cut. A line that has not met one
//! by the horizon counts as lost.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::masked::{Slides, set_bits};
use super::table::Table;
use crate::board::Packed;
use crate::rules::NEW_TILES;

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
    pub(super) fn bridge(&self, position: u64, nodes: usize) -> [Option<f32>; 4] {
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
        for (rank, share) in NEW_TILES {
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

/// One multiply. A map takes its slot from the low bits, which the walls would leave all alike.
#[derive(Default)]
pub(super) struct Fold(u64);

impl Hasher for Fold {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, board: u64) {
        let product = u128::from(self.0 ^ board) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
