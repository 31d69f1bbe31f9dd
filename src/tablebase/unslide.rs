//! Moves taken back: the positions from which a slide gives an afterstate.

use super::formation::Formation;
use super::masked::{Slides, WALL, tiles_from};
use crate::board::Packed;
use crate::rules::row::ROWS;

/// For a slide left and a slide right, and then by the row that it gives: the rows before.
pub struct Unslides([Vec<Vec<u16>>; 2]);

impl Unslides {
    pub fn new() -> Self {
        Self(std::array::from_fn(|side| {
            let mut before = vec![Vec::new(); ROWS];
            (0..=u16::MAX).for_each(|row| before[Slides::get().of_rows(row.into())[side] as usize].push(row));
            before
        }))
    }

    /// Calls `visit` with each masked position that a probe takes, and that has a move to `after`.
    pub fn each_position(&self, formation: &Formation, after: u64, mut visit: impl FnMut(u64)) {
        let mut standing: Vec<_> =
            formation.images.iter().map(|&(_, image)| tiles_from(image, WALL)).collect();
        standing.sort_unstable();
        standing.dedup();
        for is_upright in [true, false] {
            let turn = |board: u64| if is_upright { board } else { Packed(board).transposed().0 };
            for (before, &walls) in self.0.iter().flat_map(|before| std::iter::repeat(before).zip(&standing))
            {
                for position in boards_before(before, turn(after), walls).into_iter().map(turn) {
                    let seen = formation.mask(formation.unmask(position));
                    if position != after && seen.is_some_and(|seen| seen.board == position) {
                        visit(position);
                    }
                }
            }
        }
    }
}

/// Those that have the walls that never merge in the given cells.
fn boards_before(before: &[Vec<u16>], after: u64, walls: u64) -> Vec<u64> {
    let rows = |shift: u32| {
        let rows =
            before[usize::from((after >> shift) as u16)].iter().map(move |&row| u64::from(row) << shift);
        rows.filter(move |&row| tiles_from(row, WALL) == walls & 0xffff << shift)
    };
    let shifts = [0, 16, 32, 48];
    if shifts.into_iter().any(|shift| rows(shift).next().is_none()) {
        return Vec::new();
    }
    shifts.into_iter().fold(vec![0], |boards, shift| {
        rows(shift).flat_map(|row| boards.iter().map(move |board| board | row)).collect()
    })
}
