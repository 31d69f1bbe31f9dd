//! The network's values as seen from one stage.

use super::kernel::BATCH;
use super::{LARGE, Network};
use crate::board::Packed;
use crate::engine::eval::nnue::{logit, sigmoid};
use crate::engine::eval::{Evaluator, evaluate_legal};

/// The share of a later stage's hazard that counts even on entering it at its best, so that better is still better.
const LEAST_SHARE: f32 = 0.1;
/// Merges are late once the tiles have grown by this much since they became possible.
const PATIENCE: u32 = 100;
/// The risk that each of them then adds, which makes the search look for it.
const DELAY: f32 = 0.01;

/// The baseline of a stage whose good entries have this hazard. Its odds are a little better than theirs.
pub fn baseline(hazard: f32) -> f32 {
    0.9 * hazard / (1.0 - 0.1 * hazard)
}

/// An afterstate's risk is the chance of losing this stage, or of spoiling the next. Its evaluation is the log-odds
/// against that, and its value is minus the risk.
#[derive(Clone, Copy, Debug)]
pub struct Outlook<'a> {
    /// The weights.
    pub network: &'a Network,
    /// The stage of the position that is searched.
    pub stage: usize,
    /// Whether that position is [late](is_late) with a merge.
    pub is_late: bool,
}

/// The merges that a board's tiles of 1024 and up have yet to make.
#[inline(always)]
fn merges_left(board: Packed) -> u32 {
    let walls = board.cells_from(LARGE + 1);
    walls.count_ones() - Packed(board.0 & (walls * 0xf)).tile_sum().count_ones()
}

/// Whether two equal tiles of 1024 or more have waited long to merge. On a roomy board the network sees no risk either
/// way, and if they stand as it has seldom seen them, it leaves them until they are in the way.
#[inline]
pub fn is_late(board: Packed) -> bool {
    merges_left(board) > 0 && board.tile_sum() % 2048 >= PATIENCE
}

impl Outlook<'_> {
    /// Of a later stage's hazard, only what could have been avoided counts. Otherwise the search would put off
    /// a merge that leads to a hard stage, until the board choked.
    #[inline(always)]
    pub fn risk(&self, stage: usize, hazard: f32) -> f32 {
        if stage == self.stage {
            return hazard;
        }
        // Two 32768s have merged, and four bits show the result as one 32768.
        if stage < self.stage {
            return hazard * LEAST_SHARE;
        }
        let baseline = self.network.baselines[stage];
        (hazard - baseline).max(hazard * LEAST_SHARE) / (1.0 - baseline)
    }

    /// The log-odds of an afterstate's risk, from the network's.
    #[inline(always)]
    fn log_odds(&self, after: Packed, stage: usize, found: f32) -> f32 {
        let delay = if self.is_late { DELAY * merges_left(after) as f32 } else { 0.0 };
        logit(delay + (1.0 - delay) * self.risk(stage, sigmoid(found)))
    }
}

impl Evaluator<Packed> for Outlook<'_> {
    const IS_COSTLY: bool = true;
    const SEES_LOSS: bool = true;

    fn evaluate(&self, after: &Packed) -> f32 {
        let mut eval = [0.0];
        self.evaluate_batch(&[*after], &mut eval);
        eval[0]
    }

    #[inline(always)]
    fn evaluate_batch(&self, afters: &[Packed], evals: &mut [f32]) {
        for (afters, evals) in afters.chunks(BATCH).zip(evals.chunks_mut(BATCH)) {
            let mut stages = [0; BATCH];
            self.network.logits(afters, evals, &mut stages);
            for ((eval, &after), &stage) in evals.iter_mut().zip(afters).zip(&stages) {
                let is_plain = usize::from(stage) == self.stage && !self.is_late;
                *eval = -if is_plain { *eval } else { self.log_odds(after, stage.into(), *eval) };
            }
        }
    }

    #[inline(always)]
    fn evaluate_moves(&self, board: &Packed, afters: &[Packed; 4]) -> [f32; 4] {
        evaluate_legal(self, board, afters)
    }

    #[inline(always)]
    fn context(&self) -> u32 {
        2 * self.stage as u32 + u32::from(self.is_late)
    }

    #[inline(always)]
    fn value(&self, eval: f32) -> f32 {
        -sigmoid(-eval)
    }

    #[inline(always)]
    fn lost(&self, _: &Packed) -> f32 {
        -1.0
    }
}
