//! What the coach makes of each move of a game, of its accuracy, and of its loss.

use std::fmt;

use serde::Serialize;

use super::advice::{Advice, Basis};
use super::grade::Grade;
use super::person;
use super::study::Source;
use crate::text::grouped;
use crate::{Analysis, Direction};

/// A loss is an error if this many last moves together cost as much as a mistake.
const LAST_MOVES: usize = 50;

/// Odds with a wider margin would put noise in the graph.
const WIDEST_MARGIN: f64 = 0.2;

/// One move, in few bytes: a game may have millions.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub played: Direction,
    pub grade: Grade,
    pub basis: Basis,
    /// The best move's figure less this one's. For a bot that only ranks, it is their values.
    pub cost: f64,
    /// The bot's odds after the move, if they are known well enough for a graph.
    pub odds: Option<f32>,
    /// The bot's values by direction number, with NaN for none, and which are a tablebase's chances.
    values: [f64; 4],
    are_chances: [bool; 4],
}

impl Verdict {
    /// `None` if the advice lacks the move. One with no figure is no worse than good until [`grade_by_value`].
    pub fn of(advice: &Advice, played: Direction) -> Option<Self> {
        let (own, best) = (advice.choice(played)?, advice.moves.first()?);
        Some(Self {
            played,
            grade: own.grade.unwrap_or(Grade::Good),
            basis: advice.basis,
            cost: best.chance() - own.chance(),
            odds: own.odds.filter(|odds| odds.margin() <= WIDEST_MARGIN).map(|odds| odds.chance as f32),
            values: Direction::ALL.map(|way| advice.analysis.value(way).unwrap_or(f64::NAN)),
            are_chances: Direction::ALL.map(|way| advice.analysis.chance(way).is_some()),
        })
    }

    /// Takes the figures of a closer look. The values stay, so that the accuracy does.
    pub fn revise(&mut self, advice: &Advice) {
        let Self { values, are_chances, .. } = *self;
        *self = Self { values, are_chances, ..Self::of(advice, self.played).unwrap_or(*self) };
    }

    pub fn analysis(&self) -> Analysis {
        Analysis::new(self.values.map(|value| Some(value).filter(|value| !value.is_nan())))
    }

    pub fn value(&self, direction: Direction) -> f64 {
        self.values[direction.index()]
    }

    pub fn chance(&self, direction: Direction) -> Option<f64> {
        self.are_chances[direction.index()].then(|| self.value(direction))
    }

    fn legal_values(&self) -> impl Iterator<Item = f64> + Clone + use<> {
        self.values.into_iter().filter(|value| !value.is_nan())
    }

    fn best_value(&self) -> f64 {
        self.legal_values().fold(f64::NEG_INFINITY, f64::max)
    }

    /// How far the bot values the played move below its own.
    pub fn shortfall(&self) -> f64 {
        self.best_value() - self.value(self.played)
    }

    pub fn has_choice(&self) -> bool {
        self.legal_values().count() > 1
    }
}

/// Grades the moves for a bot that only ranks them. Its unit is unknown, so the game's median gap stands in for one.
pub fn grade_by_value(verdicts: &mut [Verdict]) {
    let gap = |verdict: &Verdict| verdict.best_value() - verdict.legal_values().fold(f64::INFINITY, f64::min);
    let mut gaps: Vec<f64> = verdicts.iter().map(gap).filter(|&gap| gap > 0.0).collect();
    gaps.sort_unstable_by(f64::total_cmp);
    let Some(&usual) = gaps.get(gaps.len() / 2) else { return };
    for verdict in verdicts.iter_mut().filter(|verdict| verdict.grade > Grade::Best) {
        verdict.cost = verdict.shortfall();
        verdict.grade = Grade::of_value_lost(verdict.cost, usual);
    }
}

/// 1 less what the moves gave away, over what moves at random would have given away in the same positions.
///
/// It goes by the search's values, which every move has and which have no noise. Each shortfall counts by its square
/// root, or the last few moves of a lost game would outweigh all the rest.
pub fn accuracy(verdicts: &[Verdict], source: Source) -> f64 {
    let worth = |value: f64| match source {
        Source::Classic(_) => -person::guessed_risk(1.0 - value),
        _ => value,
    };
    let (mut given_away, mut at_random) = (0.0, 0.0);
    for verdict in verdicts {
        let shortfall = |value: f64| (worth(verdict.best_value()) - worth(value)).sqrt();
        given_away += shortfall(verdict.value(verdict.played));
        at_random +=
            verdict.legal_values().map(shortfall).sum::<f64>() / verdict.legal_values().count() as f64;
    }
    if at_random > 0.0 { (1.0 - given_away / at_random).max(0.0) } else { 1.0 }
}

/// Why a game was lost. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "cause", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Loss {
    /// The last moves took risks that better ones would have avoided.
    Error {
        /// The number of the game's costliest move.
        #[serde(rename = "move")]
        number: u64,
    },
    /// The last moves were sound.
    Luck,
}

impl Loss {
    /// From the verdicts on a lost game, and the number of its costliest move.
    pub(super) fn of(verdicts: &[Verdict], costliest: Option<u64>) -> Self {
        let last = || verdicts.iter().rev().take(LAST_MOVES);
        let given_away =
            last().filter(|verdict| verdict.basis != Basis::Ranking).map(|verdict| verdict.cost).sum();
        let worst = last().map(|verdict| verdict.grade).fold(Grade::of_chance_lost(given_away), Grade::max);
        costliest.filter(|_| worst >= Grade::Mistake).map_or(Self::Luck, |number| Self::Error { number })
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error { number } => {
                write!(f, "Lost by errors. The game's costliest was move {}.", grouped(*number))
            }
            Self::Luck => f.write_str("Lost by bad luck: the last moves were sound."),
        }
    }
}
