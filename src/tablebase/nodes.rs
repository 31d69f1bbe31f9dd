//! The solver's inner loops: valuing one layer's chance nodes, and its max nodes.
//!
//! Both take the boards in batches, and each step is a short loop over a batch. Those that only shift
//! bits become vector code, and the boards that need no more work drop out without a branch.

use rayon::prelude::*;

use super::fillings;
use super::masked::{Slides, can_follow_a_slide, set_bits, wall_cells};
use super::numbering::{Block, FIRST, Layer, Numbering};
use crate::board::Packed;
use crate::cpu::Cpu;
use crate::rules::mean;

const BATCH: usize = 256;

/// Boards of one pattern with consecutive numbers.
struct Batch<'a> {
    cpu: Cpu,
    pattern_number: usize,
    boards: &'a [u64],
    /// One for each board, and 0 at first.
    chances: &'a mut [f32],
}

/// Values a layer's afterstates, from the positions of the next two layers. A new tile leaves the
/// pattern as it is, so this works on fillings alone.
pub fn chance_nodes(
    numbering: &Numbering,
    layer: &Layer,
    ahead: [(&Layer, &[f32]); 2],
    discount: f32,
    afterstates: &mut [f32],
) {
    each_batch(
        numbering,
        layer,
        afterstates,
        #[inline(always)]
        |Batch { cpu, pattern_number, boards, chances }, (): &mut ()| {
            let block = layer.blocks[pattern_number];
            let cells = fillings::CELL_BITS & ((1 << (3 * block.cell_count())) - 1);
            let [with_two, with_four] =
                ahead.map(|(layer, positions)| (layer.blocks[pattern_number], positions));
            let value = |(block, positions): (Block, &[f32]), filling: u64| match block.cells {
                0 => 0.0,
                _ => positions[block.first as usize + numbering.fillings.number(filling, block.sum as usize)],
            };
            for (boards, chances) in boards.chunks(64).zip(chances.chunks_mut(64)) {
                let mut chosen = 0;
                for (at, &board) in boards.iter().enumerate() {
                    chosen |= u64::from(can_follow_a_slide(board)) << at;
                }
                for at in set_bits(chosen) {
                    let filling = cpu.extract_bits(boards[at as usize], block.cells);
                    let (empty, mut sums) = (!(filling | filling >> 1 | filling >> 2) & cells, [0.0; 2]);
                    for place in set_bits(empty) {
                        sums[0] += value(with_two, filling | 1 << place);
                        sums[1] += value(with_four, filling | 2 << place);
                    }
                    chances[at as usize] = mean(sums, empty.count_ones()) * discount;
                }
            }
        },
    );
}

/// What [`max_nodes`] works in.
struct Scratch {
    /// By direction, and then by board.
    afters: [[u64; BATCH]; 4],
    /// For each of those, its [`wall_cells`], or 0 if the move changes nothing.
    walls: [[u64; BATCH]; 4],
    /// The places in `afters` of those that may be in the formation.
    candidates: [u16; 4 * BATCH],
}

impl Default for Scratch {
    fn default() -> Self {
        Self { afters: [[0; BATCH]; 4], walls: [[0; BATCH]; 4], candidates: [0; 4 * BATCH] }
    }
}

/// Values a layer's positions, with the player to move, from its afterstates.
pub fn max_nodes(numbering: &Numbering, layer: &Layer, afterstates: &[f32], positions: &mut [f32]) {
    let slides = Slides::get();
    each_batch(
        numbering,
        layer,
        positions,
        #[inline(always)]
        |Batch { cpu, boards, chances, .. }, Scratch { afters, walls, candidates }: &mut Scratch| {
            let (count, [right, up, left, down]) = (boards.len().min(BATCH), &mut *afters);
            for at in 0..count {
                up[at] = Packed(boards[at]).transposed().0;
            }
            for at in 0..count {
                [left[at], right[at]] = slides.of_rows(boards[at]);
                [up[at], down[at]] = slides.of_rows(up[at]);
            }
            for at in 0..count {
                [up[at], down[at]] = [Packed(up[at]).transposed().0, Packed(down[at]).transposed().0];
            }
            let mut found = 0;
            for (way, (afters, walls)) in afters.iter().zip(walls).enumerate() {
                for at in 0..count {
                    walls[at] = if afters[at] == boards[at] { 0 } else { wall_cells(afters[at]).into() };
                }
                for (at, &walls) in walls[..count].iter().enumerate() {
                    candidates[found % (4 * BATCH)] = (way * BATCH + at) as u16;
                    found += usize::from(numbering.has_walls_in(walls as u16));
                }
            }
            for &at in &candidates[..found] {
                let (_, number) = numbering.find(cpu, layer, afters.as_flattened()[usize::from(at)]);
                // Chances are never negative, so their bits are in the same order, and compare with no branch.
                let best = &mut chances[usize::from(at) % BATCH];
                *best = f32::from_bits(afterstates[number].to_bits().max(best.to_bits()));
            }
        },
    );
}

/// Calls `fill` for all boards of a layer, with the patterns shared out among the threads.
#[inline(always)]
fn each_batch<S: Default>(
    numbering: &Numbering,
    layer: &Layer,
    chances: &mut [f32],
    fill: impl Fn(Batch, &mut S) + Sync,
) {
    let (mut rest, cpu) = (&mut chances[FIRST..], Cpu::detect());
    let with_chances =
        |number: usize| Some((number, rest.split_off_mut(..numbering.length(layer.blocks[number]))?));
    let tasks: Vec<_> = layer.patterns.clone().filter_map(with_chances).collect();
    tasks.into_par_iter().for_each_init(
        <(Vec<u64>, S)>::default,
        |(boards, scratch), (pattern_number, chances)| {
            cpu.run(
                #[inline(always)]
                || {
                    let (pattern, block) =
                        (numbering.patterns[pattern_number].1, layer.blocks[pattern_number]);
                    let (mut runs, mut used) = (numbering.runs(block), 0);
                    boards.clear();
                    for chances in chances.chunks_mut(BATCH) {
                        if boards.len() - used < chances.len() {
                            boards.drain(..std::mem::take(&mut used));
                        }
                        while boards.len() < chances.len() {
                            let Some((high, lows)) = runs.next() else { return };
                            let start = boards.len();
                            boards.resize(start + lows.len(), 0);
                            for (board, &low) in boards[start..].iter_mut().zip(lows) {
                                *board = pattern | cpu.deposit_bits(high | u64::from(low), block.cells);
                            }
                        }
                        chances.fill(0.0);
                        let boards = &boards[used..used + chances.len()];
                        used += chances.len();
                        fill(Batch { cpu, pattern_number, boards, chances }, scratch);
                    }
                },
            );
        },
    );
}
