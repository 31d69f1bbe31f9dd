//! A look-ahead that samples one new tile for each move, after the method of HiCraigChen/2048_AI.
//!
//! A move is worth the evaluation of the board after it and one new tile, plus the best such value one
//! level down. Below the root, a move that changes nothing still gets its tile. The last level counts
//! its board twice, unless that is full.

use std::time::Duration;

use super::settings::TIME;
use super::{Analysis, Bot, BotError, Effort, Kind, Method};
use crate::board::{Direction, Fours, Grid, Packed, Size};
use crate::engine::playout::{FastRng, Simulated};
use crate::engine::search::Limits;
use crate::params::{Key, Range};

pub const KIND: Kind = Kind {
    name: "sampled",
    summary: "looks ahead with one sampled new tile for each move",
    method: Method::Other,
    plays: |_| true,
    keys: |size| vec![depth_key(size), TIME, GROW, LAST_TILE],
    prepare: |settings, setup| {
        let (depth, time) = (settings.limit(&depth_key(setup.size))? as u32, settings.time()?);
        let grow = settings.optional(&GROW)?.map(|moves| moves as u64);
        let has_last_tile = settings.number(&LAST_TILE)? == 1.0;
        let fours = setup.fours;
        Ok(settings.factory(move |stop| Sampled {
            depth,
            time,
            grow,
            moves: 0,
            reached: 0,
            search: Search { rng: FastRng::new(0), limits: Limits::new(stop), fours, has_last_tile },
            grids: Vec::new(),
        }))
    },
};

const GROW: Key = Key::optional(
    "grow",
    "off",
    "start at depth 2, and add one every this many moves",
    Range::log(1.0, u32::MAX as f64).whole().effort(),
);
const LAST_TILE: Key = Key::number(
    "last_tile",
    0.0,
    "1 adds one more new tile before the last level's second count",
    Range::linear(0.0, 1.0).whole(),
);
/// Fewer levels take less time than a few readings of the clock.
const LEVELS_BETWEEN_CHECKS: u32 = 3;
const FIRST_GROWN_DEPTH: u64 = 2;

fn depth_key(size: Size) -> Key {
    // Each level costs four times the last, and a move may slide 2^28 cells.
    let deepest = ((1 << 28) / size.cells().max(16)).ilog(4);
    let range = Range::linear(1.0, deepest.into()).whole().effort();
    Key::number("depth", 5.0, "moves to look ahead: up to 12 on 4x4, and 8 on 64x64", range)
}

struct Sampled {
    depth: u32,
    time: Option<Duration>,
    grow: Option<u64>,
    /// The answers given in this game.
    moves: u64,
    /// The depth of the last.
    reached: u32,
    search: Search,
    /// A board for each level.
    grids: Vec<Grid>,
}

impl Sampled {
    fn values(&mut self, grid: &Grid, depth: u32) -> Analysis {
        if let Some(board) = Packed::exact(grid, depth) {
            let value = |way| {
                let afterstate = board.slid(way);
                (afterstate != board).then(|| self.search.packed(afterstate, depth - 1) as f64)
            };
            return Analysis::new(Direction::ALL.map(value));
        }
        self.grids.retain(|level| level.size() == grid.size());
        self.grids.resize_with(depth as usize, || grid.clone());
        Analysis::new(Direction::ALL.map(|way| {
            let (afterstate, below) = self.grids.split_first_mut()?;
            afterstate.copy_from(grid);
            afterstate.play(way).map(|_| self.search.grid(afterstate, below) as f64)
        }))
    }
}

impl Bot for Sampled {
    fn start(&mut self, seed: u64) {
        self.search.rng = FastRng::new(seed);
        self.moves = 0;
    }

    fn set_time_left(&mut self, time: Option<Duration>) {
        self.search.limits.set_time_left(time);
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(self.analyze(grid)?.best())
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        let grown = self.grow.map_or(u64::MAX, |every| FIRST_GROWN_DEPTH + self.moves / every);
        let deepest = grown.min(self.depth.into()) as u32;
        self.moves += 1;
        self.search.limits.start_move(self.time);
        // With a time, it goes one level deeper at a time, and answers from the last that it completed.
        self.reached = if self.time.is_some() { 1 } else { deepest };
        let mut analysis = self.values(grid, self.reached);
        for depth in self.reached + 1..=deepest {
            let deeper = self.values(grid, depth);
            if self.search.limits.are_reached() {
                break;
            }
            (analysis, self.reached) = (deeper, depth);
        }
        Ok(analysis)
    }

    fn effort(&self) -> Option<Effort> {
        Some(Effort::new(self.reached, 4u64.pow(self.reached) / 3))
    }
}

/// `grid` and `packed` give the value of a move, from the board after its slide.
struct Search {
    rng: FastRng,
    limits: Limits,
    fours: Fours,
    has_last_tile: bool,
}

impl Search {
    fn grid(&mut self, board: &mut Grid, levels: &mut [Grid]) -> u64 {
        board.spawn(self.rng.next_bits(), self.fours);
        let Some((afterstate, below)) = levels.split_first_mut().filter(|_| !self.limits.are_reached())
        else {
            return self.last_level(board, evaluation);
        };
        let replies = Direction::ALL.map(|way| {
            afterstate.copy_from(board);
            afterstate.play(way);
            self.grid(afterstate, below)
        });
        evaluation(board) + best(replies)
    }

    #[inline(always)]
    fn packed(&mut self, mut board: Packed, levels: u32) -> u64 {
        board.spawn(self.rng.next_bits(), self.fours);
        if levels == 0 {
            self.last_level(&mut board, |board| packed_evaluation(*board))
        } else {
            packed_evaluation(board) + self.packed_replies(board, levels - 1)
        }
    }

    #[inline(always)]
    fn last_level<B: Simulated>(&mut self, board: &mut B, evaluate: impl Fn(&B) -> u64) -> u64 {
        let (first, has_room) = (evaluate(board), !board.is_full());
        if self.has_last_tile && has_room {
            board.spawn(self.rng.next_bits(), self.fours);
            return first + evaluate(board);
        }
        first << u32::from(has_room)
    }

    fn packed_replies(&mut self, board: Packed, levels: u32) -> u64 {
        let slides = board.slides();
        // A constant lets the four leaves, which are most of the work, run side by side without a call.
        if levels == 0 || levels >= LEVELS_BETWEEN_CHECKS && self.limits.are_reached() {
            self.best_packed(slides, 0)
        } else {
            self.best_packed(slides, levels)
        }
    }

    #[inline(always)]
    fn best_packed(&mut self, [a, b, c, d]: [Packed; 4], levels: u32) -> u64 {
        best([self.packed(a, levels), self.packed(b, levels), self.packed(c, levels), self.packed(d, levels)])
    }
}

#[inline(always)]
fn best([a, b, c, d]: [u64; 4]) -> u64 {
    a.max(b).max(c.max(d))
}

/// The weights rise along a snake that ends at the bottom right: `3 2 1 0 / 4 5 6 7 / 11 10 9 8 / ...`
const fn weighted(size: Size, row: usize, column: usize, rank: u8) -> u64 {
    let rightward = (size.rows() - row) % 2 == 1;
    let weight = row * size.columns() + if rightward { column } else { size.columns() - 1 - column };
    weight as u64 * ((1 << rank) & !1)
}

fn evaluation(grid: &Grid) -> u64 {
    let size = grid.size();
    let of_row = |(row, ranks): (usize, &[u8])| -> u64 {
        ranks.iter().enumerate().map(|(column, &rank)| weighted(size, row, column, rank)).sum()
    };
    grid.ranks().chunks_exact(size.columns()).enumerate().map(of_row).sum()
}

#[inline(always)]
fn packed_evaluation(board: Packed) -> u64 {
    /// For each pair of cells: 8 KiB, which stays in the nearest cache.
    static OF_BYTE: [[u32; 256]; 8] = {
        let mut tables = [[0; 256]; 8];
        let mut entry = 0;
        while entry < 8 * 256 {
            let (pair, byte) = (entry / 256, entry as u8);
            let (row, column) = (pair / 2, pair % 2 * 2);
            let first = weighted(Size::CLASSIC, row, column, byte & 15);
            tables[pair][byte as usize] =
                (first + weighted(Size::CLASSIC, row, column + 1, byte >> 4)) as u32;
            entry += 1;
        }
        tables
    };
    let mut sum = 0;
    for (pair, table) in OF_BYTE.iter().enumerate() {
        sum += table[usize::from((board.0 >> (8 * pair)) as u8)];
    }
    sum.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_evaluation_weighs_the_cells_as_published() {
        for (cell, weight) in [3, 2, 1, 0, 4, 5, 6, 7, 11, 10, 9, 8, 12, 13, 14, 15].into_iter().enumerate() {
            let board = Packed(5 << (4 * cell));
            assert_eq!((packed_evaluation(board), evaluation(&board.to_grid())), (32 * weight, 32 * weight));
        }
    }

    #[test]
    fn both_boards_give_the_same_value() {
        let search = || Search {
            rng: FastRng::new(7),
            limits: Limits::new(crate::Stop::new()),
            fours: Fours::CLASSIC,
            has_last_tile: true,
        };
        for line in include_str!("../../benches/positions.txt").lines() {
            let mut grid: Grid = line.parse().unwrap();
            let Some(board) = Packed::exact(&grid, 3) else { continue };
            let mut levels = [grid.clone(), grid.clone()];
            assert_eq!(search().packed(board, 2), search().grid(&mut grid, &mut levels), "{line}");
        }
    }
}
