//! One turn of play with no search, as the n-tuple learners practise it.

use crate::board::{Board, Fours};
use crate::engine::eval::Evaluator;

/// The best afterstate and its evaluation; `None` if the game is over.
#[inline(always)]
pub fn best_move<B: Board>(evaluator: &impl Evaluator<B>, board: &B) -> Option<(B, f32)> {
    let afters = board.slides();
    let (mut best, mut best_eval) = (0, f32::NEG_INFINITY);
    for (way, eval) in evaluator.evaluate_moves(board, &afters).into_iter().enumerate() {
        (best, best_eval) = std::hint::select_unpredictable(eval > best_eval, (way, eval), (best, best_eval));
    }
    (best_eval > f32::NEG_INFINITY).then(|| (afters[best], best_eval))
}

/// The board with the new tile that these random bits choose, and whether that is a 4.
#[inline(always)]
pub fn with_new_tile<B: Board>(after: &B, bits: u64, fours: Fours) -> (B, bool) {
    let rank = fours.rank(bits);
    let cell = after.empty_cells().nth((((bits >> 32) * u64::from(after.empty_count())) >> 32) as usize);
    (cell.map_or(*after, |cell| after.with_tile(cell, rank)), rank == 2)
}
