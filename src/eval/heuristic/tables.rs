//! A heuristic on the packed board: one lookup for each line.

use std::borrow::Cow;

use super::{Heuristic, Shape};
use crate::board::{Packed, RowTable, built_table};
use crate::cpu::Cpu;
use crate::eval::{Evaluator, plain_last_ply};
use crate::rules::rating::{LineRater, Weights};
use crate::rules::row::{self, ROWS};

static MONOTONIC: &RowTable = built_table!("monotonic.bin");

/// Four lines of this size add up within an `i32`, with three bits to spare.
const LARGEST_WORTH: i64 = (1 << 26) - 1;

/// The worth of every row under one heuristic.
#[derive(Debug)]
pub struct RowTables {
    /// One table, and a second where odd rows are rated differently.
    tables: Cow<'static, [RowTable]>,
    loss: f32,
    #[cfg(target_arch = "x86_64")]
    kernel: Option<super::avx2::Kernel>,
}

impl RowTables {
    /// `None` when the weights are too large for 32-bit sums.
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub fn new(heuristic: &Heuristic, cpu: Cpu) -> Option<Self> {
        let tables = Self::worths(heuristic)?;
        Some(Self {
            #[cfg(target_arch = "x86_64")]
            kernel: super::avx2::Kernel::new(&tables, cpu),
            tables,
            loss: heuristic.loss,
        })
    }

    fn worths(heuristic: &Heuristic) -> Option<Cow<'static, [RowTable]>> {
        let rater = heuristic.lines.rater();
        if heuristic.shape == Shape::Monotonic && *rater == LineRater::new(&Weights::MONOTONIC) {
            return Some(std::slice::from_ref(MONOTONIC).into());
        }
        let mut orders = heuristic.shape.orders().to_vec();
        orders.dedup();
        let mut entries = Vec::with_capacity(orders.len() * ROWS);
        for order in orders {
            for row in 0..ROWS {
                let worth = rater.rate(&row::unpack(row as u16), order);
                entries.push((worth.abs() <= LARGEST_WORTH).then(|| (worth as i32).to_le_bytes())?);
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
    #[inline(always)]
    fn rate(&self, after: &Packed) -> f32 {
        let [even, odd] = self.even_and_odd();
        (sum_of_rows(*after, even, odd) + sum_of_rows(after.transposed(), even, even)) as f32
    }

    #[cold]
    fn lost(&self, board: &Packed) -> f32 {
        self.rate(board) - self.loss
    }

    #[inline(always)]
    fn last_ply<const N: usize>(&self, after: &Packed, ranks: [u8; N]) -> [f32; N] {
        #[cfg(target_arch = "x86_64")]
        if let Some(kernel) = &self.kernel {
            return kernel.last_ply(self.even_and_odd(), *after, ranks, |board| self.lost(&board));
        }
        plain_last_ply(self, after, ranks)
    }
}

#[inline(always)]
pub(super) fn worth(table: &RowTable, line: u16) -> i32 {
    i32::from_le_bytes(table[usize::from(line)])
}

#[inline(always)]
fn sum_of_rows(board: Packed, even: &RowTable, odd: &RowTable) -> i32 {
    let [a, b, c, d] = board.rows();
    worth(even, a) + worth(odd, b) + worth(even, c) + worth(odd, d)
}
