//! The coach's opinion of a whole game.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::advice::{Advice, Basis};
use super::adviser::Coach;
use super::fault::Fault;
use super::grade::Grade;
use super::line::Line;
use super::odds::Odds;
use super::reason::explain;
use super::study::{Source, Study};
use super::verdict::{Loss, Verdict, accuracy};
use crate::formats::replay::History;
use crate::{Direction, Grid, Tile};

/// One move of a reviewed game. It serializes as an entry of `worst` in `review --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The number of the move, from 1.
    #[serde(rename = "move")]
    pub number: u64,
    /// The board before it.
    pub position: Grid,
    /// The move that was made.
    pub played: Direction,
    /// Its value, in the bot's own unit.
    pub played_value: f64,
    played_chance: Option<f64>,
    /// The move with the highest figure, or the played move if that is as good.
    pub best: Direction,
    /// Its value.
    pub best_value: f64,
    best_chance: Option<f64>,
    /// What the two figures are.
    pub basis: Basis,
    /// The figure of the played move.
    #[serde(serialize_with = "as_chance")]
    pub played_figure: Option<Odds>,
    /// That of the best.
    #[serde(serialize_with = "as_chance")]
    pub best_figure: Option<Odds>,
    /// The difference of the two figures, or for a bot that only ranks the moves, of the two values.
    pub cost: f64,
    /// How bad the played move is.
    pub grade: Grade,
    /// A sentence on why.
    pub reason: String,
    #[serde(skip)]
    pub(super) fault: Option<Fault>,
    /// For a mistake or a blunder, the likeliest short way in which it goes wrong.
    #[serde(serialize_with = "as_steps")]
    pub line: Option<Line>,
    /// The tile that the odds are for.
    pub target: Tile,
    /// The bot's odds after the played move.
    #[serde(serialize_with = "as_chance")]
    pub played_odds: Option<Odds>,
    /// Its odds after the best.
    #[serde(serialize_with = "as_chance")]
    pub best_odds: Option<Odds>,
}

fn as_chance<S: Serializer>(odds: &Option<Odds>, serializer: S) -> Result<S::Ok, S::Error> {
    odds.map(|odds| odds.chance).serialize(serializer)
}

fn as_steps<S: Serializer>(line: &Option<Line>, serializer: S) -> Result<S::Ok, S::Error> {
    line.as_ref().map(|line| &line.steps).serialize(serializer)
}

/// A grade for each move of a game. Places count moves from the game's start, from 0.
#[derive(Clone, Debug)]
pub struct Review {
    bot: String,
    pub(super) source: Source,
    pub(super) history: History,
    pub(super) verdicts: Vec<Verdict>,
    /// The advice at the places where it is more than the search's guess.
    pub(super) looks: BTreeMap<usize, Advice>,
    /// How the played move goes wrong, where it is a fault.
    pub(super) lines: BTreeMap<usize, Line>,
    /// Whether a stop cut its games short.
    pub(super) is_hurried: bool,
}

impl Review {
    pub(super) fn new(bot: &str, source: Source, history: History) -> Self {
        let (verdicts, looks, lines) = Default::default();
        Self { bot: bot.to_owned(), source, history, verdicts, looks, lines, is_hurried: false }
    }

    /// The grade of each move that was reviewed.
    pub fn grades(&self) -> impl DoubleEndedIterator<Item = Grade> + ExactSizeIterator + '_ {
        self.verdicts.iter().map(|verdict| verdict.grade)
    }

    /// The reviewed moves in up to `columns` equal runs. Each has its lowest odds after a played move, and its worst grade.
    pub fn graph(&self, columns: usize) -> Vec<(Option<f64>, Grade)> {
        let moves = self.verdicts.len() as u64;
        let columns = moves.min(columns as u64);
        let start = |column: u64| (column * moves).div_ceil(columns) as usize;
        let point = |column: u64| {
            let run = self.verdicts[start(column)..start(column + 1)].iter();
            let odds = run.clone().filter_map(|verdict| verdict.odds.map(f64::from));
            (odds.reduce(f64::min), run.map(|verdict| verdict.grade).max().unwrap_or(Grade::Best))
        };
        let mut points: Vec<_> = (0..columns).map(point).collect();
        // A run whose odds are not known goes on from the one before.
        (1..points.len()).for_each(|at| points[at].0 = points[at].0.or(points[at - 1].0));
        points
    }

    /// The place of the first mistake or blunder from `place` on. In a game with none, inaccuracies count.
    pub fn mistake_from(&self, place: usize) -> Option<usize> {
        let least = self.least_mistake();
        (place..self.verdicts.len()).find(|&place| self.verdicts[place].grade >= least)
    }

    /// The same for the last one before `place`.
    pub fn mistake_before(&self, place: usize) -> Option<usize> {
        let least = self.least_mistake();
        (0..place.min(self.verdicts.len())).rfind(|&place| self.verdicts[place].grade >= least)
    }

    fn least_mistake(&self) -> Grade {
        if self.grades().any(|grade| grade >= Grade::Mistake) { Grade::Mistake } else { Grade::Inaccuracy }
    }

    /// How many moves have this grade. A forced move counts as best.
    pub fn count(&self, grade: Grade) -> u64 {
        self.grades().filter(|&own| own == grade).count() as u64
    }

    /// 1 for the bot's own moves, and 0 for moves that give away as much as random ones would.
    pub fn accuracy(&self) -> f64 {
        accuracy(&self.verdicts, self.source)
    }

    /// Why the game was lost, if it was.
    pub fn loss(&self) -> Option<Loss> {
        let end = self.history.game();
        let is_lost =
            self.is_whole() && !self.verdicts.is_empty() && end.is_over() && end.max_tile() < Tile::MAX;
        let number = |&place: &usize| self.history.start().moves() + place as u64 + 1;
        is_lost.then(|| Loss::of(&self.verdicts, self.by_cost().first().map(number)))
    }

    pub(super) fn is_whole(&self) -> bool {
        self.verdicts.len() == self.history.len()
    }

    /// What the search alone makes of a place.
    pub(super) fn guess(&self, place: usize) -> Option<Study> {
        let (analysis, game) = (self.verdicts.get(place)?.analysis(), self.history.game_at(place));
        Some(Study::new(
            self.source,
            (game.grid(), game.fours()),
            Coach::target(game.grid(), game.goal()),
            analysis,
            [None; 4],
        ))
    }

    /// All the moves that could have been made from a place.
    pub fn advice(&self, place: usize) -> Option<Advice> {
        let (verdict, mut study) = (self.verdicts.get(place)?, self.guess(place)?);
        if let Some(look) = self.looks.get(&place) {
            let guessed = std::mem::replace(&mut study.advice, look.clone());
            for choice in &mut study.advice.moves {
                choice.odds = choice.odds.or_else(|| guessed.choice(choice.direction)?.odds);
                study.lines[choice.direction.index()] = choice.line.take();
            }
        }
        if let Some(line) = self.lines.get(&place) {
            study.lines[verdict.played.index()] = Some(line.clone());
        }
        let played = study.advice.moves.iter_mut().find(|choice| choice.direction == verdict.played)?;
        played.grade = Some(verdict.grade);
        study.explain();
        Some(study.advice)
    }

    /// Puts the advice from a longer study of a place in the stead of the review's own. Its grade may change.
    pub fn revise(&mut self, place: usize, advice: &Advice) {
        let Some(verdict) = self.verdicts.get_mut(place) else { return };
        if advice.basis != Basis::Ranking && advice.position == *self.history.game_at(place).grid() {
            let guessed_odds = verdict.odds;
            verdict.revise(advice);
            verdict.odds = verdict.odds.or(guessed_odds);
            self.looks.insert(place, advice.clone());
        }
    }

    /// The move that was made from a place.
    pub fn at(&self, place: usize) -> Option<ReviewedMove> {
        let (verdict, advice) = (self.verdicts.get(place)?, self.advice(place)?);
        let own = advice.choice(verdict.played)?;
        let best = if verdict.grade == Grade::Best { own } else { advice.moves.first()? };
        let line = own.line.as_ref().or(self.lines.get(&place));
        let reason =
            explain((&advice.position, advice.fours), own.direction, best.direction, own.grade, line);
        Some(ReviewedMove {
            number: self.history.start().moves() + place as u64 + 1,
            position: advice.position.clone(),
            played: own.direction,
            played_value: verdict.value(own.direction),
            played_chance: verdict.chance(own.direction),
            played_figure: own.figure,
            played_odds: own.odds,
            best: best.direction,
            best_value: verdict.value(best.direction),
            best_chance: verdict.chance(best.direction),
            best_figure: best.figure,
            best_odds: best.odds,
            basis: advice.basis,
            cost: verdict.cost,
            grade: verdict.grade,
            reason: reason.sentence,
            fault: reason.fault,
            line: own.line.clone(),
            target: advice.target,
        })
    }

    /// The places of the moves that cost anything, the costliest first.
    pub(super) fn by_cost(&self) -> Vec<usize> {
        let cost = |place: usize| self.verdicts[place].cost;
        let mut places: Vec<_> = (0..self.verdicts.len()).filter(|&place| cost(place) > 0.0).collect();
        places.sort_by(|&a, &b| cost(b).total_cmp(&cost(a)));
        places
    }

    /// Up to `most` of the moves that cost anything, the costliest first.
    pub fn worst(&self, most: usize) -> Vec<ReviewedMove> {
        self.by_cost().into_iter().take(most).filter_map(|place| self.at(place)).collect()
    }

    /// What `review --json` prints, with up to `most` of the worst moves.
    pub fn summary(&self, most: usize) -> impl Serialize {
        #[derive(Serialize)]
        struct Summary<'a> {
            bot: &'a str,
            moves: usize,
            reviewed: usize,
            best_moves: u64,
            accuracy: f64,
            grades: BTreeMap<Grade, u64>,
            loss: Option<Loss>,
            worst: Vec<ReviewedMove>,
        }
        Summary {
            bot: &self.bot,
            moves: self.history.len(),
            reviewed: self.verdicts.len(),
            best_moves: self.count(Grade::Best),
            accuracy: self.accuracy(),
            grades: Grade::ALL.map(|grade| (grade, self.count(grade))).into(),
            loss: self.loss(),
            worst: self.worst(most),
        }
    }
}
