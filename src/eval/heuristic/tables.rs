//! A heuristic on the packed board: one lookup for each line.

use std::sync::Arc;

use super::{Heuristic, Shape};
use crate::board::{Board, Packed, RowTable, built_table};
use crate::eval::Evaluator;
use crate::rules::rating::{Order, Weights};
use crate::rules::row::{self, ROWS};

static MONOTONIC: &RowTable = built_table!("monotonic.bin");

/// Eight lines of this size add up within an `i32`.
const LARGEST_WORTH: i64 = 1 << 27;
const NO_MOVE: i32 = i32::MIN;

/// The worth of every row under one heuristic.
#[derive(Clone, Debug)]
pub struct RowTables {
    /// For columns and even rows, and for odd rows. `None` stands for the table that was built in.
    computed: Option<[Arc<RowTable>; 2]>,
    loss: f32,
}

impl RowTables {
    /// `None` when the weights are too large for 32-bit sums.
    pub fn new(heuristic: &Heuristic) -> Option<Self> {
        let loss = heuristic.weights.loss as f32;
        if heuristic.shape == Shape::Monotonic && heuristic.weights == Weights::MONOTONIC {
            return Some(Self { computed: None, loss });
        }
        let table = |order: Order| -> Option<Arc<RowTable>> {
            let worth = |row: usize| heuristic.rater.rate(&row::unpack(row as u16), order);
            let entry = |worth: i64| (worth.abs() <= LARGEST_WORTH).then(|| (worth as i32).to_le_bytes());
            (0..ROWS).map(worth).map(entry).collect::<Option<Arc<[_]>>>()?.try_into().ok()
        };
        let [even_order, odd_order] = heuristic.shape.orders();
        let even = table(even_order)?;
        let odd = if odd_order == even_order { Arc::clone(&even) } else { table(odd_order)? };
        Some(Self { computed: Some([even, odd]), loss })
    }

    /// The tables for rows, and for columns.
    #[inline(always)]
    fn by_axis(&self) -> [AxisTables<'_>; 2] {
        let [even, odd] = match &self.computed {
            Some([even, odd]) => [&**even, &**odd],
            None => [MONOTONIC; 2],
        };
        [AxisTables([even, odd]), AxisTables([even, even])]
    }
}

impl Evaluator<Packed> for RowTables {
    #[inline(always)]
    fn rate(&self, after: &Packed) -> f32 {
        let [rows, columns] = self.by_axis();
        (rows.sum(*after) + columns.sum(after.transposed())) as f32
    }

    #[inline(always)]
    fn lost(&self, board: &Packed) -> f32 {
        self.rate(board) - self.loss
    }

    /// A new tile changes one row and one column, so the four slides are made once and then patched.
    #[inline(always)]
    fn last_ply<const N: usize>(&self, after: &Packed, ranks: [u8; N]) -> [f32; N] {
        let [row_tables, column_tables] = self.by_axis();
        let rows = SlidLines::new(*after, row_tables, column_tables);
        let columns = SlidLines::new(after.transposed(), column_tables, row_tables);
        let mut sums = [0.0; N];
        for cell in after.empty_cells() {
            let (row, column) = (cell as usize / 16 % 4, cell as usize / 4 % 4);
            for (sum, rank) in sums.iter_mut().zip(ranks) {
                let best = rows.best_with(row, column, rank).max(columns.best_with(column, row, rank));
                *sum += if best == NO_MOVE { self.lost(&after.with_tile(cell, rank)) } else { best as f32 };
            }
        }
        sums
    }
}

/// The tables for the even and the odd lines of one axis.
#[derive(Clone, Copy)]
struct AxisTables<'a>([&'a RowTable; 2]);

impl AxisTables<'_> {
    #[inline(always)]
    fn worth(self, index: usize, line: u16) -> i32 {
        let table = if index.is_multiple_of(2) { self.0[0] } else { self.0[1] };
        i32::from_le_bytes(table[usize::from(line)])
    }

    #[inline(always)]
    fn sum(self, lines: Packed) -> i32 {
        let [a, b, c, d] = lines.rows();
        self.worth(0, a) + self.worth(1, b) + self.worth(2, c) + self.worth(3, d)
    }
}

/// The four lines of one axis, slid both ways, ready to have one of them replaced.
struct SlidLines<'a> {
    lines: [u16; 4],
    ways: [SlidOneWay; 2],
    along: AxisTables<'a>,
    across: AxisTables<'a>,
}

#[derive(Clone, Copy, Default)]
struct SlidOneWay {
    /// The slid board, transposed: its rows are the lines that cross ours.
    crossing: u64,
    /// For each line, the worth of the other three.
    others: [i32; 4],
    /// What the slide changed, as the two boards' difference.
    changes: u64,
}

impl<'a> SlidLines<'a> {
    #[inline(always)]
    fn new(board: Packed, along: AxisTables<'a>, across: AxisTables<'a>) -> Self {
        let mut ways = [SlidOneWay::default(); 2];
        for (way, slid) in ways.iter_mut().zip(board.slide_rows()) {
            let [a, b, c, d] = slid.rows();
            let worths = [along.worth(0, a), along.worth(1, b), along.worth(2, c), along.worth(3, d)];
            let total: i32 = worths.iter().sum();
            *way = SlidOneWay {
                crossing: slid.transposed().0,
                others: worths.map(|worth| total - worth),
                changes: slid.0 ^ board.0,
            };
        }
        Self { lines: board.rows(), ways, along, across }
    }

    /// The better of the two slides, with a new tile in cell `place` of line `index`.
    #[inline(always)]
    fn best_with(&self, index: usize, place: usize, rank: u8) -> i32 {
        let line = self.lines[index] | u16::from(rank) << (4 * place);
        let mut best = NO_MOVE;
        for (way, slid) in self.ways.iter().zip(Packed::slide_row(line)) {
            let crossing =
                way.crossing & !(FIRST_COLUMN << (4 * index)) | as_first_column(slid) << (4 * index);
            let worth = way.others[index] + self.along.worth(index, slid) + self.across.sum(Packed(crossing));
            let moves = way.changes & !(0xffff << (16 * index)) | u64::from(slid ^ line) != 0;
            best = best.max(std::hint::select_unpredictable(moves, worth, NO_MOVE));
        }
        best
    }
}

const FIRST_COLUMN: u64 = 0x000f_000f_000f_000f;

#[inline(always)]
fn as_first_column(line: u16) -> u64 {
    // Copies of more than three cells would overlap in the product, so the fourth moves alone.
    let line = u64::from(line);
    (((line & 0x0fff) * 0x0100_1001) & FIRST_COLUMN) | (line >> 12) << 48
}
