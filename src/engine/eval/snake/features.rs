//! Which weights a board selects. All are placed from the head, so they serve every length of chain and every height
//! of board.
//!
//! The *window* is the head's row and a few below it, with every wall as one symbol. A tuple is two pairs of its cells:
//! each square, each run of four in a row, and each in a column. A few more weights, the *summaries*, say how near the
//! board is to having no safe move, which no tuple can see.

use std::collections::BTreeMap;

use super::chain::{Chain, LOWS, TOPS, alike, along, first, through_last};
use crate::board::Words;

const WIDEST: usize = 6;
const MOST_ROWS: usize = 6;
pub const MOST_TUPLES: usize = 30;
pub const SUMMARIES: usize = 5;
/// The summaries that a file of the first design has.
const FIRST_SUMMARIES: usize = 3;
const SUMMARY_LENGTH: usize = 1 << 14;

/// What a network looks at. A file says which design its weights belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Design {
    pub number: u32,
    /// The rank of the smallest wall.
    pub least_wall: u8,
    /// Each width of board that it plays, with the rows of its window.
    windows: &'static [(usize, usize)],
}

impl Design {
    /// That of files that do not name theirs.
    pub const FIRST: Self = Self { number: 1, least_wall: 8, windows: &[(4, 4), (5, 4)] };
    /// The small tiles of a narrow board reach further down.
    pub const CURRENT: Self = Self { number: 2, least_wall: 7, windows: &[(3, 6), (4, 5), (5, 4), (6, 4)] };

    /// Whether it plays boards whose rows have this many cells.
    pub fn has_width(&self, width: usize) -> bool {
        self.windows.iter().any(|&(own, _)| own == width)
    }
}

/// Where each tuple's table starts.
#[derive(Debug)]
pub struct Layout {
    pub design: Design,
    /// By the board's width.
    windows: [Window; WIDEST + 1],
    pub tables: usize,
    /// The kinds of cell: empty, each rank that can be loose, and last a wall or a cell below the board.
    symbols: u64,
    /// Stands for any pair. Each pair alone has a weight too, which gives a rare tuple a good first guess.
    pub any: usize,
    /// A table has a row for each first pair, and a column for each second.
    pub side: usize,
    /// The count of all weights, and of the first ones, which a file has.
    pub length: usize,
    pub stored_length: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Window {
    rows: usize,
    /// By the head's place in its row.
    tuples: [[u32; MOST_TUPLES]; WIDEST],
    summaries: [usize; SUMMARIES],
}

impl Layout {
    pub fn new(design: Design) -> Self {
        let symbols = usize::from(design.least_wall) + 3;
        let (any, side) = (symbols * symbols, symbols * symbols + 1);
        let (mut windows, mut tables) = ([Window::default(); WIDEST + 1], BTreeMap::new());
        for &(width, rows) in design.windows {
            windows[width].rows = rows;
            for head in 0..width {
                // In the order of `select`: how wide the tuple is, and its row.
                let shapes = (0..rows - 1).flat_map(|row| [(2, row), (width.min(4), row)]);
                let shapes = shapes.chain((0..rows - 3).map(|row| (1, row)));
                let tuples = shapes.flat_map(|(span, row)| (0..=width - span).map(move |at| (span, row, at)));
                for (start, (span, row, at)) in windows[width].tuples[head].iter_mut().zip(tuples) {
                    let key = (width, span, row, at as isize - head as isize, at == 0, at + span == width);
                    let count = tables.len();
                    *start = (*tables.entry(key).or_insert(count) * side * side) as u32;
                }
            }
        }
        let mut next = tables.len() * side * side;
        let ends = [0..FIRST_SUMMARIES, FIRST_SUMMARIES..SUMMARIES].map(|numbers| {
            for &(width, _) in design.windows {
                for start in &mut windows[width].summaries[numbers.clone()] {
                    (*start, next) = (next, next + SUMMARY_LENGTH);
                }
            }
            next = next.next_multiple_of(64);
            next
        });
        let (length, stored_length) = (ends[1], ends[usize::from(design != Design::FIRST)]);
        Self {
            design,
            windows,
            tables: tables.len(),
            symbols: symbols as u64,
            any,
            side,
            length,
            stored_length,
        }
    }

    /// Calls `visit` with each tuple's table and its two pairs. Returns the indices of the summaries, and whether
    /// the next tile may force a move that shifts a wall.
    #[inline(always)]
    pub fn select<const N: usize>(
        &self,
        board: &Words<N>,
        chain: Chain,
        visit: impl FnMut(usize, usize, usize),
    ) -> ([usize; SUMMARIES], bool) {
        // With a constant width the loops unroll.
        let width = board.size().columns().min(WIDEST);
        match width {
            3 => self.visit_tuples::<N, 3>(board, chain, visit),
            4 => self.visit_tuples::<N, 4>(board, chain, visit),
            5 => self.visit_tuples::<N, 5>(board, chain, visit),
            _ => self.visit_tuples::<N, WIDEST>(board, chain, visit),
        }
        let (numbers, is_exposed) = summaries(board, chain);
        (std::array::from_fn(|at| self.windows[width].summaries[at] + numbers[at]), is_exposed)
    }

    #[inline(always)]
    fn visit_tuples<const N: usize, const WIDTH: usize>(
        &self,
        board: &Words<N>,
        chain: Chain,
        mut visit: impl FnMut(usize, usize, usize),
    ) {
        let rows = self.windows[WIDTH].rows.clamp(4, MOST_ROWS);
        let (cells, mut starts) =
            (self.window(board, chain, rows), &self.windows[WIDTH].tuples[chain.head.1][..]);
        let mut visit_all = |mut first: u64, mut second: u64, count: usize| {
            for &start in starts.split_off(..count).unwrap_or_default() {
                visit(start as usize, usize::from(first as u8), usize::from(second as u8));
                (first, second) = (first >> 8, second >> 8);
            }
        };
        // Each byte is a pair: a cell with the one below it, or with the next in its row.
        let upright = |row: usize| cells[row] * self.symbols + cells[row + 1];
        for (row, &ranks) in cells[..rows - 1].iter().enumerate() {
            let flat = ranks * self.symbols + (ranks >> 8);
            visit_all(upright(row), upright(row) >> 8, WIDTH - 1);
            visit_all(flat, flat >> 16, WIDTH.max(4) - 3);
        }
        for row in 0..rows - 3 {
            visit_all(upright(row), upright(row + 2), WIDTH);
        }
    }

    /// The last row stands for all that are left, so that no tile can be hidden.
    #[inline(always)]
    fn window<const N: usize>(&self, board: &Words<N>, chain: Chain, count: usize) -> [u64; MOST_ROWS] {
        let (rows, width) = (&board.rows()[..board.size().rows().min(N)], board.size().columns());
        let ((top, head), walls) = (chain.head, ((self.symbols - 1) * LOWS) & first(width));
        let mut window = std::array::from_fn(|row| rows.get(top + row).copied().unwrap_or(walls));
        for &row in rows.iter().skip(top + count) {
            let last: &mut u64 = &mut window[count - 1];
            let is_larger = (((row | TOPS) - *last) >> 7 & LOWS) * 0xff;
            *last = row & is_larger | *last & !is_larger;
        }
        window = window.map(|row| along(row, chain.is_reversed, width));
        window[0] = window[0] & !first(head) | walls & first(head);
        window
    }
}

/// A number from its digits, each with its base.
#[inline(always)]
fn pack<const N: usize>(digits: [(usize, usize); N]) -> usize {
    digits.iter().fold(0, |number, (digit, base)| number * base + digit)
}

/// The summaries: the safe moves that are left, the room, the holes, whether the head's row can be filled, and the
/// outline of the small tiles.
#[inline(always)]
fn summaries<const N: usize>(board: &Words<N>, chain: Chain) -> ([usize; SUMMARIES], bool) {
    let (size, (top, head), empty) = (board.size(), chain.head, board.empty_bits());
    let count = |cells: u64, most: usize| (cells.count_ones() as usize).min(most);
    let equal = |lines: &[u64; N]| {
        // Each pair of lines marks its equal tiles in a bit of its own.
        count((1..N).fold(0, |all, at| all | alike(lines[at], lines[at - 1]) >> at), 2)
    };
    let (flat_pairs, upright_pairs) = (equal(board.columns()), equal(board.rows()));
    let (pairs, kinds_of_pair) =
        (3 * flat_pairs + upright_pairs, 2 * flat_pairs.min(1) + upright_pairs.min(1));

    // Up and toward the walls are safe for as long as there is a pair, or a tile has an empty cell ahead of it.
    let all = (LOWS >> (8 * (8 - size.rows()))) * ((1 << size.columns()) - 1);
    let sideways =
        |cells: u64, leftward: bool| if leftward { (cells & !LOWS) >> 1 } else { cells << 1 & !LOWS };
    let ahead = |cells: u64| (cells >> 8 | sideways(cells, !chain.is_reversed)) & all;
    let (tiles, gaps) = (all & !empty, ahead(all & !empty) & empty);
    let blocking = match gaps.count_ones() {
        _ if pairs > 0 => 0,
        0 => count(empty & !(empty << 8 | sideways(empty, chain.is_reversed)), 4),
        1 => usize::from(ahead(gaps) & empty == 0),
        _ => 0,
    };

    let from = |cells: u64, row: usize| cells.checked_shr(8 * (top + row) as u32).unwrap_or(0);
    let holes = |row: usize| count(from(empty, row) & 0xff, 3);
    let length = |row: usize| count(from(tiles, row) & 0xff, WIDEST);
    let has_pair =
        |row: usize| board.rows().get(top + row).is_some_and(|&ranks| alike(ranks, ranks >> 8) != 0);
    let supported = [32, 16, 8].iter().fold(from(tiles, 1), |cells, shift| cells | cells >> shift);
    let (has_walls, rows_left) = (usize::from(head > 0), size.rows().saturating_sub(top + 1).min(3));
    // What is left then is away from the walls, which only a full row survives, or with whole rows, down.
    let is_exposed = blocking > 0
        && (head > 0 && holes(0) > 0
            || tiles.count_ones() as usize + 1 == size.columns() * through_last(tiles));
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
        pack([
            (3 * holes(0) + holes(1).min(2), 12),
            (count(from(empty, 0) & 0xff & !supported, 3), 4),
            (2 * usize::from(has_pair(0)) + usize::from(has_pair(1)), 4),
            (count(tiles >> 8 & empty, 2), 3),
            (count(sideways(tiles, !chain.is_reversed) & empty, 2), 3),
            (kinds_of_pair, 4),
            (has_walls, 2),
        ]),
        pack([
            (length(0), WIDEST + 1),
            (length(1), WIDEST + 1),
            (length(2), WIDEST + 1),
            (length(3).min(2), 3),
            (kinds_of_pair, 4),
            (has_walls, 2),
        ]),
    ];
    (numbers, is_exposed)
}
