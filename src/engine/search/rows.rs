//! The `rows` heuristic as a model: where a roomy board is worth a search.

use super::deepening::Scale;
use super::facing::{best_evaluation, facing, upright};
use super::models::Model;
use super::root::{Found, Root};
use crate::board::words::at_least;
use crate::board::{Grid, Words};
use crate::engine::eval::heuristic::Rows;

/// A small tile that gets in beside one of this rank stays there for a long time.
const LASTING: u8 = 16;
/// A delicate board is searched as if it had at most so many empty cells. That takes an effort of 5.
const DELICATE_EMPTY: usize = 13;

/// Whether the first row has a large tile, and can slide.
fn is_delicate(board: &Words<8>) -> bool {
    let first = board.rows()[0];
    at_least(first, LASTING) != 0 && board.right_and_left().iter().any(|slid| slid.rows()[0] != first)
}

impl Model for Rows {
    fn scale(&self) -> Scale {
        Scale::Points { loss: self.loss() }
    }

    fn search(&self, grid: &Grid, root: &Root) -> Result<Found, String> {
        let merit = |grid: &Grid| Words::<8>::new(grid).map(|board| best_evaluation(&self.whole(), &board));
        let search = |grid: &Grid| {
            let (board, mut allowance) = (Words::<8>::new(grid)?, root.allowance);
            if is_delicate(&board) {
                allowance = allowance.max(root.policy.allowance_with(grid, DELICATE_EMPTY));
            }
            Some(Root { allowance, ..*root }.search(&self.seen_from(&board), &board))
        };
        facing(grid, upright(grid.size()), &merit, &search)
            .ok_or_else(|| format!("it plays boards of up to 8x8, not {}", grid.size()))
    }
}
