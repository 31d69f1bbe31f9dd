//! The forward pass: how often play meets each board.

use rayon::prelude::*;

use super::formation::Formation;
use super::masked::{Slides, can_follow_a_slide, set_bits};
use super::numbering::Layer;
use super::risk::Risk;
use super::solver::Solution;
use super::table::ENTRY_LAYERS;
use crate::board::Packed;
use crate::cpu::Cpu;
use crate::rules::NEW_TILES;

/// An entry board has at least this share of the odds of the best board of its layer. So has a move that
/// another player might make.
pub(super) const NEAR_ODDS: f32 = 0.5;

/// Boards, each with the share of tries that meet it.
pub(super) type Flows = Vec<(u64, f32)>;

/// The moves of a position that stay in the formation: each afterstate, and its risk.
pub(super) type Moves = [Option<(u64, Risk)>; 4];

impl Solution {
    pub(super) fn formation(&self) -> &Formation {
        &self.numbering.formation
    }

    /// Follows all tries from the entry boards on, but for lines with under `least` of them. `visit` hears
    /// of each afterstate, and `play` shares out the tries of each position among its moves.
    pub(super) fn follow(
        &self,
        least: f32,
        mut visit: impl FnMut(u64, Risk, f32),
        mut play: impl FnMut(Moves, f32, &mut Flows),
    ) {
        let mut ahead = [Flows::new(), Flows::new()];
        for number in *ENTRY_LAYERS.start()..=self.formation().last_layer() {
            let (layer, positions) = (self.numbering.layer(number), merged(std::mem::take(&mut ahead[0])));
            ahead.swap(0, 1);
            let moves = |&(position, _): &(u64, f32)| self.moves(number, &layer, position);
            let mut afterstates: Flows =
                self.entries(number, &layer).into_iter().map(|(after, _, flow)| (after, flow)).collect();
            for (moves, (_, flow)) in
                positions.par_iter().map(moves).collect::<Vec<_>>().into_iter().zip(positions)
            {
                play(moves, flow, &mut afterstates);
            }
            for (after, flow) in merged(afterstates).into_iter().filter(|&(_, flow)| flow >= least) {
                let Some((_, risk)) = self.find(number, &layer, after).filter(|found| found.1 != Risk::NONE)
                else {
                    continue;
                };
                visit(after, risk, flow);
                let empty = Packed(after).empty_bits();
                for ((rank, chance), positions) in NEW_TILES.into_iter().zip(&mut ahead) {
                    let flow = flow * chance as f32 / empty.count_ones() as f32;
                    positions.extend(set_bits(empty).map(|place| (after | u64::from(rank) << place, flow)));
                }
            }
        }
    }

    pub(super) fn moves(&self, number: usize, layer: &Layer, position: u64) -> Moves {
        let found = |after| self.find(number, layer, (after != position).then_some(after)?);
        Slides::get().of(position).map(found)
    }

    /// The afterstates of a layer at which tries start, each with its risk and its share of all tries.
    pub(super) fn entries(&self, number: usize, layer: &Layer) -> Vec<(u64, Risk, f32)> {
        if !ENTRY_LAYERS.contains(&number) {
            return Vec::new();
        }
        let boards = layer.patterns.clone().flat_map(|at| {
            let (pattern, block) = (self.numbering.patterns[at].1, layer.blocks[at]);
            let board = move |filling| pattern | Cpu::detect().deposit_bits(filling, block.cells);
            self.numbering
                .runs(block)
                .flat_map(move |(high, lows)| lows.iter().map(move |&low| board(high | u64::from(low))))
        });
        let mut entries: Vec<_> = boards
            .filter(|&board| can_follow_a_slide(board))
            .filter_map(|after| self.find(number, layer, after))
            .collect();
        let Some(least) = entries.iter().map(|&(_, risk)| risk).min() else { return Vec::new() };
        entries.retain(|&(_, risk)| risk.is_near(least, NEAR_ODDS));
        let flow = 1.0 / (entries.len() * ENTRY_LAYERS.count()) as f32;
        entries.into_iter().map(|(after, risk)| (after, risk, flow)).collect()
    }
}

/// The first of equals, as a bot chooses.
pub(super) fn best_of(moves: Moves) -> Option<(u64, Risk)> {
    moves.into_iter().flatten().min_by_key(|&(_, risk)| risk)
}

/// Each board once, with the sum of its flows.
fn merged(mut flows: Flows) -> Flows {
    // A float sum depends on its order, and a tablebase must be the same every time.
    flows.par_sort_unstable_by_key(|&(board, flow)| u128::from(board) << 32 | u128::from(flow.to_bits()));
    flows.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|own| own.1).sum())).collect()
}
