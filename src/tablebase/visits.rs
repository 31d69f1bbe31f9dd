//! The forward pass: the boards that play meets, and how well it does with those alone.

use rayon::prelude::*;

use super::formation::Formation;
use super::masked::{Slides, can_follow_a_slide, set_bits};
use super::numbering::Layer;
use super::risk::Risk;
use super::solver::Solution;
use super::table::{ENTRY_LAYERS, Table, Tablebase};
use crate::board::Packed;
use crate::cpu::Cpu;
use crate::rules::NEW_TILES;

/// An entry board has at least this share of the odds of the best board of its layer. So has a move that
/// another player might make.
const NEAR_ODDS: f32 = 0.5;
/// How often play is taken to make each such move in the place of the best. That keeps some boards
/// beside the best lines, where another player may hand over.
const STRAY: f32 = 1.0 / 256.0;
/// Many rare lines can meet in one board, so lines are followed that are this much rarer than wanted.
const SLACK: f32 = 16.0;

/// Which boards go into a tablebase, and how exactly.
#[derive(Clone, Copy, Debug)]
pub struct Keep {
    /// A board is kept if play meets it once in 2 to this power of tries.
    pub rarity: u8,
    /// The bits of a stored chance, from 1 to 16.
    pub bits: u8,
}

/// What becomes of the tries that start from the entry boards.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// The chance with the whole solution.
    pub best: f64,
    /// What the tablebase's moves give away, where the best one is missing or rounding hides it.
    pub given_away: f64,
    /// The share of tries that come to a position with a chance, for which the tablebase has no move.
    pub unanswered: f64,
    /// The chance with the tablebase alone, which counts those as lost.
    pub alone: f64,
    /// The share of its afterstates that have the walls in each placement.
    pub placements: Vec<f64>,
}

/// Boards, each with the share of tries that meet it.
type Flows = Vec<(u64, f32)>;

/// The moves of a position that stay in the formation: each afterstate, and its risk.
type Moves = [Option<(u64, Risk)>; 4];

impl Solution {
    /// The part of the solution that games need.
    pub fn tablebase(&self, keep: Keep) -> Tablebase {
        let (rarest, mut kept) = (0.5_f32.powi(keep.rarity.into()), Vec::new());
        let play = |moves: Moves, flow: f32, next: &mut Flows| {
            // The tablebase will choose by its rounded risks, so those decide which boards it needs.
            let moves = moves.map(|found| found.map(|(after, risk)| (after, risk.rounded(keep.bits))));
            let Some((best, least)) = best_of(moves) else { return };
            let is_other = |&&(after, risk): &&(u64, Risk)| after != best && risk.is_near(least, NEAR_ODDS);
            let (others, stray) = (moves.iter().flatten().filter(is_other), flow * STRAY);
            next.push((best, flow - stray * others.clone().count() as f32));
            next.extend(others.map(|&(after, _)| (after, stray)));
        };
        let visit =
            |after, risk: Risk, flow| kept.extend((flow >= rarest).then(|| (after, risk.rounded(keep.bits))));
        self.follow(rarest / SLACK, visit, play);
        Tablebase::from(Table::new(self.formation().clone(), kept))
    }

    /// Plays a tablebase of this formation against the whole solution, with every new tile at once.
    pub fn audit(&self, tablebase: &Tablebase) -> Audit {
        let (mut audit, mut placements) = (Audit::default(), vec![0.0; self.formation().placements.len()]);
        let stored = |(after, risk)| {
            Some((after, if risk == Risk::NONE { risk } else { tablebase.masked_risk(after)? }))
        };
        let play = |moves: Moves, flow: f32, next: &mut Flows| {
            let Some((_, least)) = best_of(moves) else { return };
            let chosen = best_of(moves.map(|found| stored(found?)));
            match moves
                .into_iter()
                .flatten()
                .find(|&(after, _)| chosen.is_some_and(|chosen| chosen.0 == after))
            {
                Some((after, risk)) => {
                    audit.given_away += f64::from(flow * (least.chance() - risk.chance()));
                    audit.alone += if risk == Risk::NONE { flow.into() } else { 0.0 };
                    next.push((after, flow));
                }
                None => audit.unanswered += f64::from(flow),
            }
        };
        let visit = |after, _, flow: f32| {
            self.formation().placement_of(after).into_iter().for_each(|at| placements[at] += f64::from(flow));
        };
        self.follow(0.0, visit, play);
        let entries = ENTRY_LAYERS.flat_map(|number| self.entries(number, &self.numbering.layer(number)));
        let all = placements.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        Audit {
            best: entries.map(|(_, risk, flow)| f64::from(risk.chance() * flow)).sum(),
            placements: placements.iter().map(|flow| flow / all).collect(),
            ..audit
        }
    }

    fn formation(&self) -> &Formation {
        &self.numbering.formation
    }

    /// Follows all tries from the entry boards on, but for lines with under `least` of them. `visit` hears
    /// of each afterstate, and `play` shares out the tries of each position among its moves.
    fn follow(
        &self,
        least: f32,
        mut visit: impl FnMut(u64, Risk, f32),
        mut play: impl FnMut(Moves, f32, &mut Flows),
    ) {
        let (slides, mut ahead) = (Slides::get(), [Flows::new(), Flows::new()]);
        for number in *ENTRY_LAYERS.start()..=self.formation().last_layer() {
            let (layer, positions) = (self.numbering.layer(number), merged(std::mem::take(&mut ahead[0])));
            ahead.swap(0, 1);
            let moves = |&(position, _): &(u64, f32)| {
                slides
                    .of(position)
                    .map(|after| self.find(number, &layer, after).filter(|_| after != position))
            };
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

    /// The afterstates of a layer at which tries start, each with its risk and its share of all tries.
    fn entries(&self, number: usize, layer: &Layer) -> Vec<(u64, Risk, f32)> {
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
fn best_of(moves: Moves) -> Option<(u64, Risk)> {
    moves.into_iter().flatten().min_by_key(|&(_, risk)| risk)
}

/// Each board once, with the sum of its flows.
fn merged(mut flows: Flows) -> Flows {
    // A float sum depends on its order, and a tablebase must be the same every time.
    flows.par_sort_unstable_by_key(|&(board, flow)| u128::from(board) << 32 | u128::from(flow.to_bits()));
    flows.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|own| own.1).sum())).collect()
}
