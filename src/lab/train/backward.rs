//! TD(λ) for networks that add up weights: the boards of a path are learned from the last to the first.

use std::ops::RangeInclusive;

use super::Diverged;
use crate::engine::eval::ntuple::danger;

/// No real position is this sure to live or die.
const ABSURD_ODDS: f32 = 200.0;
/// The boards whose weights are on their way from memory, the one being learned included.
const LOOK_AHEAD: usize = 4;

/// A network whose sum of weights is the log-odds that a `Board` survives.
pub trait Pupil<Board> {
    /// Which weights a board adds up.
    type Selection: Copy;
    const EMPTY: Self::Selection;

    /// Finds a board's weights, and starts to fetch what is needed to correct them.
    fn select(&self, board: &Board, selection: &mut Self::Selection);

    /// The chance of dying that a board should learn, where the boards after it suggest `later`.
    #[inline(always)]
    fn target(&self, _: &Board, _: &Self::Selection, later: f32) -> f32 {
        later
    }

    fn odds(&self, selection: &Self::Selection) -> f32;

    /// Moves the weights to make up an error in the log-odds, and returns the new log-odds.
    fn correct(&self, selection: &Self::Selection, error: f32) -> f32;
}

/// How a board's target and its error come about.
pub struct TdRule {
    /// A death this many moves away counts for 1/e of one now.
    pub horizon: f32,
    /// How much of a target comes from later moves rather than from the next estimate.
    pub lambda: f32,
    /// Shortens the steps in positions that are nearly sure to live or die.
    pub damping: f32,
    /// An error in the log-odds is cut to this range.
    pub errors: RangeInclusive<f32>,
}

impl TdRule {
    /// Moves each board's estimate toward its λ-return. `last_danger` is the chance of dying after the path.
    #[inline(always)]
    pub fn learn<B, P: Pupil<B>>(&self, pupil: &P, path: &[B], last_danger: f32) -> Result<(), Diverged> {
        let (discount, mut target) = (1.0 - 1.0 / self.horizon, last_danger);
        let mut selections = [P::EMPTY; LOOK_AHEAD];
        for step in (0..path.len() + LOOK_AHEAD - 1).rev() {
            if let Some(coming) = step.checked_sub(LOOK_AHEAD - 1) {
                pupil.select(&path[coming], &mut selections[coming % LOOK_AHEAD]);
            }
            let Some(board) = path.get(step) else { continue };
            let selection = &selections[step % LOOK_AHEAD];
            target = pupil.target(board, selection, target);
            // A Newton step on the log-odds.
            let estimate = danger(pupil.odds(selection));
            let error = (estimate - target) / (estimate * (1.0 - estimate) + self.damping);
            let odds = pupil.correct(selection, error.clamp(*self.errors.start(), *self.errors.end()));
            if odds.is_nan() || odds.abs() > ABSURD_ODDS {
                return Err(Diverged);
            }
            target = discount * (self.lambda * target + (1.0 - self.lambda) * danger(odds));
        }
        Ok(())
    }
}
