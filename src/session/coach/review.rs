//! The coach's opinion of a whole game.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::adviser::Coach;
use super::grade::Grade;
use super::odds::Odds;
use super::reason::reason;
use super::verdict::{Loss, Verdict, grade_by_cost};
use crate::formats::replay::History;
use crate::{BotError, Direction, Game, Grid, Spawn, Tile};

/// Neighbouring positions share much of their search, so one bot takes several in a row.
const MOVES_PER_TASK: usize = 16;
/// The game is taken in rounds of this many moves, so that a stop leaves its first part reviewed.
const MOVES_PER_ROUND: usize = 64 * MOVES_PER_TASK;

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
    /// The bot's choice, or the played move if that is as good.
    pub best: Direction,
    /// Its value.
    pub best_value: f64,
    best_chance: Option<f64>,
    /// The difference of the two values.
    pub cost: f64,
    /// How bad the played move is.
    pub grade: Grade,
    /// A sentence on why.
    pub reason: String,
    /// The tile that the odds are for.
    pub target: Tile,
    /// The odds after the played move.
    #[serde(serialize_with = "as_chance")]
    pub played_odds: Option<Odds>,
    /// The odds after the best.
    #[serde(serialize_with = "as_chance")]
    pub best_odds: Option<Odds>,
}

fn as_chance<S: Serializer>(odds: &Option<Odds>, serializer: S) -> Result<S::Ok, S::Error> {
    odds.map(|odds| odds.chance).serialize(serializer)
}

/// A grade for each move of a game. Places count moves from the game's start, from 0.
#[derive(Clone, Debug)]
pub struct Review {
    bot: String,
    history: History,
    verdicts: Vec<Verdict>,
    /// By grade, the moves that had a choice.
    counts: [u64; 5],
    loss: Option<Loss>,
}

impl Coach {
    /// Grades every move of the game that goes on from `start`, on all threads. `on_move` is called once for each.
    /// If the setup's stop is requested, the review covers only the game's first part.
    pub fn review(
        &self,
        start: &Game,
        turns: impl IntoIterator<Item = (Direction, Spawn)>,
        on_move: impl Fn() + Sync,
    ) -> Result<Review, BotError> {
        let mut history = History::new(start.clone());
        for (direction, spawn) in turns {
            let number = history.game().moves() + 1;
            let impossible = |cause| BotError::new(format!("move {number} is impossible: {cause}"));
            history.apply(direction, spawn).map_err(impossible)?;
        }
        // A coach holds a bot, which threads cannot share.
        let (model, idle) = (Mutex::new(self.clone()), Mutex::new(Vec::new()));
        let task = |first: usize| {
            let spare = idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut coach =
                spare.unwrap_or_else(|| model.lock().unwrap_or_else(PoisonError::into_inner).clone());
            let found = coach.judge_from(first, &history, &on_move);
            idle.lock().unwrap_or_else(PoisonError::into_inner).push(coach);
            found
        };
        let mut verdicts = Vec::new();
        while verdicts.len() < history.len() && !self.setup.stop.is_requested() {
            let round = verdicts.len()..history.len().min(verdicts.len() + MOVES_PER_ROUND);
            let parts: Vec<_> =
                round.into_par_iter().step_by(MOVES_PER_TASK).map(task).collect::<Result<_, _>>()?;
            let whole = parts.iter().take_while(|part| part.len() == MOVES_PER_TASK).count();
            verdicts.extend(parts.into_iter().take(whole + 1).flatten());
        }
        Ok(Review::new(self.name(), history, verdicts))
    }

    fn judge_from(
        &mut self,
        first: usize,
        history: &History,
        on_move: &impl Fn(),
    ) -> Result<Vec<Verdict>, BotError> {
        // Seeded by the place, so that the verdict is the same on any number of threads.
        self.bot().start(first as u64);
        let (mut game, mut verdicts) = (history.game_at(first), Vec::new());
        for (played, spawn) in (first..first + MOVES_PER_TASK).map_while(|place| history.turn(place)) {
            let verdict = Verdict::of(self, &game, played);
            if self.setup.stop.is_requested() {
                break;
            }
            verdicts.push(verdict?);
            on_move();
            // A history holds only possible turns.
            let _ = game.apply(played, spawn);
        }
        Ok(verdicts)
    }
}

impl Review {
    fn new(bot: &str, history: History, mut verdicts: Vec<Verdict>) -> Self {
        grade_by_cost(&mut verdicts);
        let mut counts = [0; 5];
        verdicts
            .iter()
            .filter(|verdict| !verdict.is_forced)
            .for_each(|verdict| counts[verdict.grade as usize] += 1);
        let end = history.game();
        let is_lost = verdicts.len() == history.len() && end.is_over() && end.max_tile() < Tile::MAX;
        let loss = is_lost.then(|| Loss::of(&verdicts, history.start().moves() + 1)).flatten();
        Self { bot: bot.to_owned(), history, verdicts, counts, loss }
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
            let odds = run.clone().filter_map(|verdict| Some(verdict.odds[0]?.chance));
            (odds.reduce(f64::min), run.map(|verdict| verdict.grade).max().unwrap_or(Grade::Best))
        };
        (0..columns).map(point).collect()
    }

    /// The place of the first mistake or blunder from `place` on. In a game with none, inaccuracies count.
    pub fn mistake_from(&self, place: usize) -> Option<usize> {
        (place..self.verdicts.len()).find(|&place| self.is_mistake(place))
    }

    /// The same for the last one before `place`.
    pub fn mistake_before(&self, place: usize) -> Option<usize> {
        (0..place.min(self.verdicts.len())).rfind(|&place| self.is_mistake(place))
    }

    fn is_mistake(&self, place: usize) -> bool {
        let has_mistakes = self.count(Grade::Mistake) + self.count(Grade::Blunder) > 0;
        self.verdicts[place].grade >= if has_mistakes { Grade::Mistake } else { Grade::Inaccuracy }
    }

    /// How many moves have this grade. A forced move counts as best.
    pub fn count(&self, grade: Grade) -> u64 {
        let forced = self.verdicts.len() as u64 - self.counts.iter().sum::<u64>();
        self.counts[grade as usize] + if grade == Grade::Best { forced } else { 0 }
    }

    /// From 0 to 1: the mean over the moves that had a choice, where the grades count 1, 0.8, 0.5, 0.2 and 0.
    pub fn accuracy(&self) -> f64 {
        let credit: f64 =
            Grade::ALL.iter().map(|&grade| grade.credit() * self.counts[grade as usize] as f64).sum();
        match self.counts.iter().sum::<u64>() {
            0 => 1.0,
            choices => credit / choices as f64,
        }
    }

    /// Why the game was lost, if it was.
    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    /// The move that was made from a place.
    pub fn at(&self, place: usize) -> Option<ReviewedMove> {
        let (verdict, (played, _)) = (self.verdicts.get(place)?, self.history.turn(place)?);
        let Verdict { grade, best, target, values, odds, are_chances, .. } = *verdict;
        let game = self.history.game_at(place);
        Some(ReviewedMove {
            number: game.moves() + 1,
            reason: reason(game.grid(), played, best, false),
            position: game.grid().clone(),
            played,
            played_value: values[0],
            played_chance: are_chances[0].then_some(values[0]),
            played_odds: odds[0],
            best,
            best_value: values[1],
            best_chance: are_chances[1].then_some(values[1]),
            best_odds: odds[1],
            cost: verdict.cost(),
            grade,
            target,
        })
    }

    /// Up to `most` of the moves that are not the best, the costliest first.
    pub fn worst(&self, most: usize) -> Vec<ReviewedMove> {
        let mut places: Vec<_> =
            (0..self.verdicts.len()).filter(|&at| self.verdicts[at].grade > Grade::Best).collect();
        places.sort_by(|&a, &b| self.verdicts[b].cost().total_cmp(&self.verdicts[a].cost()));
        places.into_iter().take(most).filter_map(|place| self.at(place)).collect()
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
            grades: std::collections::BTreeMap<Grade, u64>,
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
            loss: self.loss,
            worst: self.worst(most),
        }
    }
}
