//! A review, ready to draw. The advice on each move is asked for only when that move is in view.

use serde::Serialize;
use slide2048::coach::{self, Grade};
use tsify::Tsify;

use crate::advice::{Advice, Odds};

const GRAPH_COLUMNS: usize = 240;
const WORST_MOVES: usize = 20;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    /// The number of the move, from 1.
    number: u64,
    #[tsify(type = "Direction")]
    played: String,
    #[tsify(type = "Direction")]
    best: String,
    grade: Grade,
    played_figure: Option<Odds>,
    best_figure: Option<Odds>,
}

#[derive(Serialize, Tsify)]
pub struct Review {
    accuracy: f64,
    /// Why the game was lost, if it was.
    loss: Option<String>,
    /// How many moves have each grade, from the best.
    counts: Vec<(Grade, u64)>,
    /// Equal runs of moves, each with its lowest odds and its worst grade.
    graph: Vec<(Option<f64>, Grade)>,
    /// The places of the mistakes, in order.
    mistakes: Vec<usize>,
    /// From the costliest.
    worst: Vec<Fault>,
    /// For the notebook, in JSON.
    notes: Option<String>,
}

impl Review {
    pub fn of(review: &coach::Review) -> serde_json::Result<Self> {
        let fault = |turn: coach::ReviewedMove| Fault {
            number: turn.number,
            played: turn.played.to_string(),
            best: turn.best.to_string(),
            grade: turn.grade,
            played_figure: turn.played_figure.map(Odds::from),
            best_figure: turn.best_figure.map(Odds::from),
        };
        let worst = review.worst(WORST_MOVES).into_iter().filter(|turn| turn.grade > Grade::Good);
        Ok(Self {
            accuracy: review.accuracy(),
            loss: review.loss().map(|loss| loss.to_string()),
            counts: Grade::ALL.map(|grade| (grade, review.count(grade))).into(),
            graph: review.graph(GRAPH_COLUMNS),
            mistakes: std::iter::successors(review.mistake_from(0), |place| review.mistake_from(place + 1))
                .collect(),
            worst: worst.map(fault).collect(),
            notes: review.notes().as_ref().map(serde_json::to_string).transpose()?,
        })
    }
}

/// The move that was made from a place, among all that could have been.
#[derive(Serialize, Tsify)]
pub struct Mark {
    #[tsify(type = "Direction")]
    played: String,
    advice: Advice,
}

impl Mark {
    pub fn of(review: &coach::Review, place: usize) -> Option<Self> {
        let mut advice = Advice::from(&review.advice(place)?);
        advice.is_settled = true;
        Some(Self { played: review.at(place)?.played.to_string(), advice })
    }
}
