//! What the coach makes of each move of a game, and of its loss.

use std::fmt;

use serde::Serialize;

use super::adviser::Coach;
use super::grade::Grade;
use super::odds::Odds;
use crate::text::grouped;
use crate::{BotError, Direction, Game, Tile};

/// The last fall of the odds begins where they were last at this share of their peak.
const NEAR_PEAK: f64 = 0.9;
/// A loss is an error if the moves in that fall gave away this share of the odds.
const SHARE_GIVEN_AWAY: f64 = 0.05;
/// With no odds, it is an error if one of this many last moves was a mistake.
const LAST_MOVES: usize = 10;

/// One move's figures. Each pair is for the played move and then the best.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub grade: Grade,
    pub best: Direction,
    pub is_forced: bool,
    pub target: Tile,
    pub values: [f64; 2],
    pub odds: [Option<Odds>; 2],
    /// Whether the values are a tablebase's exact chances.
    pub are_chances: [bool; 2],
    /// The best move's value less the worst's.
    pub gap: f32,
}

impl Verdict {
    /// A move with no odds is graded no worse than good until [`grade_by_cost`].
    pub fn of(coach: &mut Coach, game: &Game, played: Direction) -> Result<Self, BotError> {
        let target = Coach::target(game.grid(), game.goal());
        let advice = coach.rank(game.grid(), target)?;
        let (Some(own), [first, ..], [.., last]) = (advice.choice(played), &*advice.moves, &*advice.moves)
        else {
            return Err(BotError::new(format!("gave no value for move {}, {played}", game.moves() + 1)));
        };
        let grade = own.grade.unwrap_or(Grade::Good);
        let (best, analysis) = (if grade == Grade::Best { own } else { first }, &advice.analysis);
        let [value, best_value, worst_value] =
            [own, best, last].map(|choice| analysis.value(choice.direction).unwrap_or(0.0));
        Ok(Self {
            grade,
            best: best.direction,
            is_forced: advice.moves.len() == 1,
            target,
            values: [value, best_value],
            odds: [own.odds, best.odds],
            are_chances: [own, best].map(|choice| analysis.chance(choice.direction).is_some()),
            gap: (best_value - worst_value) as f32,
        })
    }

    pub fn cost(&self) -> f64 {
        self.values[1] - self.values[0]
    }

    /// `None` also where the target is out of reach, since the odds then tell no moves apart.
    pub fn chances(&self) -> Option<[f64; 2]> {
        Some([self.odds[0]?.chance, self.odds[1]?.chance]).filter(|[_, best]| *best > 0.0)
    }
}

/// Grades the moves that have no odds. A bot's unit is unknown, so the game's median gap stands in for one.
pub fn grade_by_cost(verdicts: &mut [Verdict]) {
    let mut gaps: Vec<f32> = verdicts.iter().map(|verdict| verdict.gap).filter(|&gap| gap > 0.0).collect();
    gaps.sort_unstable_by(f32::total_cmp);
    let Some(&usual) = gaps.get(gaps.len() / 2) else { return };
    for verdict in
        verdicts.iter_mut().filter(|verdict| verdict.grade > Grade::Best && verdict.chances().is_none())
    {
        verdict.grade = Grade::of_cost(verdict.cost(), usual.into());
    }
}

/// Why a game was lost. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "cause", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Loss {
    /// The last moves took risks that better ones would have avoided.
    Error {
        /// The number of the costliest of them.
        #[serde(rename = "move")]
        number: u64,
    },
    /// The last moves were sound.
    Luck,
}

impl Loss {
    /// From the verdicts on a lost game whose first move has this number.
    pub(super) fn of(verdicts: &[Verdict], first_number: u64) -> Option<Self> {
        let last = verdicts.last()?;
        let tail = verdicts.iter().enumerate().rev();
        let stretch = tail.clone().take_while(|(_, verdict)| verdict.target == last.target);
        let mut fall: Vec<_> =
            stretch.filter_map(|(place, verdict)| Some((place, verdict.chances()?))).collect();
        let peak = fall.iter().fold(0.0, |peak, (_, [_, best])| best.max(peak));
        let culprit = if peak > 0.0 {
            fall.truncate(1 + fall.iter().position(|(_, [_, best])| *best >= NEAR_PEAK * peak)?);
            let costs = fall.iter().map(|&(place, [played, best])| (place, (best - played).max(0.0)));
            let given_away: f64 = costs.clone().map(|(_, cost)| cost).sum();
            costs.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| given_away >= SHARE_GIVEN_AWAY * peak)
        } else {
            let mistakes = tail.take(LAST_MOVES).filter(|(_, verdict)| verdict.grade >= Grade::Mistake);
            mistakes.map(|(place, verdict)| (place, verdict.cost())).max_by(|a, b| a.1.total_cmp(&b.1))
        };
        Some(culprit.map_or(Self::Luck, |(place, _)| Self::Error { number: first_number + place as u64 }))
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Error { number } => {
                write!(f, "Lost by an error. The costliest was move {}.", grouped(*number))
            }
            Self::Luck => f.write_str("Lost by bad luck: the last moves were sound."),
        }
    }
}
