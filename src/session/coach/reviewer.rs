//! How a review spends its time: one search for every move, and games only for the moves that matter.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::advice::{Advice, Basis};
use super::adviser::Coach;
use super::grade::Grade;
use super::review::Review;
use super::study::{Source, Study};
use super::verdict::{Verdict, grade_by_value};
use crate::formats::replay::History;
use crate::{BotError, Direction, Game, Spawn};

/// Neighbouring positions share much of their search, so one bot takes several in a row.
const MOVES_PER_TASK: usize = 16;
/// The game is taken in rounds of this many moves, so that a stop leaves its first part reviewed.
const MOVES_PER_ROUND: usize = 64 * MOVES_PER_TASK;
/// The work of all the games that are played out, for each move of the game. A game counts as at least and at most so long.
const WORK_PER_MOVE: u64 = 4_000;
const LENGTHS: [u64; 2] = [750, 3_000];
/// Half of that goes to a first look at each suspect move, with at least and at most this much work.
const FIRST_LOOK: [u64; 2] = [20_000, 150_000];
/// The other half goes to so many of the moves that then cost most.
const CLOSE_LOOKS: usize = 12;
/// A move is suspect if the search's guess is that it costs this much.
const SUSPECT: f64 = 0.015;
/// No look goes on once its intervals are this narrow.
const PRECISION: f64 = 0.02;

/// Lends each thread a coach, since a coach holds bots, which threads cannot share.
struct Team {
    model: Mutex<Coach>,
    idle: Mutex<Vec<Coach>>,
}

impl Team {
    fn each<J: Send, T: Send>(
        &self,
        jobs: Vec<J>,
        work: impl Fn(&mut Coach, J) -> Result<T, BotError> + Sync,
    ) -> Result<Vec<T>, BotError> {
        let task = |job| {
            let spare = self.idle.lock().unwrap_or_else(PoisonError::into_inner).pop();
            let mut coach =
                spare.unwrap_or_else(|| self.model.lock().unwrap_or_else(PoisonError::into_inner).clone());
            let done = work(&mut coach, job);
            self.idle.lock().unwrap_or_else(PoisonError::into_inner).push(coach);
            done
        };
        // A web page has no threads, and need not download their code.
        if cfg!(target_family = "wasm") {
            return jobs.into_iter().map(task).collect();
        }
        jobs.into_par_iter().map(task).collect()
    }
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
        if start.fours() != self.fours() {
            let (own, games) = (self.fours(), start.fours());
            return Err(BotError::new(format!("the coach is for a chance of a 4 of {own}, not {games}")));
        }
        let mut history = History::new(start.clone());
        for (direction, spawn) in turns {
            let number = history.game().moves() + 1;
            let impossible = |cause| BotError::new(format!("move {number} is impossible: {cause}"));
            history.apply(direction, spawn).map_err(impossible)?;
        }
        let (team, has_games) =
            (self.team(), matches!(self.source(), Source::Classic(_) | Source::Games { .. }));
        // Most of the time goes to the moves that are not the best, so they count as done only as that passes.
        let is_put_off = |verdict: &Verdict| has_games && verdict.grade > Grade::Best;
        let mut review =
            self.search_all(&team, history, |verdict| _ = (!is_put_off(verdict)).then(&on_move))?;
        let put_off = review.verdicts.iter().filter(|verdict| is_put_off(verdict)).count();
        let told = AtomicUsize::new(0);
        let advance = |share: f64| {
            let due = (share * put_off as f64) as usize;
            (told.fetch_max(due, Relaxed)..due).for_each(|_| on_move());
        };
        if has_games {
            look_closely(&team, &mut review, advance)?;
        }
        advance(1.0);
        self.find_lines(&team, &mut review)?;
        review.is_hurried = self.is_stopped();
        Ok(review)
    }

    /// A review with no game played out. Its accuracy is that of a whole one, and its grades are guesses.
    pub(crate) fn skim(&self, history: History) -> Result<Review, BotError> {
        self.search_all(&self.team(), history, |_| ())
    }

    fn team(&self) -> Team {
        Team { model: Mutex::new(self.clone()), idle: Mutex::default() }
    }

    fn search_all(
        &self,
        team: &Team,
        history: History,
        on_move: impl Fn(&Verdict) + Sync,
    ) -> Result<Review, BotError> {
        let mut review = Review::new(self.name(), self.source(), history);
        while review.verdicts.len() < review.history.len() && !self.setup.stop.is_requested() {
            let round = (review.verdicts.len()..review.history.len()).take(MOVES_PER_ROUND);
            let firsts = round.step_by(MOVES_PER_TASK).collect();
            let parts =
                team.each(firsts, |coach, first| coach.search_from(first, &review.history, &on_move))?;
            let whole = parts.iter().take_while(|part| part.len() == MOVES_PER_TASK).count();
            for (verdict, advice) in parts.into_iter().take(whole + 1).flatten() {
                review.looks.extend(advice.map(|advice| (review.verdicts.len(), advice)));
                review.verdicts.push(verdict);
            }
        }
        if matches!(self.source(), Source::None) {
            grade_by_value(&mut review.verdicts);
        }
        Ok(review)
    }

    /// Exact advice is kept, since the values alone do not give it again.
    fn search_from(
        &mut self,
        first: usize,
        history: &History,
        on_move: &impl Fn(&Verdict),
    ) -> Result<Vec<(Verdict, Option<Advice>)>, BotError> {
        // Seeded by the place, so that the verdict is the same on any number of threads.
        self.bot().start(first as u64);
        let (mut game, mut found) = (history.game_at(first), Vec::new());
        for (played, spawn) in (first..first + MOVES_PER_TASK).map_while(|place| history.turn(place)) {
            let study = self.guess(game.grid(), Self::target(game.grid(), game.goal()));
            if self.setup.stop.is_requested() {
                break;
            }
            let advice = study?.advice;
            let verdict = Verdict::of(&advice, played).ok_or_else(|| {
                BotError::new(format!("gave no value for move {}, {played}", game.moves() + 1))
            })?;
            on_move(&verdict);
            found.push((verdict, matches!(self.source(), Source::Solution).then_some(advice)));
            // A history holds only possible turns.
            let _ = game.apply(played, spawn);
        }
        Ok(found)
    }

    fn find_lines(&self, team: &Team, review: &mut Review) -> Result<(), BotError> {
        let mut faults = review.by_cost();
        faults.retain(|&place| review.verdicts[place].grade >= Grade::Inaccuracy);
        faults.truncate(LENGTHS[1] as usize);
        let lines = team.each(faults, |coach, place| {
            let (game, played) = (review.history.game_at(place), review.verdicts[place].played);
            let line =
                if coach.setup.stop.is_requested() { None } else { coach.line(game.grid(), played)? };
            Ok(line.map(|line| (place, line)))
        })?;
        review.lines.extend(lines.into_iter().flatten());
        Ok(())
    }
}

/// Plays games out for the suspect moves, and then more for the costliest. `advance` gets the share that is done.
fn look_closely(team: &Team, review: &mut Review, advance: impl Fn(f64) + Sync) -> Result<(), BotError> {
    let half = WORK_PER_MOVE * (review.verdicts.len() as u64).clamp(LENGTHS[0], LENGTHS[1]) / 2;
    let places = suspects(review);
    let [least, most] = FIRST_LOOK;
    // With no guess to start from, a look needs more games to show anything.
    let least = if matches!(review.source, Source::Classic(_)) { least } else { most };
    let first_work = (half / places.len().max(1) as u64).clamp(least, most);
    let begin = |place: usize| {
        let mut study = review.guess(place)?;
        // Beside the figure that decides, the odds get games only if the graph lacks them.
        if review.verdicts[place].odds.is_some() || !matches!(review.source, Source::Classic(_)) {
            study.measures.truncate(1);
        }
        Some((place, study))
    };
    let mut studies: Vec<_> =
        places.into_iter().take((half / first_work) as usize).filter_map(begin).collect();
    for (round, work) in [first_work, half / CLOSE_LOOKS as u64].into_iter().enumerate() {
        let (done, count) = (AtomicUsize::new(0), studies.len() as f64);
        studies = team.each(studies, |coach, (place, mut study): (usize, Study)| {
            coach.forget_start();
            coach.measure(&mut study, work, PRECISION)?;
            advance((round as f64 + (done.fetch_add(1, Relaxed) + 1) as f64 / count) / 2.0);
            Ok((place, study))
        })?;
        studies.iter().for_each(|(place, study)| review.revise(*place, study.advice()));
        studies.retain(|&(place, _)| review.verdicts[place].cost >= SUSPECT);
        studies.sort_by(|a, b| review.verdicts[b.0].cost.total_cmp(&review.verdicts[a.0].cost));
        studies.truncate(CLOSE_LOOKS);
    }
    Ok(())
}

/// The places that are worth a look, from the most suspect.
fn suspects(review: &Review) -> Vec<usize> {
    let verdicts = &review.verdicts;
    let suspicion = |place: usize| match verdicts[place] {
        // Off 4x4 there is no guess at a figure. A move costs most where the bot dislikes it and the board is full.
        verdict @ Verdict { basis: Basis::Ranking, .. } if verdict.shortfall() > 0.0 => Some(
            verdict.shortfall() / (1.0 + review.history.game_at(place).grid().empty_cells() as f64).powi(2),
        ),
        Verdict { cost: cost @ SUSPECT.., .. } => Some(cost),
        // After those come the crises that were played well, which the graph would otherwise lack.
        verdict @ Verdict { basis: Basis::Odds, .. } => Some(-verdict.value(verdict.played)),
        _ => None,
    };
    let mut places: Vec<_> =
        (0..verdicts.len()).filter_map(|place| Some((place, suspicion(place)?))).collect();
    places.sort_by(|a, b| b.1.total_cmp(&a.1));
    places.into_iter().map(|(place, _)| place).collect()
}
