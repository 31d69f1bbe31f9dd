//! The rule against certain death. It counts moves on the true board, so no evaluator, price, pruning rule or
//! tablebase can get round it.
//!
//! A move's *life* is the most moves that can follow it, with the luckiest new tiles. So its chance of lasting
//! `n` more moves is 0 exactly when its life is under `n`. A move with a shorter life than another always ranks
//! below it, and moves that the evaluator cannot tell apart rank by their mean life.

use std::hint::select_unpredictable;

use super::deepening::Scale;
use crate::board::{Board, Cells, Direction, Fours, Grid, Packed, Size, Words};
use crate::engine::eval::highest;

/// Lives are counted up to this many moves. A move whose life is so long *lasts*.
const LONG: u32 = 8;
/// Mean lives are counted up to this many. They need every line of play, where a life needs one.
const SHORT: u32 = 3;
/// What a move of life adds to a value that would otherwise tie.
const STEP: f64 = 1e-7;
/// A chance under this is mostly rounding, so it says less than the move's life does.
const LEAST_CHANCE: f64 = STEP * (LONG + 1) as f64;

/// Calls a function of an afterstate and a limit, with the quickest board that holds the grid exactly.
macro_rules! after_move {
    ($grid:expr, $way:expr, $count:ident, $most:expr, $fours:expr) => {
        if let Some(board) = Packed::exact($grid, LONG + 1) {
            $count(&board.slid($way), $most, $fours)
        } else if let Some(board) = Words::<8>::new($grid) {
            $count(&board.slides()[$way.index()], $most, $fours)
        } else {
            let board = Cells::<{ Size::MAX_SIDE * Size::MAX_SIDE }>::new($grid);
            board.map_or($most.into(), |board| $count(&board.slides()[$way.index()], $most, $fours))
        }
    };
}

/// Whether the game can go on for long after a legal move.
#[inline]
pub fn lasts(grid: &Grid, way: Direction, fours: Fours) -> bool {
    life_after(grid, way, fours) == LONG
}

/// Whether the next tile can end the game after the move with the highest evaluation.
#[inline(always)]
pub fn is_best_risky<B: Board>(afterstates: &[B; 4], evals: [f32; 4], fours: Fours) -> bool {
    let best = &afterstates[evals.iter().position(|&eval| eval == highest(evals)).unwrap_or(0)];
    best.empty_count() == 1 && spawns(best, fours).any(|(board, _)| moves(&board).next().is_none())
}

/// Whether [`ranked_by_life`] would leave this move the best, however the moves that have no value would do.
#[inline]
pub fn stays_best(
    grid: &Grid,
    best: Direction,
    values: [Option<f64>; 4],
    scale: Scale,
    fours: Fours,
) -> bool {
    let is_clear = |value: f64| match scale {
        Scale::Chance => scale.offset() + value > LEAST_CHANCE,
        Scale::Points { .. } => !is_tied(value, values),
    };
    least_life(grid.empty_cells() as u32, fours) >= LONG
        || values[best.index()].is_some_and(is_clear) && lasts(grid, best, fours)
}

/// The values that a user sees, changed only where they break the rule. Chances end up from 0 to 1.
pub fn ranked_by_life(
    grid: &Grid,
    mut values: [Option<f64>; 4],
    scale: Scale,
    fours: Fours,
) -> [Option<f64>; 4] {
    let found = values;
    let valued = Direction::ALL.into_iter().filter_map(|way| Some((way, found[way.index()]?)));
    let mut moves: Vec<_> = valued.map(|(way, value)| (life_after(grid, way, fours), way, value)).collect();
    moves.sort_by_key(|&(life, ..)| std::cmp::Reverse(life));
    let mut ceiling = f64::INFINITY;
    for equals in moves.chunk_by(|a, b| a.0 == b.0) {
        for &(life, way, value) in equals {
            // The mean life adds under one step, so that it orders only the moves of equal life.
            let bonus = || {
                STEP * (f64::from(life)
                    + after_move!(grid, way, mean_life, SHORT, fours) / f64::from(SHORT + 1))
            };
            values[way.index()] = Some(match scale {
                Scale::Chance if life == LONG && value > LEAST_CHANCE => value.min(1.0),
                Scale::Chance => bonus(),
                Scale::Points { loss } if value >= ceiling => ceiling - f64::from(loss.max(1.0)) + bonus(),
                Scale::Points { .. } if is_tied(value, found) => value + bonus(),
                Scale::Points { .. } => value,
            });
        }
        ceiling = equals.iter().filter_map(|(_, way, _)| values[way.index()]).fold(ceiling, f64::min);
    }
    values
}

fn is_tied(value: f64, values: [Option<f64>; 4]) -> bool {
    values.into_iter().filter(|&other| other == Some(value)).count() > 1
}

#[inline]
fn life_after(grid: &Grid, way: Direction, fours: Fours) -> u32 {
    // A slide never fills a cell.
    let is_sure = least_life(grid.empty_cells() as u32, fours) >= LONG
        || fours.has_both()
            && Packed::exact(grid, LONG + 1).is_some_and(|board| roomiest_line_lasts(board.slid(way)));
    if is_sure { LONG } else { after_move!(grid, way, life, LONG, fours) }
}

/// Whether one line of play from a 4x4 afterstate lasts: a 2 in the first empty cell, and then the move that leaves the
/// most room. In a real game it usually does, and it takes no wrong turns, as the search of [`life`] would.
/// Both new tiles must be possible.
#[inline]
fn roomiest_line_lasts(mut afterstate: Packed) -> bool {
    for moves in 0..=LONG {
        let empty = afterstate.empty_bits();
        if empty == 0 || has_three_in_a_line(empty) || moves + least_life(few(empty), Fours::CLASSIC) >= LONG
        {
            return empty != 0;
        }
        let board = Packed(afterstate.0 | empty & empty.wrapping_neg());
        // An illegal move counts as a full board, on which the line ends.
        let mut best = (0, Packed(u64::MAX));
        for next in board.slides() {
            let room = few(next.empty_bits()) * u32::from(next != board);
            best = select_unpredictable(room > best.0, (room, next), best);
        }
        afterstate = best.1;
    }
    false
}

/// Counts some of [`Packed::empty_bits`], up to 15. The oldest x86-64 has no instruction for that.
#[inline(always)]
fn few(cells: u64) -> u32 {
    (cells.wrapping_mul(0x1111_1111_1111_1111) >> 60) as u32
}

/// Whether three of these [`Packed::empty_bits`] share a row or a column. Such an afterstate lasts by slides along that
/// line alone, as the new tiles can add up to 16 in it.
#[inline(always)]
fn has_three_in_a_line(empty: u64) -> bool {
    // Each product has the count of one line in some of its cells, and adding 5 to a 3 or a 4 sets a cell's top bit.
    let has_three = |counts: u64, cells: u64| ((counts & (0xf * cells)) + 5 * cells) & (8 * cells) != 0;
    has_three(empty.wrapping_mul(0x1111), 0x1000_1000_1000_1000)
        | has_three(empty.wrapping_mul(0x0001_0001_0001_0001), 0x1111 << 48)
}

/// A life that any afterstate with so many empty cells has. While one is left there is a move. And one move can
/// bring two of three side by side, where a 2, a 2 and a 4 give three more: four moves for two cells.
#[inline(always)]
fn least_life(empty: u32, fours: Fours) -> u32 {
    let filled = empty.saturating_sub(1);
    if fours.has_both() { 4 * (filled / 2) + filled % 2 } else { filled }
}

/// The life of an afterstate, up to `most`.
fn life<B: Board>(afterstate: &B, most: u32, fours: Fours) -> u32 {
    let mut longest = least_life(afterstate.empty_count(), fours);
    if longest >= most {
        return most;
    }
    for (board, _) in spawns(afterstate, fours) {
        for next in moves(&board) {
            longest = longest.max(1 + life(&next, most - 1, fours));
            if longest == most {
                return most;
            }
        }
    }
    longest
}

/// The mean number of moves that follow an afterstate, up to `most`, for a player who wants only that.
fn mean_life<B: Board>(afterstate: &B, most: u32, fours: Fours) -> f64 {
    if afterstate.empty_count() > most {
        return most.into();
    }
    let best =
        |board: &B| moves(board).map(|next| 1.0 + mean_life(&next, most - 1, fours)).fold(0.0, f64::max);
    spawns(afterstate, fours).map(|(board, chance)| chance * best(&board)).sum()
}

#[inline(always)]
fn spawns<B: Board>(afterstate: &B, fours: Fours) -> impl Iterator<Item = (B, f64)> {
    let share = 1.0 / f64::from(afterstate.empty_count());
    let tiles = move |cell| {
        fours.possible_tiles().map(move |(rank, chance)| (afterstate.with_tile(cell, rank), share * chance))
    };
    afterstate.empty_cells().flat_map(tiles)
}

#[inline(always)]
fn moves<B: Board>(board: &B) -> impl Iterator<Item = B> {
    board.slides().into_iter().filter(move |afterstate| afterstate != board)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seed::draw;

    #[test]
    fn the_short_cut_finds_only_afterstates_that_last() {
        let (mut lasting, mut found) = (0, 0);
        for number in 0..3000 {
            // Tiles that can hardly merge, with up to four cells cleared and a few small tiles.
            let mut ranks: [u8; 16] = std::array::from_fn(|cell| 3 + (cell + 3 * (cell / 4)) as u8 % 9);
            for (at, rank) in [0, 0, 0, 0, 1, 2].into_iter().enumerate().skip(number as usize % 4) {
                ranks[draw(number, at as u64) as usize % 16] = rank;
            }
            let afterstate = Packed::from_ranks(&ranks);
            let (lasts, is_found) =
                (life(&afterstate, LONG, Fours::CLASSIC) == LONG, roomiest_line_lasts(afterstate));
            assert!(lasts || !is_found, "{}", afterstate.to_grid());
            (lasting, found) = (lasting + u32::from(lasts), found + u32::from(is_found));
        }
        assert!(lasting < 2500 && found > 250, "{found} of {lasting}");
    }

    #[test]
    fn a_line_with_three_empty_cells_lasts_by_itself() {
        fn goes_on(row: u16, moves: u32) -> bool {
            let empty = (0..16).step_by(4).filter(|shift| row >> shift & 15 == 0);
            let mut rows = empty.flat_map(|shift| [row | 1 << shift, row | 2 << shift]);
            let slides_on =
                |row: u16| Packed::slide_row(row).iter().any(|&slid| slid != row && goes_on(slid, moves - 1));
            moves == 0 || rows.any(slides_on)
        }
        assert!((0..16).all(|rank| (0..4).all(|cell| goes_on(rank << (4 * cell), LONG))));
        assert!(!goes_on(0x0087, LONG));
    }
}
