//! A bot, with whatever can turn its values into odds.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use super::advice::{Advice, Choice};
use super::calibration::Calibration;
use super::exact::Enumeration;
use super::grade::Grade;
use super::odds::Odds;
use super::reason::{chance_of_ending, reason};
use crate::bot::Method;
use crate::{Bot, BotError, BotFactory, BotSpec, Direction, Grid, Setup, SpecError, Tile};

/// A move is safe if it has at least this chance of getting through the near future.
const SAFE: f64 = 0.995;
/// With less search than `fast` has, the bot does worse than its calibration.
const LEAST_EFFORT: u8 = 5;

/// Where the odds come from, besides the tablebases.
#[derive(Clone)]
enum Source {
    Network(Arc<Calibration>),
    Solution(Arc<Mutex<Enumeration>>),
    None,
}

/// Advises on the positions of one board size. A clone shares the weights and has a bot of its own.
pub struct Coach {
    factory: BotFactory,
    bot: Box<dyn Bot>,
    source: Source,
    pub(super) setup: Setup,
}

impl Coach {
    /// A coach that asks this bot. It has odds for the presets on 4x4, and for exact play on small boards.
    pub fn new(spec: &BotSpec, setup: &Setup) -> Result<Self, SpecError> {
        Calibration::built_in().map_err(|error| SpecError::new(error.to_string()))?.coach(spec, setup)
    }

    /// The usual target: the goal, or twice the largest tile once that is made or if the board is too small for it.
    pub fn target(grid: &Grid, goal: Tile) -> Tile {
        let double = Tile::clamped(grid.max_tile().unwrap_or(Tile::FOUR).rank() + 1);
        if goal > grid.size().largest_tile() { double } else { goal.max(double) }
    }

    /// The bot, to play with or to [start](Bot::start).
    pub fn bot(&mut self) -> &mut dyn Bot {
        self.bot.as_mut()
    }

    pub(super) fn name(&self) -> &str {
        self.factory.name()
    }

    /// Ranks the moves, each with its odds of making `target` and its reason.
    pub fn advise(&mut self, grid: &Grid, target: Tile) -> Result<Advice, BotError> {
        let mut advice = self.rank(grid, target)?;
        let Some(best) = advice.best() else { return Ok(advice) };
        for choice in &mut advice.moves {
            choice.reason = reason(grid, choice.direction, best, choice.grade == Some(Grade::Best));
        }
        Ok(advice)
    }

    /// The advice, without its reasons.
    pub(super) fn rank(&mut self, grid: &Grid, target: Tile) -> Result<Advice, BotError> {
        if grid.size() != self.setup.size {
            return Err(BotError::new(format!("the coach is for {}, not {}", self.setup.size, grid.size())));
        }
        let analysis = self.bot.analyze(grid)?;
        let (mut estimates, mut passes) = ([None; 4], [None; 4]);
        if let Source::Network(calibration) = &self.source {
            passes = Direction::ALL.map(|way| {
                let pass = calibration.pass(&Calibration::present_terms(grid, &analysis, way)?);
                // The fit is smooth, but a loss on the very next tile can be counted.
                Some(pass.min(1.0 - chance_of_ending(&grid.slide(way)?.after)))
            });
            estimates = calibration.odds(grid, target, &analysis, passes);
        }
        let mut moves = Vec::new();
        for (direction, _) in analysis.ranked() {
            let exact = self.exact(grid, direction, target)?.map(Odds::exact);
            let odds = exact.or(estimates[direction.index()].map(Odds::estimate));
            moves.push(Choice { direction, odds, grade: None, reason: String::new() });
        }
        keep_order(&mut moves);
        let pass = |choice: &Choice| match choice.odds? {
            Odds { chance, is_exact: true } => Some(chance),
            _ => passes[choice.direction.index()],
        };
        let is_safe = !moves.is_empty() && moves.iter().all(|choice| pass(choice) >= Some(SAFE));
        if let Some(best) = moves.first().cloned() {
            for choice in &mut moves {
                let is_equal = analysis.value(choice.direction) >= analysis.value(best.direction);
                let by_odds = || Grade::of_odds(choice.odds, best.odds, pass(&best)?);
                choice.grade = if is_equal { Some(Grade::Best) } else { by_odds() };
            }
        }
        Ok(Advice { position: grid.clone(), target, moves, is_safe, analysis })
    }

    fn exact(&mut self, grid: &Grid, direction: Direction, target: Tile) -> Result<Option<f64>, BotError> {
        let Some(after) = grid.slide(direction).map(|slide| slide.after) else { return Ok(None) };
        Ok(match &self.source {
            Source::Solution(known) if Enumeration::covers(grid) => {
                let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
                known.odds(self.bot.as_mut(), &after, target, &self.setup.stop)?
            }
            Source::Network(_) if after.max_tile() >= Some(target) => Some(1.0),
            Source::Network(_) if chance_of_ending(&after) >= 1.0 => Some(0.0),
            _ => None,
        })
    }
}

/// Whether the coach's advice has odds, and is not only a ranking.
pub fn has_odds(coach: &Coach) -> bool {
    !matches!(coach.source, Source::None)
}

/// Holds each estimate between the odds of its neighbours, so that the figures agree with the bot's ranking.
fn keep_order(moves: &mut [Choice]) {
    let mut odds: Vec<&mut Odds> = moves.iter_mut().filter_map(|choice| choice.odds.as_mut()).collect();
    for place in 0..odds.len() {
        if !odds[place].is_exact {
            let ceiling = place.checked_sub(1).map_or(1.0, |above| odds[above].chance);
            // A move that makes the target at once may still be a bad one, and lifts no other.
            let below = odds[place..].iter().find(|odds| odds.is_exact && odds.chance < 1.0);
            odds[place].chance = odds[place].chance.max(below.map_or(0.0, |odds| odds.chance)).min(ceiling);
        }
    }
}

impl Calibration {
    /// [`Coach::new`], with these weights for the built-in ones.
    pub fn coach(self, spec: &BotSpec, setup: &Setup) -> Result<Coach, SpecError> {
        let factory = spec.prepare(setup)?;
        // Any other setting changes how well the bot plays.
        let is_stock = spec.settings().all(|(key, value)| {
            key == "cache"
                || (key == "effort" && value.parse().is_ok_and(|effort: u8| effort >= LEAST_EFFORT))
        });
        let source = match factory.player().map(|player| player.kind.method) {
            Some(Method::Hazard) if is_stock => Source::Network(Arc::new(self)),
            Some(Method::Perfect) => Source::Solution(Arc::default()),
            _ => Source::None,
        };
        Ok(Coach { bot: factory.make(), factory, source, setup: setup.clone() })
    }
}

impl Clone for Coach {
    fn clone(&self) -> Self {
        let Self { factory, source, setup, .. } = self;
        Self { factory: factory.clone(), bot: factory.make(), source: source.clone(), setup: setup.clone() }
    }
}

impl fmt::Debug for Coach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coach").field("bot", &self.name()).finish_non_exhaustive()
    }
}
