//! The network's values as seen from one stage.

use super::Network;
use super::head::{logit, sigmoid};
use crate::board::Packed;
use crate::eval::Evaluator;

/// The share of a later stage's hazard that counts even on entering it at its best, so that better is still better.
const LEAST_SHARE: f32 = 0.1;

/// An afterstate's risk is the chance of losing this stage, or of spoiling the next. Its evaluation is the log-odds
/// against that, and its value is minus the risk.
#[derive(Clone, Copy, Debug)]
pub struct Outlook<'a> {
    /// The weights.
    pub network: &'a Network,
    /// The stage of the position that is searched.
    pub stage: usize,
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
        self.network.read_off(
            afters,
            |logit| logit,
            #[inline(always)]
            |index, stage, found| {
                evals[index] =
                    -if stage == self.stage { found } else { logit(self.risk(stage, sigmoid(found))) };
            },
        );
    }

    #[inline(always)]
    fn evaluate_moves(&self, board: &Packed, afters: &[Packed; 4]) -> [f32; 4] {
        let mut evals = [0.0; 4];
        self.evaluate_batch(afters, &mut evals);
        std::array::from_fn(|way| if afters[way] == *board { f32::NEG_INFINITY } else { evals[way] })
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
