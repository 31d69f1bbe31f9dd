//! What is known of one position so far: which figures its moves get, and how they rank.

use super::advice::{Advice, Basis, Choice};
use super::astray::Astray;
use super::gauge::{Estimate, Gauge, Start};
use super::grade::Grade;
use super::line::Line;
use super::odds::Odds;
use super::person;
use super::phase::{HARD, PassRates, Walls};
use super::playout::{Aim, HORIZON};
use super::reason::{chance_of_ending, explain};
use crate::{Analysis, Direction, Fours, Grid, Tile};

/// A 4x4 position is easy if the search gives its best move this chance, and it has few walls.
const EASY: f64 = 0.9;
/// A tablebase's chance is out by about this much, since it knows neither the last merges nor the bot's other rescues.
const DOUBT_OF_SOLVED: f64 = 0.025;
/// Odds that the later phases hold under this would make even a fatal move look cheap.
const IN_REACH: f64 = 0.2;
/// Off 4x4, the odds decide only when the target is at most this many moves away. From further, too few games fit in the
/// time to tell moves apart.
const NEAR: u64 = 300;
/// There are odds at all up to this many moves from the target, times the cells of the board.
const PLAYABLE: u64 = 40_000;

/// Where a coach's figures come from.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// Games on 4x4, and the rates of the phases beyond them.
    Classic(PassRates),
    /// Games on another board, or with another chance of a 4 than the rates were measured for. The bot's values are a guess
    /// at the odds on 4x4, and on the smallest boards, where they are the points to come.
    Games { has_guesses: bool },
    /// Every line of play on a solved board.
    Solution,
    /// The bot only ranks the moves.
    None,
}

/// Who plays the games behind a figure.
#[derive(Clone, Copy, Debug)]
pub enum Trial {
    Bot(Aim),
    Person,
}

/// One figure, with the games that it has had.
#[derive(Clone, Debug)]
pub struct Measure {
    pub trial: Trial,
    pub gauge: Gauge,
    pub astray: Option<Astray>,
    /// Spent on each move, and on the games that went astray.
    pub work: [u64; 4],
    pub work_astray: u64,
}

/// A position that is being measured. [`Coach::refine`](super::Coach::refine) narrows its figures.
#[derive(Clone, Debug)]
pub struct Study {
    pub(super) advice: Advice,
    basis: Basis,
    /// The figure that decides, and then the odds if they are another.
    pub(super) measures: Vec<Measure>,
    pub(super) lines: [Option<Line>; 4],
    pub(super) work: u64,
    /// The bot's search was hurried, so the next step starts again.
    pub(super) is_hasty: bool,
}

impl Study {
    /// What the coach says so far.
    pub fn advice(&self) -> &Advice {
        &self.advice
    }

    /// With the search's guesses alone, and no reasons yet. `exact` are the odds of a solved board.
    pub(super) fn new(
        source: Source,
        (grid, fours): (&Grid, Fours),
        target: Tile,
        analysis: Analysis,
        exact: [Option<f64>; 4],
    ) -> Self {
        let position = Position { grid, fours, target, analysis: &analysis };
        let (basis, gauges) = match source {
            Source::Classic(rates) => position.on_classic_board(rates),
            Source::Games { has_guesses } => position.on_other_board(has_guesses),
            Source::Solution if exact.iter().any(Option::is_some) => {
                let gauge = Gauge::new(exact.map(|odds| odds.map(Start::Exact)), None);
                (Basis::Odds, vec![(Trial::Bot(Aim::Tile(target, None)), gauge)])
            }
            Source::Solution | Source::None => (Basis::Ranking, Vec::new()),
        };
        let (position, moves, is_settled) = (grid.clone(), Vec::new(), gauges.is_empty());
        let advice = Advice { position, fours, target, basis, moves, is_safe: false, is_settled, analysis };
        let measures = gauges.into_iter().map(|(trial, gauge)| Measure {
            trial,
            gauge,
            astray: None,
            work: [0; 4],
            work_astray: 0,
        });
        let mut study = Self {
            advice,
            basis,
            measures: measures.collect(),
            lines: Default::default(),
            work: 0,
            is_hasty: false,
        };
        study.rank();
        study
    }

    /// Orders and grades the moves by their figures as they stand. Where those tie, the bot's order holds.
    pub(super) fn rank(&mut self) {
        let Advice { analysis, moves, basis, is_safe, .. } = &mut self.advice;
        let (ranked, found) = (analysis.ranked(), |measure: &Measure| measure.gauge.odds());
        let is_whole = |all: &[Option<Odds>; 4]| ranked.iter().all(|(way, _)| all[way.index()].is_some());
        let figures = self.measures.first().map(found).filter(is_whole);
        let for_tile =
            self.measures.iter().find(|measure| matches!(measure.trial, Trial::Bot(Aim::Tile(..))));
        let odds = for_tile.map(found).filter(is_whole);
        *basis = figures.map_or(Basis::Ranking, |_| self.basis);
        let choice = |&(direction, _): &(Direction, f64)| {
            let [figure, odds] = [figures, odds].map(|all| all?[direction.index()]);
            Choice { direction, figure, odds, grade: None, reason: String::new(), line: None }
        };
        *moves = ranked.iter().map(choice).collect();
        moves.sort_by(|a, b| b.chance().total_cmp(&a.chance()));
        let Some(best) = moves.first().cloned() else { return };
        for choice in moves.iter_mut() {
            let cost = best.chance() - choice.chance();
            let is_equal = cost <= 0.0 && analysis.value(choice.direction) >= analysis.value(best.direction);
            let by_figure = choice.figure.map(|_| Grade::of_chance_lost(cost));
            choice.grade = if is_equal { Some(Grade::Best) } else { by_figure };
        }
        let is_harmless =
            |choice: &Choice| choice.grade <= Some(Grade::Good) && choice.chance() >= basis.safe();
        *is_safe = moves.iter().all(is_harmless);
        keep_order(moves);
    }

    /// Gives each move its reason, and each mistake its line.
    pub(super) fn explain(&mut self) {
        let Advice { position, fours, moves, .. } = &mut self.advice;
        let Some(best) = moves.first().map(|best| best.direction) else { return };
        for choice in moves {
            let line = self.lines[choice.direction.index()].as_ref();
            choice.reason = explain((position, *fours), choice.direction, best, choice.grade, line).sentence;
            choice.line = line.filter(|_| choice.grade >= Some(Grade::Mistake)).cloned();
        }
    }
}

/// Where another figure gives the order, odds that break it by less than their own error are lowered to fit.
fn keep_order(moves: &mut [Choice]) {
    let mut above = 1.0;
    for odds in moves.iter_mut().filter_map(|choice| choice.odds.as_mut()) {
        if odds.ci95[0] <= above {
            odds.chance = odds.chance.min(above);
        }
        above = odds.chance;
    }
}

struct Position<'a> {
    grid: &'a Grid,
    fours: Fours,
    target: Tile,
    analysis: &'a Analysis,
}

impl Position<'_> {
    fn on_classic_board(&self, rates: PassRates) -> (Basis, Vec<(Trial, Gauge)>) {
        let walls = Walls::of(self.grid);
        let (searched, later) = (self.best_value(), rates.onward(walls.phase + 1, self.target));
        // The network judges for play with no search. With few walls, the bot gets out of most of that danger.
        let for_bot = |value: f64| if walls.count < HARD { 1.0 - (1.0 - value).powi(2) } else { value };
        let level = |mean: f64, top: f64| {
            Some(Estimate { mean: top * mean, variance: (top * (1.05 - mean)).powi(2) })
        };
        let level_of_odds = match self.analysis.best().and_then(|best| self.analysis.chance(best)) {
            Some(solved) => Some(Estimate { mean: later.mean * solved, variance: DOUBT_OF_SOLVED.powi(2) }),
            None => level(for_bot(searched), later.mean),
        };
        let aim = Aim::Tile(self.target, Some(rates));
        let odds = Gauge::new(self.starts(aim, for_bot), level_of_odds).with_top(later);
        let odds = (Trial::Bot(aim), odds);
        if walls.count < HARD && searched >= EASY {
            let guess = |value: f64| 1.0 - person::guessed_risk(1.0 - value);
            let gauge = Gauge::new(self.starts(Aim::Lasting, guess), level(guess(searched), 1.0));
            (Basis::Person, vec![(Trial::Person, gauge), odds])
        } else if later.mean < IN_REACH {
            let gauge = Gauge::new(self.starts(Aim::Lasting, for_bot), level(for_bot(searched), 1.0));
            (Basis::Bot, vec![(Trial::Bot(Aim::Lasting), gauge), odds])
        } else {
            (Basis::Odds, vec![odds])
        }
    }

    fn on_other_board(&self, has_guesses: bool) -> (Basis, Vec<(Trial, Gauge)>) {
        let gauge = |aim| {
            let starts = self.starts(aim, |value| if has_guesses { value } else { 1.0 });
            (Trial::Bot(aim), Gauge::new(starts, None))
        };
        let moves =
            (self.target.value().saturating_sub(self.grid.tile_sum()) as f64 / self.fours.mean_tile()) as u64;
        let odds = (moves * self.grid.size().cells() as u64 <= PLAYABLE)
            .then(|| gauge(Aim::Tile(self.target, None)));
        match odds {
            Some(odds) if moves <= NEAR => (Basis::Odds, vec![odds]),
            odds => (Basis::Bot, [gauge(Aim::Lasting)].into_iter().chain(odds).collect()),
        }
    }

    fn best_value(&self) -> f64 {
        self.analysis.ranked().first().map_or(0.0, |&(_, value)| value)
    }

    /// What the rules say of each move, or else the guess for its value.
    fn starts(&self, aim: Aim, guess: impl Fn(f64) -> f64) -> [Option<Start>; 4] {
        Direction::ALL.map(|way| {
            let (after, value) = (self.grid.slide(way)?.after, self.analysis.value(way)?);
            let is_certain = match aim {
                Aim::Tile(target, _) | Aim::Home(target, _) => after.max_tile() >= Some(target),
                Aim::Lasting => after.empty_cells() as u64 > HORIZON,
            };
            Some(match 1.0 - chance_of_ending(&after, self.fours) {
                _ if is_certain => Start::Exact(1.0),
                ..1e-9 => Start::Exact(0.0),
                ceiling => Start::Open { guess: guess(value), ceiling },
            })
        })
    }
}
