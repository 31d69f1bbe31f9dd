//! The one figure that every move gets.

use std::fmt;

/// The chance of making the target tile if the bot plays on.
///
/// It prints as `79.86%` when it is exact, and as `~80.3%` or `>99.9%` when it is an estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// From 0 to 1.
    pub chance: f64,
    /// Whether a tablebase, a solved board or the rules give it. Otherwise it is an estimate.
    pub is_exact: bool,
}

impl Odds {
    pub(super) fn exact(chance: f64) -> Self {
        Self { chance, is_exact: true }
    }

    pub(super) fn estimate(chance: f64) -> Self {
        Self { chance, is_exact: false }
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
