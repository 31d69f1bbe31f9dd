//! A chance, and how well it is known.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A chance, such as that of making the target tile if the bot plays on.
///
/// It prints as `79.86%` when it is exact, and as `~80.3%` or `>99.9%` when it is an estimate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// From 0 to 1.
    pub chance: f64,
    /// Whether a solved board or the rules give it. Otherwise it is an estimate.
    pub is_exact: bool,
    /// Its 95% interval.
    pub ci95: [f64; 2],
}

impl Odds {
    pub(super) fn exact(chance: f64) -> Self {
        Self { chance, is_exact: true, ci95: [chance; 2] }
    }

    pub(super) fn estimate(chance: f64, margin: f64) -> Self {
        Self { chance, is_exact: false, ci95: [(chance - margin).max(0.0), (chance + margin).min(1.0)] }
    }

    /// How far the interval reaches from the chance, on its longer side.
    pub fn margin(self) -> f64 {
        (self.chance - self.ci95[0]).max(self.ci95[1] - self.chance)
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = 100.0 * self.chance;
        f.pad(&match (self.is_exact, percent) {
            (true, 0.0 | 100.0) => format!("{percent}%"),
            // Rounding must not make a certainty.
            (true, _) => format!("{:.2}%", percent.clamp(0.01, 99.99)),
            (false, 99.95..) => ">99.9%".to_owned(),
            (false, ..0.05) => "<0.1%".to_owned(),
            (false, _) => format!("~{percent:.1}%"),
        })
    }
}
