//! The forward pass: the boards that best play meets.

use std::collections::HashMap;

use super::solver::{Chances, StoredChance};
use crate::board::{Board, Packed};
use crate::rules::NEW_TILES;

/// A merge leaves few and small tiles, so play enters the formation at about this layer or before.
const LAST_ENTRY_LAYER: usize = 10;
const LARGEST_ENTRY_RANK: u8 = 3;
/// Many rare lines can meet in one board, so lines are followed that are this much rarer than wanted.
const SLACK: f64 = 1024.0;

impl Chances {
    /// The boards after a slide that best play meets with a chance of `rarest` or more, in no order.
    pub(super) fn visited(&self, rarest: f64) -> Vec<(u64, StoredChance)> {
        let (formation, mut visited) = (self.formation(), Vec::new());
        let mut layers: Vec<HashMap<u64, f64>> = vec![HashMap::new(); formation.layer_count() + 2];
        let entries = self.entries();
        for &entry in &entries {
            layers[formation.layer_of(entry)].insert(entry, 1.0 / entries.len() as f64);
        }
        for layer in 0..formation.layer_count() {
            let mut boards: Vec<_> = std::mem::take(&mut layers[layer]).into_iter().collect();
            // A float sum depends on its order, and the book must be the same every time.
            boards.sort_unstable_by_key(|&(after, _)| after);
            for (after, flow) in boards.into_iter().filter(|&(_, flow)| flow * SLACK >= rarest) {
                visited
                    .extend(self.share(after, layer).filter(|_| flow >= rarest).map(|share| (after, share)));
                let after = Packed(after);
                for (cell, (rank, chance)) in
                    after.empty_cells().flat_map(|cell| NEW_TILES.map(|new| (cell, new)))
                {
                    let layer = layer + usize::from(rank);
                    let reply = self.best_reply(after.with_tile(cell, rank), layer);
                    if let Some(reply) = reply.filter(|&reply| !formation.is_won(reply)) {
                        *layers[layer].entry(reply).or_default() +=
                            flow * chance / f64::from(after.empty_count());
                    }
                }
            }
        }
        visited
    }

    /// The early boards that are nearly as good as the best of them.
    fn entries(&self) -> Vec<u64> {
        let formation = self.formation();
        let early = |filling: u64| {
            let (after, layer) = (filling | formation.walls, formation.layer_of(filling));
            (layer <= LAST_ENTRY_LAYER).then(|| Some((after, self.share(after, layer)?))).flatten()
        };
        let early: Vec<_> =
            formation.fillings(0..16, LARGEST_ENTRY_RANK).into_iter().filter_map(early).collect();
        let best = early.iter().map(|&(_, share)| share).max().unwrap_or(0);
        early.into_iter().filter(|&(_, share)| share >= best - best / 10).map(|(after, _)| after).collect()
    }

    fn best_reply(&self, board: Packed, layer: usize) -> Option<u64> {
        let afters = board.slides().into_iter().filter(|&after| after != board);
        let valued = afters.filter_map(|Packed(after)| Some((after, self.share(after, layer)?)));
        valued.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(after, _)| after)
    }
}
