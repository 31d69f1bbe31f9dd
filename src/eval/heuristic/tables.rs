//! A heuristic on the packed board: one lookup for each line.

use std::borrow::Cow;

use super::{Heuristic, Shape, last_ply};
use crate::board::{Packed, RowTable, built_table};
use crate::eval::Evaluator;
use crate::rules::rating::Weights;
use crate::rules::row::{self, ROWS};

static MONOTONIC: &RowTable = built_table!("monotonic.bin");

/// Eight lines of this size add up within an `i32`.
const LARGEST_WORTH: i64 = 1 << 27;

/// The worth of every row under one heuristic.
#[derive(Clone, Debug)]
pub struct RowTables {
    /// One table, and a second where odd rows are rated differently.
    tables: Cow<'static, [RowTable]>,
    loss: f32,
}

impl RowTables {
    /// `None` when the weights are too large for 32-bit sums.
    pub fn new(heuristic: &Heuristic) -> Option<Self> {
        let loss = heuristic.weights.loss as f32;
        if heuristic.shape == Shape::Monotonic && heuristic.weights == Weights::MONOTONIC {
            return Some(Self { tables: std::slice::from_ref(MONOTONIC).into(), loss });
        }
        let mut orders = heuristic.shape.orders().to_vec();
        orders.dedup();
        let mut entries = Vec::with_capacity(orders.len() * ROWS);
        for order in orders {
            for row in 0..ROWS {
                let worth = heuristic.rater.rate(&row::unpack(row as u16), order);
                entries.push((worth.abs() <= LARGEST_WORTH).then(|| (worth as i32).to_le_bytes())?);
            }
        }
        Some(Self { tables: entries.as_chunks().0.to_vec().into(), loss })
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

    #[inline(always)]
    fn lost(&self, board: &Packed) -> f32 {
        self.rate(board) - self.loss
    }

    #[inline(always)]
    fn last_ply<const N: usize>(&self, after: &Packed, ranks: [u8; N]) -> [f32; N] {
        let sums = last_ply::sums(self.even_and_odd(), *after, |board| self.lost(&board));
        ranks.map(|rank| sums[usize::from(rank) - 1])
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
