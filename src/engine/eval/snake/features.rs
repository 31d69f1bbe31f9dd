//! Which weights a board selects. All are placed from the head, so they serve every length of chain and every height
//! of board.
//!
//! The *window* is the head's row and the three below it, with every wall as one symbol. A tuple is two pairs of its
//! cells: each square, each run of four in a row, and each column. Three more weights say how near the board is to
//! having no safe move, which no tuple can see.

use std::collections::BTreeMap;

use super::chain::{Chain, MOST_LOOSE};
use crate::board::Words;
use crate::board::words::{LOWS, TOPS, along};

/// The symbol of a wall, and of a cell below the board.
const WALL: u64 = MOST_LOOSE as u64 + 1;
const SYMBOLS: u64 = WALL + 1;
/// Stands for any pair. Each pair alone has a weight too, which gives a rare tuple a good first guess.
pub const ANY: usize = (SYMBOLS * SYMBOLS) as usize;
/// A table has a row for each first pair, and a column for each second.
pub const SIDE: usize = ANY + 1;
pub const WIDTHS: std::ops::RangeInclusive<usize> = 4..=5;
pub const MOST_TUPLES: usize = 3 * 4 + 3 * 2 + 5;
pub const SUMMARIES: usize = 3;
const SUMMARY_LENGTH: usize = 1 << 14;

/// Where each tuple's table starts.
#[derive(Debug)]
pub struct Layout {
    /// By the board's width, and the head's place in its row.
    starts: [[[u32; MOST_TUPLES]; 5]; 6],
    pub tables: usize,
}

impl Layout {
    pub fn new() -> Self {
        let (mut starts, mut tables) = ([[[0; MOST_TUPLES]; 5]; 6], BTreeMap::new());
        for (width, head) in WIDTHS.flat_map(|width| (0..width).map(move |head| (width, head))) {
            // In the order of `select`: how wide the tuple is, and its row.
            let shapes = [(2, 0), (4, 0), (2, 1), (4, 1), (2, 2), (4, 2), (1, 0)];
            let tuples =
                shapes.into_iter().flat_map(|(span, row)| (0..=width - span).map(move |at| (span, row, at)));
            for (start, (span, row, at)) in starts[width][head].iter_mut().zip(tuples) {
                let key = (width, span, row, at as isize - head as isize, at == 0, at + span == width);
                let count = tables.len();
                *start = (*tables.entry(key).or_insert(count) * SIDE * SIDE) as u32;
            }
        }
        Self { starts, tables: tables.len() }
    }

    /// The count of all weights.
    pub fn length(&self) -> usize {
        (self.tables * SIDE * SIDE + WIDTHS.count() * SUMMARIES * SUMMARY_LENGTH).next_multiple_of(64)
    }

    /// Calls `visit` with each tuple's table and its two pairs. Returns the indices of the other weights, and whether
    /// the next tile may force a move that shifts a wall.
    #[inline(always)]
    pub fn select<const N: usize>(
        &self,
        board: &Words<N>,
        chain: Chain,
        mut visit: impl FnMut(usize, usize, usize),
    ) -> ([usize; SUMMARIES], bool) {
        let (width, window) = (board.size().columns().min(*WIDTHS.end()), window(board, chain));
        let mut starts = self.starts[width][chain.head.1].iter();
        let mut visit_all = |mut first: u64, mut second: u64, count: usize| {
            for &start in starts.by_ref().take(count) {
                visit(start as usize, usize::from(first as u8), usize::from(second as u8));
                (first, second) = (first >> 8, second >> 8);
            }
        };
        // Each byte is a pair: a cell with the one below it, or with the next in its row.
        let upright = |row: usize| window[row] * SYMBOLS + window[row + 1];
        for (row, &cells) in window[..3].iter().enumerate() {
            let flat = cells * SYMBOLS + (cells >> 8);
            visit_all(upright(row), upright(row) >> 8, width - 1);
            visit_all(flat, flat >> 16, width - 3);
        }
        visit_all(upright(0), upright(2), width);
        let first = self.tables * SIDE * SIDE + (width - WIDTHS.start()) * SUMMARIES * SUMMARY_LENGTH;
        let ([stuck, phase, shape], is_exposed) = summaries(board, chain);
        ([first + stuck, first + SUMMARY_LENGTH + phase, first + 2 * SUMMARY_LENGTH + shape], is_exposed)
    }
}

/// The last row stands for all that are left, so that no tile can be hidden.
#[inline(always)]
fn window<const N: usize>(board: &Words<N>, Chain { head: (top, head), .. }: Chain) -> [u64; 4] {
    let (rows, width) = (&board.rows()[..board.size().rows().min(N)], board.size().columns());
    let mut window: [u64; 4] = std::array::from_fn(|row| rows.get(top + row).copied().unwrap_or(WALL * LOWS));
    for &row in rows.iter().skip(top + 4) {
        let is_larger = (((row | TOPS) - window[3]) >> 7 & LOWS) * 0xff;
        window[3] = row & is_larger | window[3] & !is_larger;
    }
    window = window.map(|row| along(row, top % 2 == 1, width));
    let walls = (1 << (8 * head)) - 1;
    window[0] = window[0] & !walls | (WALL * LOWS) & walls;
    window
}

/// Three numbers: the safe moves that are left, the room, and the outline of the small tiles.
#[inline(always)]
fn summaries<const N: usize>(board: &Words<N>, chain: Chain) -> ([usize; SUMMARIES], bool) {
    let (size, (top, head), empty) = (board.size(), chain.head, board.empty_bits());
    let count = |cells: u64, most: usize| (cells.count_ones() as usize).min(most);
    let equal = |lines: &[u64; N]| {
        // Each pair of lines marks its equal tiles in a bit of its own.
        let pairs =
            (1..N).map(|at| ((TOPS - (lines[at] ^ lines[at - 1])) & !(TOPS - lines[at]) & TOPS) >> at);
        count(pairs.fold(0, |all, pairs| all | pairs), 2)
    };
    let pairs = 3 * equal(board.columns()) + equal(board.rows());

    // Up and toward the walls are safe for as long as there is a pair, or a tile has an empty cell ahead of it.
    let all = (LOWS >> (8 * (8 - size.rows()))) * ((1 << size.columns()) - 1);
    let sideways =
        |cells: u64, leftward: bool| if leftward { (cells & !LOWS) >> 1 } else { cells << 1 & !LOWS };
    let ahead = |cells: u64| (cells >> 8 | sideways(cells, top % 2 == 0)) & all;
    let (tiles, gaps) = (all & !empty, ahead(all & !empty) & empty);
    let blocking = match gaps.count_ones() {
        _ if pairs > 0 => 0,
        0 => count(empty & !(empty << 8 | sideways(empty, top % 2 == 1)), 4),
        1 => usize::from(ahead(gaps) & empty == 0),
        _ => 0,
    };

    let from = |cells: u64, row: usize| cells.checked_shr(8 * (top + row) as u32).unwrap_or(0);
    let holes = |row: usize| count(from(empty, row) & 0xff, 3);
    let (has_walls, rows_left) = (usize::from(head > 0), size.rows().saturating_sub(top + 1).min(3));
    let pack =
        |digits: [(usize, usize); 6]| digits.iter().fold(0, |number, (digit, base)| number * base + digit);
    // What is left then is away from the walls, which only a full row survives, or with whole rows, down.
    let is_exposed = blocking > 0
        && (head > 0 && holes(0) > 0
            || tiles.count_ones() as usize + 1 == size.columns() * (8 - tiles.leading_zeros() as usize / 8));
    let numbers = [
        pack([(blocking, 5), (count(gaps, 3), 4), (pairs, 9), (holes(0), 4), (has_walls, 2), (rows_left, 4)]),
        pack([
            (head, 8),
            (chain.is_ripe.into(), 2),
            (holes(0), 4),
            (count(from(tiles, 1), 15), 16),
            (rows_left, 4),
            ((chain.head == (0, 0)).into(), 2),
        ]),
        pack([
            (4 * holes(0) + holes(1), 16),
            (holes(2), 4),
            (count(from(tiles, 3), 3), 4),
            (pairs, 9),
            (count(gaps, 2), 3),
            (has_walls, 2),
        ]),
    ];
    (numbers, is_exposed)
}
