//! What a search needs of an evaluator.

use crate::board::Board;

/// Judges boards just after a slide, before the new tile. More is better.
pub trait Evaluator<B: Board>: Sync {
    /// Puts boards in order.
    fn rate(&self, after: &B) -> f32;

    /// The rating of each of a board's slides, and minus infinity for one that changes nothing.
    #[inline(always)]
    fn rate_moves(&self, board: &B, afters: &[B; 4]) -> [f32; 4] {
        let mut ratings = [f32::NEG_INFINITY; 4];
        for (rating, after) in ratings.iter_mut().zip(afters) {
            if after != board {
                *rating = self.rate(after);
            }
        }
        ratings
    }

    /// The value of a rating: the quantity whose mean the search maximises. It rises with the rating.
    #[inline(always)]
    fn value(&self, rating: f32) -> f32 {
        rating
    }

    /// The value of a board with no move left.
    fn lost(&self, board: &B) -> f32;

    /// The value of the best move, looking no further. `afters` are the board's slides.
    #[inline(always)]
    fn best_reply(&self, board: &B, afters: &[B; 4]) -> f32 {
        let best = highest(self.rate_moves(board, afters));
        if best == f32::NEG_INFINITY { self.lost(board) } else { self.value(best) }
    }

    /// For each of `ranks` (1 or 2), the sum of [`Evaluator::best_reply`] over the empty cells, in their
    /// order, with that tile in the cell. Most of a search's time goes here.
    #[inline(always)]
    fn last_ply<const N: usize>(&self, after: &B, ranks: [u8; N]) -> [f32; N] {
        plain_last_ply(self, after, ranks)
    }
}

/// The highest of four ratings. None is ever NaN, so this can be quicker than `f32::max`.
#[inline(always)]
pub fn highest([a, b, c, d]: [f32; 4]) -> f32 {
    let higher = |a: f32, b: f32| if a > b { a } else { b };
    higher(higher(a, b), higher(c, d))
}

/// [`Evaluator::last_ply`], with no help from the evaluator's structure.
#[inline(always)]
pub fn plain_last_ply<B: Board, const N: usize>(
    evaluator: &(impl Evaluator<B> + ?Sized),
    after: &B,
    ranks: [u8; N],
) -> [f32; N] {
    let (slides, mut sums) = (after.slides_after_tile(), [0.0; N]);
    for cell in after.empty_cells() {
        for (sum, rank) in sums.iter_mut().zip(ranks) {
            *sum += evaluator.best_reply(&after.with_tile(cell, rank), &slides(cell, rank));
        }
    }
    sums
}
