//! How bad a move is.

use std::fmt;

use serde::Serialize;

use super::odds::Odds;

/// Added to both risks before they are compared. Without it, 1 in 100,000 for 1 in a million would be a blunder.
const NEGLIGIBLE_RISK: f64 = 0.000_02;

/// The least that makes an inaccuracy, a mistake and a blunder: the factor by which the risk grows,
const RISK_FACTORS: [f64; 3] = [1.5, 3.0, 10.0];
/// or the share of the odds that is thrown away,
const SHARES_LOST: [f64; 3] = [0.02, 0.06, 0.15];
/// or with no odds, the cost in multiples of the game's usual gap between the best move and the worst.
const USUAL_GAPS: [f64; 3] = [0.5, 2.0, 6.0];

/// A move's grade, by how much it adds to the risk. Worse grades are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// No move is better.
    Best,
    /// It adds little.
    Good,
    /// The risk grows by half, or 2% of the odds are lost.
    Inaccuracy,
    /// The risk triples, or 6% of the odds are lost.
    Mistake,
    /// The risk grows tenfold, or 15% of the odds are lost.
    Blunder,
}

impl Grade {
    /// From the best to the worst.
    pub const ALL: [Self; 5] = [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The grade of a move that is not the best, from the odds after it and after the best. Where the target is out
    /// of reach they tell no moves apart, and there is none.
    ///
    /// `pass` is the best move's chance of getting through the near future. Later risks are the same for all moves,
    /// and would hide what a move adds.
    pub(super) fn of_odds(played: Option<Odds>, best: Option<Odds>, pass: f64) -> Option<Self> {
        let kept = played?.chance / best.filter(|best| best.chance > 0.0)?.chance;
        let factor = (1.0 - pass * kept + NEGLIGIBLE_RISK) / (1.0 - pass + NEGLIGIBLE_RISK);
        Some(Self::by(factor, RISK_FACTORS).max(Self::by(1.0 - kept, SHARES_LOST)))
    }

    pub(super) fn of_cost(cost: f64, usual_gap: f64) -> Self {
        Self::by(cost / usual_gap, USUAL_GAPS)
    }

    fn by(measure: f64, thresholds: [f64; 3]) -> Self {
        Self::ALL[1 + thresholds.iter().filter(|&&least| measure >= least).count()]
    }

    /// What it adds to a game's accuracy.
    pub(super) fn credit(self) -> f64 {
        [1.0, 0.8, 0.5, 0.2, 0.0][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["best", "good", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}
