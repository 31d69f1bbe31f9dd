//! The forward pass: how often play meets each board.

use rayon::prelude::*;

use super::formation::{Formation, Placement};
use super::masked::{Slides, can_follow_a_slide, set_bits};
use super::numbering::Layer;
use super::risk::Risk;
use super::solver::Solution;
use super::table::ENTRY_LAYERS;
use crate::board::Packed;
use crate::cpu::Cpu;
use crate::rules::NEW_TILES;

/// An entry board has at least this share of the odds of the best board of its layer.
const NEAR_ODDS: f32 = 0.5;

/// Boards, each with the share of tries that meet it.
pub(super) type Flows = Vec<(u64, f32)>;

/// The moves of a position that stay in the formation: each afterstate, and its risk.
pub(super) type Moves = [Option<(u64, Risk)>; 4];

impl Solution {
    pub(super) fn formation(&self) -> &Formation {
        &self.numbering.formation
    }

    /// Whether a phase can start on a board with a chance. If not, a tablebase would be empty.
    pub fn has_entries(&self) -> bool {
        ENTRY_LAYERS.into_iter().any(|number| !self.entries(number, &self.numbering.layer(number)).is_empty())
    }

    /// Follows all tries from the entry boards on, but for lines with under `least` of them. `play` gets
    /// the number of each layer and its positions' moves and flows, and says where the flows go.
    pub(super) fn follow(&self, least: f32, mut play: impl FnMut(usize, Vec<(Moves, f32)>) -> Flows) {
        let mut ahead = [Flows::new(), Flows::new()];
        for number in *ENTRY_LAYERS.start()..=self.formation().last_layer() {
            let (layer, positions) = (self.numbering.layer(number), merged(std::mem::take(&mut ahead[0])));
            ahead.swap(0, 1);
            let moves = |&(position, flow): &(u64, f32)| (self.moves(number, &layer, position), flow);
            let mut afterstates = play(number, positions.par_iter().map(moves).collect());
            afterstates
                .extend(self.entries(number, &layer).into_iter().map(|(after, _, flow)| (after, flow)));
            for (after, flow) in merged(afterstates).into_iter().filter(|&(_, flow)| flow >= least) {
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

    /// The afterstates at which tries start, each with its risk and its share of all tries. Every entry
    /// placement has the same share, since the solver cannot know which of them a bot will come to.
    pub(super) fn entries(&self, number: usize, layer: &Layer) -> Vec<(u64, Risk, f32)> {
        if !ENTRY_LAYERS.contains(&number) {
            return Vec::new();
        }
        let placements = &self.formation().placements[..self.formation().entries];
        let good_boards = |placement| {
            let mut boards = self.early_boards(number, layer, placement);
            let least = boards.iter().map(|&(_, risk)| risk).min()?;
            boards.retain(|&(_, risk)| risk.is_near(least, NEAR_ODDS));
            Some(boards)
        };
        let groups: Vec<_> = placements.iter().filter_map(good_boards).collect();
        let with_shares = |boards: &Vec<(u64, Risk)>| {
            let share = 1.0 / (boards.len() * groups.len() * ENTRY_LAYERS.count()) as f32;
            boards.iter().map(|&(after, risk)| (after, risk, share)).collect::<Vec<_>>()
        };
        groups.iter().flat_map(with_shares).collect()
    }

    /// The afterstates of an entry layer that have their walls in a placement, and a chance.
    pub(super) fn early_boards(
        &self,
        number: usize,
        layer: &Layer,
        placement: &Placement,
    ) -> Vec<(u64, Risk)> {
        // No large tile is built by then, so the walls are the whole pattern.
        let (walls, block) = self.numbering.block(layer, placement.walls);
        let board = |filling| walls | Cpu::detect().deposit_bits(filling, block.cells);
        let runs = self.numbering.runs(block);
        runs.flat_map(|(high, lows)| lows.iter().map(move |&low| board(high | u64::from(low))))
            .filter(|&board| can_follow_a_slide(board))
            .filter_map(|after| self.find(number, layer, after))
            .collect()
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
