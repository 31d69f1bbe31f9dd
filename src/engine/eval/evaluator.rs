//! What a search needs of an evaluator.

use std::hint::select_unpredictable;

use crate::board::Board;

/// The static evaluation of afterstates: boards just after a slide, before the new tile. More is better.
pub trait Evaluator<B: Board>: Sync {
    /// Whether an evaluation takes longer than a look in the cache, about 10 ns. The search then keeps
    /// evaluations there, and asks for the missing ones through [`Evaluator::evaluate_batch`].
    const IS_COSTLY: bool = false;

    /// Whether it has a [`Evaluator::last_ply`].
    const HAS_LAST_PLY: bool = false;

    /// Whether an evaluation counts the risk of losing to the next tile. If not, the search prunes no move in
    /// favour of one that runs that risk.
    const SEES_LOSS: bool = false;

    /// The evaluation of one afterstate. It is finite.
    fn evaluate(&self, afterstate: &B) -> f32;

    /// The evaluations of up to a few hundred afterstates, nearly always all different.
    #[inline(always)]
    fn evaluate_batch(&self, afterstates: &[B], evals: &mut [f32]) {
        for (eval, afterstate) in evals.iter_mut().zip(afterstates) {
            *eval = self.evaluate(afterstate);
        }
    }

    /// The evaluation of each of a board's slides, and minus infinity for one that changes nothing.
    #[inline(always)]
    fn evaluate_moves(&self, board: &B, afterstates: &[B; 4]) -> [f32; 4] {
        let mut evals = [f32::NEG_INFINITY; 4];
        for (eval, afterstate) in evals.iter_mut().zip(afterstates) {
            if afterstate != board {
                *eval = self.evaluate(afterstate);
            }
        }
        evals
    }

    /// Tells it from the other evaluators of its engine, whose cached values it must not see. The hazard network's
    /// values, for one, depend on the root's stage.
    #[inline(always)]
    fn context(&self) -> u32 {
        0
    }

    /// The value of an evaluation: the quantity whose mean the search maximises. It rises with the evaluation.
    #[inline(always)]
    fn value(&self, eval: f32) -> f32 {
        eval
    }

    /// The value of any board with no move left, in a search from `root`. No board that is alive is worth less.
    fn lost(&self, root: &B) -> f32;

    /// A short cut for an evaluator that can reuse its work from one new tile to the next. It calls `found` with each
    /// afterstate's index and its sums for a new 2 and a new 4, or if `N` is 1, only for a 4. A sum is over the empty cells,
    /// in their order, of the best move's value with that tile in the cell, or of `lost` if there is none.
    #[inline(always)]
    fn last_ply<const N: usize>(&self, _afterstates: &[B], _lost: f32, _found: impl FnMut(usize, [f32; N])) {}
}

/// [`Evaluator::evaluate_moves`] in one batch.
#[inline(always)]
pub fn evaluate_legal<B: Board>(evaluator: &impl Evaluator<B>, board: &B, afters: &[B; 4]) -> [f32; 4] {
    // The legal moves go to the front, with no branch. An illegal one then reads the entry that is never written.
    let (mut legal, mut places, mut count) = (*afters, [4; 4], 0);
    for (place, after) in places.iter_mut().zip(afters) {
        (legal[count % 4], *place) = (*after, select_unpredictable(after == board, 4, count));
        count += usize::from(after != board);
    }
    let mut evals = [f32::NEG_INFINITY; 5];
    evaluator.evaluate_batch(&legal[..count], &mut evals[..count]);
    [evals[places[0]], evals[places[1]], evals[places[2]], evals[places[3]]]
}

/// The highest of four evaluations. None is ever NaN, so this can be quicker than `f32::max`.
#[inline(always)]
pub fn highest([a, b, c, d]: [f32; 4]) -> f32 {
    let higher = |a: f32, b: f32| if a > b { a } else { b };
    higher(higher(a, b), higher(c, d))
}
