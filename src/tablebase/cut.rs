//! Cutting a solution down to the boards that games need.
//!
//! First come the boards that play from the entries needs. But a probe plays the best of the moves that are
//! kept, so any other position that has a poor one and lacks a good one would get a blunder. Every position
//! that can slide to a kept board is therefore checked, and its best move is kept too if need be.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::cover::{BRIDGE_LOSS, cover, preferred};
use super::risk::Risk;
use super::solver::Solution;
use super::table::Table;
use super::unslide::Unslides;
use super::visits::{Moves, best_of};

/// Many rare lines can meet in one board, so lines are followed that are this much rarer than wanted.
const SLACK: f32 = 16.0;

/// Which boards go into a tablebase, and how exactly.
#[derive(Clone, Copy, Debug)]
pub struct Keep {
    /// A board is kept if one try in 2 to this power meets it, succeeds from it, and has no other move as good.
    pub rarity: u8,
    /// The bits of a stored chance, from 1 to 16.
    pub bits: u8,
    /// The most chance that a probe's move may give away, in any position, besides what rounding hides.
    pub tolerance: f32,
}

/// The afterstates of one layer.
type Kept = BTreeMap<u64, Risk>;

impl Solution {
    /// The part of the solution that games need.
    pub fn tablebase(&self, keep: Keep) -> Table {
        let (mut layers, unslides) = (self.most_needed(keep), Unslides::new());
        let layers_by_number = layers.par_iter_mut().enumerate();
        layers_by_number.for_each(|(number, kept)| self.add_better_moves(number, kept, keep, &unslides));
        Table::new(self.formation().clone(), layers.into_iter().flatten().collect())
    }

    fn most_needed(&self, keep: Keep) -> Vec<Kept> {
        let rarest = 0.5_f32.powi(keep.rarity.into());
        let mut layers = vec![Kept::new(); self.formation().last_layer() + 1];
        self.follow(rarest / SLACK, |number, mut positions| {
            positions.par_iter_mut().for_each(|(moves, _)| *moves = preferred(*moves, keep.bits));
            let kept = cover(&positions, rarest * BRIDGE_LOSS);
            let is_kept = |&(after, risk): &(u64, Risk)| {
                risk == Risk::NONE || kept.binary_search_by_key(&after, |own| own.0).is_ok()
            };
            // A bridge is taken to find the best move.
            let play = |&(moves, flow): &(Moves, f32)| {
                let (after, risk) = moves.into_iter().flatten().find(is_kept).or(best_of(moves))?;
                (risk != Risk::NONE).then_some((after, flow))
            };
            layers[number] = kept.iter().map(|&(after, risk)| (after, risk.rounded(keep.bits))).collect();
            positions.par_iter().filter_map(play).collect()
        });
        layers
    }

    /// What is added is checked in its turn. It is better than what called for it, so this soon ends.
    fn add_better_moves(&self, number: usize, kept: &mut Kept, keep: Keep, unslides: &Unslides) {
        let layer = self.numbering.layer(number);
        let mut unchecked: Vec<_> = kept.iter().map(|(&after, &risk)| (after, risk)).collect();
        let ceiling = self.best_chance(number);
        while let Some((after, risk)) = unchecked.pop() {
            if risk.chance() + keep.tolerance >= ceiling {
                continue;
            }
            unslides.each_position(self.formation(), after, |position| {
                let moves = rounded(self.moves(number, &layer, position), keep);
                let Some(best @ (_, least)) = best_of(moves) else { return };
                let is_good = |risk: Risk| risk.chance() + keep.tolerance >= least.chance();
                let will_do = |(after, risk): (u64, Risk)| {
                    is_good(risk) && (risk == Risk::NONE || kept.contains_key(&after))
                };
                if !is_good(risk) && !moves.into_iter().flatten().any(will_do) {
                    kept.insert(best.0, least);
                    unchecked.push(best);
                }
            });
        }
    }
}

/// The tablebase will choose by its rounded risks, so those decide which boards it needs.
fn rounded(moves: Moves, keep: Keep) -> Moves {
    moves.map(|found| found.map(|(after, risk)| (after, risk.rounded(keep.bits))))
}
