//! A heuristic on the packed board: one lookup for each line.

use std::borrow::Cow;

use super::any_size::{Heuristic, Pattern};
use super::line::LineEvaluator;
use super::weights::Weights;
use super::worst::WorstPrices;
use crate::board::rules::row::{self, ROWS};
use crate::board::{Board, Packed, RowTable, built_table, entry};
use crate::cpu::Cpu;
use crate::engine::eval::{Evaluator, highest};

built_table!(static MONOTONIC = "monotonic.bin" or |ranks| {
    LineEvaluator::new(&Weights::MONOTONIC).evaluate(&ranks, super::line::Order::Either) as u32
});

/// Four lines of this size add up within an `i32`, with three bits to spare.
const LARGEST_ENTRY: i64 = (1 << 26) - 1;

/// The evaluation of every row under one heuristic.
#[derive(Debug)]
pub struct RowTables {
    /// One table, and a second where odd rows have another order.
    tables: Cow<'static, [RowTable]>,
    loss: f32,
    worst: WorstPrices,
    #[cfg(target_arch = "x86_64")]
    kernel: Option<super::avx2::Kernel>,
}

impl RowTables {
    /// `None` when the weights are too large for 32-bit sums.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn new(heuristic: &Heuristic, cpu: Cpu) -> Option<Self> {
        let tables = Self::tables(heuristic)?;
        Some(Self {
            #[cfg(target_arch = "x86_64")]
            kernel: super::avx2::Kernel::new(&tables, cpu),
            tables,
            loss: heuristic.loss(),
            worst: heuristic.worst.clone(),
        })
    }

    fn tables(heuristic: &Heuristic) -> Option<Cow<'static, [RowTable]>> {
        let lines = &heuristic.lines;
        if heuristic.pattern == Pattern::Monotonic && *lines == LineEvaluator::new(&Weights::MONOTONIC) {
            return Some(MONOTONIC.as_chunks().0.into());
        }
        let mut orders = heuristic.pattern.orders().to_vec();
        orders.dedup();
        let mut entries = Vec::with_capacity(orders.len() * ROWS);
        for order in orders {
            for row in 0..ROWS {
                let eval = lines.evaluate(&row::unpack(row as u16), order);
                entries.push((eval.abs() <= LARGEST_ENTRY).then(|| (eval as i32).to_le_bytes())?);
            }
        }
        Some(entries.as_chunks().0.to_vec().into())
    }

    /// The table for columns and even rows, and the table for odd rows.
    #[inline(always)]
    fn even_and_odd(&self) -> [&RowTable; 2] {
        [&self.tables[0], &self.tables[self.tables.len() - 1]]
    }
}

impl Evaluator<Packed> for RowTables {
    const HAS_LAST_PLY: bool = true;

    #[inline(always)]
    fn evaluate(&self, afterstate: &Packed) -> f32 {
        let [even, odd] = self.even_and_odd();
        (sum_of_rows(*afterstate, even, odd) + sum_of_rows(afterstate.transposed(), even, even)) as f32
    }

    fn lost(&self, root: &Packed) -> f32 {
        self.worst.lost(&root.ranks(), self.loss)
    }

    #[inline(always)]
    fn last_ply<const N: usize>(
        &self,
        afterstates: &[Packed],
        lost: f32,
        mut found: impl FnMut(usize, [f32; N]),
    ) {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = &self.kernel {
            return kernel.last_ply(afterstates, lost, found);
        }
        for (index, afterstate) in afterstates.iter().enumerate() {
            let (slides, mut sums) = (afterstate.slides_after_tile(), [0.0; N]);
            for cell in afterstate.empty_cells() {
                for (sum, rank) in sums.iter_mut().zip(3 - N as u8..) {
                    let board = afterstate.with_tile(cell, rank);
                    let best = highest(self.evaluate_moves(&board, &slides(cell, rank)));
                    *sum += if best == f32::NEG_INFINITY { lost } else { best };
                }
            }
            found(index, sums);
        }
    }
}

#[inline(always)]
fn sum_of_rows(board: Packed, even: &RowTable, odd: &RowTable) -> i32 {
    let [a, b, c, d] = board.rows();
    entry(even, a) + entry(odd, b) + entry(even, c) + entry(odd, d)
}
