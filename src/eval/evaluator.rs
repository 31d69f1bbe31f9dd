//! What a search needs of an evaluator.

use crate::board::Board;

/// Judges boards just after a slide, before the new tile. More is better.
pub trait Evaluator<B: Board>: Sync {
    /// Puts boards in order.
    fn rate(&self, after: &B) -> f32;

    /// The value of a rating: the quantity whose mean the search maximises. It rises with the rating.
    #[inline(always)]
    fn value(&self, rating: f32) -> f32 {
        rating
    }

    /// The value of a board with no move left.
    fn lost(&self, board: &B) -> f32;

    /// The value of the best move, looking no further.
    #[inline(always)]
    fn best_reply(&self, board: &B) -> f32 {
        let mut best = f32::NEG_INFINITY;
        for after in &board.slides() {
            if after != board {
                best = best.max(self.rate(after));
            }
        }
        if best == f32::NEG_INFINITY { self.lost(board) } else { self.value(best) }
    }

    /// For each of `ranks` (1 or 2), the sum of [`Evaluator::best_reply`] over the empty cells, in their order,
    /// with that tile in the cell. Most of a search's time goes here.
    #[inline(always)]
    fn last_ply<const N: usize>(&self, after: &B, ranks: [u8; N]) -> [f32; N] {
        let mut sums = [0.0; N];
        for cell in after.empty_cells() {
            for (sum, rank) in sums.iter_mut().zip(ranks) {
                *sum += self.best_reply(&after.with_tile(cell, rank));
            }
        }
        sums
    }
}
