//! How bad a move is.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The least cost that makes an inaccuracy, a mistake and a blunder: the chance that is thrown away,
const CHANCES_LOST: [f64; 3] = [0.02, 0.05, 0.15];
/// or for a bot that only ranks the moves, multiples of the game's usual gap between the best move and the worst.
const USUAL_GAPS: [f64; 3] = [0.5, 2.0, 6.0];

/// A move's grade, by how far its figure is below the best move's. Worse grades are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// No move is better.
    Best,
    /// It costs under 2 percentage points.
    Good,
    /// It costs 2 or more.
    Inaccuracy,
    /// It costs 5 or more.
    Mistake,
    /// It costs 15 or more.
    Blunder,
}

impl Grade {
    /// From the best to the worst.
    pub const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The grade of a move that is not the best.
    pub(super) fn of_chance_lost(cost: f64) -> Self {
        Self::by(cost, CHANCES_LOST)
    }

    pub(super) fn of_value_lost(cost: f64, usual_gap: f64) -> Self {
        Self::by(cost / usual_gap, USUAL_GAPS)
    }

    fn by(measure: f64, thresholds: [f64; 3]) -> Self {
        Self::ALL[1 + thresholds.iter().filter(|&&least| measure >= least).count()]
    }

    /// As a sentence has it: `a mistake`.
    pub fn in_sentence(self) -> &'static str {
        ["the best move", "a good move", "an inaccuracy", "a mistake", "a blunder"][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["best", "good", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}
