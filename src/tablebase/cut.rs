//! Cutting a solution down to the boards that games need.
//!
//! A probe plays the best of the moves that are kept. Where it has a poor move and lacks a good one, that
//! would be a blunder. So after the boards that play meets are chosen, every position that can slide to
//! one of them is checked, and its best move is kept too if need be.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::risk::Risk;
use super::solver::Solution;
use super::table::{Table, Tablebase};
use super::unslide::Unslides;
use super::visits::{Flows, Moves, NEAR_ODDS, best_of};

/// How often play is taken to make each nearly best move in the place of the best. That keeps some boards
/// beside the best lines, where another player may hand over.
const STRAY: f32 = 1.0 / 256.0;
/// Many rare lines can meet in one board, so lines are followed that are this much rarer than wanted.
const SLACK: f32 = 16.0;

/// Which boards go into a tablebase, and how exactly.
#[derive(Clone, Copy, Debug)]
pub struct Keep {
    /// A board is kept if one try in 2 to this power meets it, and then succeeds.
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
    pub fn tablebase(&self, keep: Keep) -> Tablebase {
        let (mut layers, unslides) = (self.most_met(keep), Unslides::new());
        let layers_by_number = layers.par_iter_mut().enumerate();
        layers_by_number.for_each(|(number, kept)| self.add_better_moves(number, kept, keep, &unslides));
        Tablebase::from(Table::new(self.formation().clone(), layers.into_iter().flatten().collect()))
    }

    fn most_met(&self, keep: Keep) -> Vec<Kept> {
        let (formation, rarest) = (self.formation(), 0.5_f32.powi(keep.rarity.into()));
        let mut layers = vec![Kept::new(); formation.last_layer() + 1];
        let play = |moves: Moves, flow: f32, next: &mut Flows| {
            let moves = rounded(moves, keep);
            let Some((best, least)) = best_of(moves) else { return };
            let is_other = |&&(after, risk): &&(u64, Risk)| after != best && risk.is_near(least, NEAR_ODDS);
            let (others, stray) = (moves.iter().flatten().filter(is_other), flow * STRAY);
            next.push((best, flow - stray * others.clone().count() as f32));
            next.extend(others.map(|&(after, _)| (after, stray)));
        };
        let visit = |after, risk: Risk, flow: f32| {
            if flow * risk.chance() >= rarest {
                layers[formation.layer_of(after)].insert(after, risk.rounded(keep.bits));
            }
        };
        self.follow(rarest / SLACK, visit, play);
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
