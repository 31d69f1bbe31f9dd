//! The totals and the learning curve, which a checkpoint carries from run to run.
//!
//! They hold no times, so that a repeated run writes the same bytes.

use std::collections::VecDeque;

use super::Round;
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};

const RECENT_GAMES: usize = 500;
const FIRST_GAMES_PER_POINT: u64 = 10;
/// At this many points, every other one is dropped.
const MOST_POINTS: usize = 400;

const TOTALS: &str = "history.totals";
const RECENT: &str = "history.recent";

/// Games, moves and points since training began.
type Totals = [u64; 3];

/// All the training that a set of weights has had.
#[derive(Clone, Debug, Default)]
pub struct History {
    now: Totals,
    /// The totals at evenly spaced numbers of games.
    marks: Vec<Totals>,
    recent: VecDeque<u64>,
}

/// One point of the learning curve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The games finished so far.
    pub games: u64,
    /// The moves made so far.
    pub moves: u64,
    /// The mean score of the games since the point before.
    pub mean_score: f64,
}

impl History {
    /// The games finished.
    pub fn games(&self) -> u64 {
        self.now[0]
    }

    /// The moves made.
    pub fn moves(&self) -> u64 {
        self.now[1]
    }

    /// The mean score of the last 500 games; `None` before the first has ended.
    pub fn recent_mean(&self) -> Option<f64> {
        let sum: f64 = self.recent.iter().map(|&score| score as f64).sum();
        (!self.recent.is_empty()).then(|| sum / self.recent.len() as f64)
    }

    /// The learning curve, in at most 400 points. The last one may stand for fewer games.
    pub fn curve(&self) -> Vec<CurvePoint> {
        let ends = self.marks.iter().chain([&self.now]);
        let spans = [&[0; 3]].into_iter().chain(ends.clone()).zip(ends);
        let point = |(from, &[games, moves, points]): (&Totals, &Totals)| {
            let mean_score = points.wrapping_sub(from[2]) as f64 / games.checked_sub(from[0])? as f64;
            (games > from[0]).then_some(CurvePoint { games, moves, mean_score })
        };
        spans.filter_map(point).collect()
    }

    pub(super) fn add(&mut self, round: &Round) {
        self.now[1] = self.now[1].saturating_add(round.moves);
        for &score in &round.scores {
            self.now[0] = self.now[0].saturating_add(1);
            self.now[2] = self.now[2].wrapping_add(score);
            if self.recent.len() >= RECENT_GAMES {
                self.recent.pop_front();
            }
            self.recent.push_back(score);
            if self.games().is_multiple_of(self.marks.first().map_or(FIRST_GAMES_PER_POINT, |first| first[0]))
            {
                self.marks.push(self.now);
            }
            if self.marks.len() >= MOST_POINTS {
                self.marks = self.marks.iter().skip(1).step_by(2).copied().collect();
            }
        }
    }

    pub(super) fn add_to<'a>(&'a self, contents: Contents<'a>) -> Contents<'a> {
        let totals = self.marks.iter().chain([&self.now]).flatten().copied();
        let contents = contents.tensor_from(TOTALS, &[self.marks.len() + 1, 3], totals);
        contents.tensor_from(RECENT, &[self.recent.len()], self.recent.iter().copied())
    }

    /// Takes the history out of a checkpoint.
    pub fn take_from(file: &mut WeightFile) -> Result<Self, StoreError> {
        if !file.has(TOTALS) {
            return Err(file.error("this file was exported for play, and training cannot go on from it"));
        }
        let mut marks = file.take::<u64>(TOTALS)?.as_chunks().0.to_vec();
        let now = marks.pop().unwrap_or_default();
        Ok(Self { now, marks, recent: file.take::<u64>(RECENT)?.iter().copied().collect() })
    }
}
