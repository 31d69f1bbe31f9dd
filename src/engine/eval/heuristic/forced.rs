//! The chances that new tiles force a harmful move on a board that is filled row by row from the top.

use crate::board::words::{LOWS, TOPS, first};
use crate::board::{Board, Fours, Words};

/// The first row that is not full, and the chance that the new tile leaves only moves that slide it away from its larger
/// end. The full rows above it stay as they are under left, right and up.
#[inline(always)]
pub fn risk_of_being_stuck<const N: usize>(board: &Words<N>) -> (usize, f64) {
    let equal = |lines: &[u64; N]| {
        (1..N).fold(0, |equal, at| equal | (TOPS - (lines[at] ^ lines[at - 1])) & !(TOPS - lines[at]) & TOPS)
    };
    let empty = board.empty_bits();
    if empty == 0 || equal(board.rows()) | equal(board.columns()) != 0 {
        return (0, 0.0);
    }
    let (open, size) = (empty.trailing_zeros() as usize / 8, board.size());
    let all = (LOWS >> (8 * (8 - size.rows()))) * ((1 << size.columns()) - 1);
    let sideways =
        |cells: u64, leftward: bool| if leftward { (cells & !LOWS) >> 1 } else { cells << 1 & !LOWS };
    let ahead = |cells: u64| (cells >> 8 | sideways(cells, open % 2 == 0)) & all;
    // A harmless move is left for as long as some tile has an empty cell ahead of it.
    let gaps = ahead(all & !empty) & empty;
    let blocking = match gaps.count_ones() {
        0 => empty & !(empty << 8 | sideways(empty, open % 2 == 1)),
        1 if ahead(gaps) & empty == 0 => gaps,
        _ => 0,
    };
    // A tile that fills the row frees its other side.
    let holes = empty & 0xff << (8 * open);
    let blocking = if holes.count_ones() == 1 { blocking & !holes } else { blocking };
    (open, f64::from(blocking.count_ones()) / f64::from(empty.count_ones()))
}

/// The chance that so many new `tiles` force a move down, against the best defence. That takes full rows with nothing
/// below them, so only tiles in their last few holes count, and few boards need a search.
#[inline(always)]
pub fn risk_of_sliding_down<const N: usize>(board: &Words<N>, tiles: u32) -> f64 {
    let (empty, last) = (board.empty_bits(), board.rows().iter().rposition(|&row| row != 0).unwrap_or(0));
    let holes = empty & first(last + 1);
    if holes == empty || holes.count_ones() > tiles {
        return 0.0;
    }
    sum_over_holes(board, holes.count_ones(), tiles) / f64::from(empty.count_ones())
}

#[inline(never)]
fn sum_over_holes<const N: usize>(board: &Words<N>, holes: u32, tiles: u32) -> f64 {
    let least =
        |position: Words<N>| {
            let [right, up, left, _] = position.slides();
            let defences = [up, left, right].into_iter().filter(|after| *after != position);
            defences.fold(1.0, |least: f64, after| {
                if least > 0.0 { least.min(risk_of_sliding_down(&after, tiles - 1)) } else { 0.0 }
            })
        };
    let four = Fours::CLASSIC.chance();
    let mean = |cell| (1.0 - four) * least(board.with_tile(cell, 1)) + four * least(board.with_tile(cell, 2));
    board.empty_cells().take(holes as usize).map(mean).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Direction::{Left, Right, Up};
    use crate::Grid;
    use crate::testing::grid;

    /// The chance is found here by making every new tile and trying the moves.
    #[test]
    fn the_risk_of_being_stuck_is_the_chance_that_no_harmless_move_is_left() {
        for (position, harmless, expected) in [
            ("76500/43000/60000/00000", Left, 4.0 / 14.0),
            ("76500/43000/65400/00000", Left, 1.0 / 12.0),
            ("76000/43000/65400/00000", Left, 0.0),
            ("cba98/00567/00034/00000", Right, 3.0 / 10.0),
            ("cba98/00567/00037/00000", Right, 0.0),
        ] {
            let grid = grid(position);
            let stuck = grid.spawns().filter(|(grid, _)| !grid.can_slide(Up) && !grid.can_slide(harmless));
            let chance: f64 = stuck.map(|(_, chance)| chance).sum();
            let (_, risk) = risk_of_being_stuck(&Words::<5>::new(&grid).unwrap());
            assert!(
                (risk - chance).abs() < 1e-9 && (risk - expected).abs() < 1e-9,
                "{position}: {risk}, {chance}"
            );
        }
    }

    #[test]
    fn the_risk_of_sliding_down_is_that_of_a_full_search() {
        fn searched(after: &Grid, tiles: u32) -> f64 {
            let least = |position: Grid| {
                let defences = [Up, Left, Right].into_iter().filter_map(|way| position.slide(way));
                defences.map(|slide| searched(&slide.after, tiles - 1)).fold(1.0, f64::min)
            };
            after.spawns().filter(|_| tiles > 0).map(|(position, chance)| chance * least(position)).sum()
        }
        for (position, first_risk) in [
            ("dcba/5760/0000/0000", 1),
            ("dcba/5676/3410/0000/0000", 1),
            ("dcba/5768/3310/0000/0000", 2),
            ("dcba/5768/4300/0000/0000", 2),
            ("dcba/5768/4310/0010/0000", 4),
        ] {
            for tiles in 1..=3 {
                let risk = risk_of_sliding_down(&Words::<5>::new(&grid(position)).unwrap(), tiles);
                let wanted = searched(&grid(position), tiles);
                assert!((risk - wanted).abs() < 1e-9, "{position}, {tiles}: {risk}, {wanted}");
                assert_eq!(risk > 0.0, tiles >= first_risk, "{position}, {tiles}");
            }
        }
    }
}
