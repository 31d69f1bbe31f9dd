//! A review, ready to draw.

use serde::Serialize;
use slide2048::coach::{self, Grade};
use tsify::Tsify;

use crate::advice::Odds;

const GRAPH_COLUMNS: usize = 240;
const WORST_MOVES: usize = 20;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReviewedMove {
    number: u64,
    #[tsify(type = "Direction")]
    played: String,
    #[tsify(type = "Direction")]
    best: String,
    grade: Grade,
    reason: String,
    target: u64,
    played_odds: Option<Odds>,
    best_odds: Option<Odds>,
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
    /// The move made from each place.
    moves: Vec<ReviewedMove>,
    /// The places of the mistakes, in order.
    mistakes: Vec<usize>,
    /// The places of the worst of them, from the worst.
    worst: Vec<usize>,
}

impl From<coach::Review> for Review {
    fn from(review: coach::Review) -> Self {
        let moves: Vec<_> = (0..).map_while(|place| review.at(place)).collect();
        let mistakes: Vec<_> =
            std::iter::successors(review.mistake_from(0), |place| review.mistake_from(place + 1)).collect();
        let mut worst = mistakes.clone();
        worst.sort_unstable_by(|&a, &b| {
            moves[b].grade.cmp(&moves[a].grade).then(moves[b].cost.total_cmp(&moves[a].cost))
        });
        worst.truncate(WORST_MOVES);
        let shown = |turn: coach::ReviewedMove| ReviewedMove {
            number: turn.number,
            played: turn.played.to_string(),
            best: turn.best.to_string(),
            grade: turn.grade,
            reason: turn.reason,
            target: turn.target.value(),
            played_odds: turn.played_odds.map(Odds::from),
            best_odds: turn.best_odds.map(Odds::from),
        };
        Self {
            accuracy: review.accuracy(),
            loss: review.loss().map(|loss| loss.to_string()),
            counts: Grade::ALL.map(|grade| (grade, review.count(grade))).into(),
            graph: review.graph(GRAPH_COLUMNS),
            moves: moves.into_iter().map(shown).collect(),
            mistakes,
            worst,
        }
    }
}
