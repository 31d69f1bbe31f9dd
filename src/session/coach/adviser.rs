//! A bot, with the quicker players that measure its advice.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::advice::Advice;
use super::exact::Enumeration;
use super::grade::Grade;
use super::line::{self, Line};
use super::phase::{HARD, PassRates, Walls};
use super::playout::{Judge, Playouts};
use super::small::Detours;
use super::study::{Source, Study};
use crate::bot::{self, Method, Player};
use crate::engine::eval::hazard::Network;
use crate::engine::solve::{Frame, MOST_CELLS};
use crate::{Bot, BotError, BotFactory, BotSpec, Direction, Fours, Grid, Setup, SpecError, Tile};

/// The work of one step of a study, and of a whole one. They take up to about 15 ms and 1 s.
const STEP: u64 = 50_000;
const WHOLE: u64 = 64 * STEP;
/// On 4x4 a whole study takes only half that, so odds that are still vaguer than this get more.
const VAGUE: f64 = 0.03;
/// On the smallest boards the bot can think for seconds, so it has only this long for a study's first figures.
const HASTE: Duration = Duration::from_millis(20);
/// With less search than `fast` has, a bot does worse than the games that are played for it.
const LEAST_EFFORT: u8 = 5;
/// The bot that replies in a line where there is no network. It plays any board, and needs no file.
const PLAIN_REPLIER: &str = "expectimax:depth=2,cache=1";

/// What all the clones of a coach share.
struct Staff {
    factory: BotFactory,
    source: Source,
    /// The bot that plays games out, and the one that judges their luck, if there is one.
    quick: Option<(BotFactory, Option<BotFactory>)>,
    /// On 4x4, the coach's own bot on one thread, whose work then repeats.
    rescuer: Option<BotFactory>,
    network: Option<Arc<Network>>,
    solved: Mutex<Enumeration>,
}

/// Advises on the positions of one board size. A clone shares the weights and has bots of its own.
pub struct Coach {
    staff: Arc<Staff>,
    bot: Box<dyn Bot>,
    playouts: Option<Playouts>,
    replier: Option<Box<dyn Bot>>,
    precision: Option<f64>,
    pub(super) setup: Setup,
}

impl Coach {
    /// How far an interval reaches each way once it is settled, unless that would take over two seconds.
    pub const PRECISION: f64 = 0.015;

    /// A coach that asks this bot. It has figures for the presets, and for the bots that play for them.
    pub fn new(spec: &BotSpec, setup: &Setup) -> Result<Self, SpecError> {
        Ok(Self::with_staff(Arc::new(Staff::new(spec, setup)?), setup.clone(), None))
    }

    /// Has the intervals settle at this margin, from 0 to 1, however long that takes. `None` is as at first.
    pub fn set_precision(&mut self, margin: Option<f64>) {
        self.precision = margin;
    }

    /// The margin for so many percentage points, if that can be reached in reasonable time.
    pub fn margin_of(points: f64) -> Result<f64, &'static str> {
        Some(points / 100.0)
            .filter(|_| (0.05..=100.0).contains(&points))
            .ok_or("must be from 0.05 to 100 percentage points")
    }

    fn with_staff(staff: Arc<Staff>, setup: Setup, precision: Option<f64>) -> Self {
        let playouts = staff.quick.as_ref().map(|(player, judge)| {
            let judge = match (judge, &staff.network) {
                (_, Some(network)) => Judge::Network(Arc::clone(network)),
                (Some(judge), _) => Judge::Bot(judge.make()),
                _ if setup.size.cells() <= MOST_CELLS => Judge::Player,
                _ => Judge::Rules,
            };
            Playouts::new((player.clone(), staff.rescuer.clone()), judge, &setup)
        });
        Self { bot: staff.factory.make(), staff, playouts, replier: None, precision, setup }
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

    /// The chance of a 4 that it was set up for.
    pub fn fours(&self) -> Fours {
        self.setup.fours
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.setup.stop.is_requested()
    }

    pub(super) fn name(&self) -> &str {
        self.staff.factory.name()
    }

    pub(super) fn source(&self) -> Source {
        self.staff.source
    }

    /// Ranks the moves, each with its settled figure, its odds of making `target` and its reason. The same position
    /// always gets the same advice. A stop leaves it unsettled.
    pub fn advise(&mut self, grid: &Grid, target: Tile) -> Result<Advice, BotError> {
        let mut study = self.begin(grid, target)?;
        while !study.advice.is_settled && !self.is_stopped() {
            self.refine(&mut study)?;
        }
        Ok(study.advice)
    }

    /// Rough figures at once. [`refine`](Self::refine) takes them to those of [`advise`](Self::advise).
    pub fn study(&mut self, grid: &Grid, target: Tile) -> Result<Study, BotError> {
        if grid.size().cells() > MOST_CELLS || !matches!(self.staff.source, Source::Games { .. }) {
            return self.begin(grid, target);
        }
        self.bot.set_time_left(Some(HASTE));
        let study = self.begin(grid, target);
        self.bot.set_time_left(None);
        let mut study = study?;
        (study.is_hasty, study.advice.is_settled) = (true, false);
        Ok(study)
    }

    fn begin(&mut self, grid: &Grid, target: Tile) -> Result<Study, BotError> {
        let mut study = self.guess(grid, target)?;
        self.forget_start();
        // In a hard phase one game can outlast a first figure's time, and the tablebase gives a fair one without any.
        if matches!(self.staff.source, Source::Classic(_)) && Walls::of(grid).count >= HARD {
            study.explain();
        } else {
            self.refine(&mut study)?;
        }
        Ok(study)
    }

    /// One more short step, which narrows the figures.
    pub fn refine(&mut self, study: &mut Study) -> Result<(), BotError> {
        if study.is_hasty {
            *study = self.begin(&study.advice.position, study.advice.target)?;
            return Ok(());
        }
        let is_narrow = self.measure(study, STEP, self.precision.unwrap_or(Self::PRECISION))?;
        let is_vague =
            study.advice.moves.iter().filter_map(|choice| choice.odds).any(|odds| odds.margin() > VAGUE);
        let most = if is_vague && self.staff.rescuer.is_some() { 5 * WHOLE / 2 } else { WHOLE };
        study.advice.is_settled = is_narrow || (self.precision.is_none() && study.work >= most);
        let faults = study.advice.moves.iter().filter(|choice| choice.grade >= Some(Grade::Inaccuracy));
        for direction in Vec::from_iter(faults.map(|choice| choice.direction)) {
            if study.lines[direction.index()].is_none() {
                study.lines[direction.index()] = self.line(&study.advice.position, direction)?;
            }
        }
        study.explain();
        Ok(())
    }

    /// A study with the bot's search in it, and no game yet.
    pub(super) fn guess(&mut self, grid: &Grid, target: Tile) -> Result<Study, BotError> {
        if grid.size() != self.setup.size {
            return Err(BotError::new(format!("the coach is for {}, not {}", self.setup.size, grid.size())));
        }
        let (analysis, mut exact) = (self.bot.analyze(grid)?, [None; 4]);
        if matches!(self.staff.source, Source::Solution) && Enumeration::covers(grid) {
            let mut solved = self.staff.solved.lock().unwrap_or_else(PoisonError::into_inner);
            for (odds, slide) in exact.iter_mut().zip(Direction::ALL.map(|way| grid.slide(way))) {
                let Some(slide) = slide else { continue };
                *odds = solved.odds(
                    self.bot.as_mut(),
                    &slide.after,
                    (target, self.setup.fours),
                    &self.setup.stop,
                )?;
            }
        }
        Ok(Study::new(self.staff.source, (grid, self.setup.fours), target, analysis, exact))
    }

    /// Has the next games begin afresh, so that they do not depend on what this coach did before.
    pub(super) fn forget_start(&mut self) {
        self.playouts.iter_mut().for_each(Playouts::forget);
    }

    /// Plays games for about this much work, and ranks the moves again. `true` once no figure needs another.
    pub(super) fn measure(&mut self, study: &mut Study, work: u64, precision: f64) -> Result<bool, BotError> {
        let Some(playouts) = &mut self.playouts else { return Ok(true) };
        study.measure((playouts, self.staff.network.as_deref()), (work, precision), &self.setup.stop)
    }

    /// The likeliest short way in which a move goes wrong.
    pub(super) fn line(&mut self, grid: &Grid, direction: Direction) -> Result<Option<Line>, BotError> {
        if let (Source::Classic(_), Some(playouts)) = (self.staff.source, &mut self.playouts) {
            return line::likeliest(
                grid,
                direction,
                self.setup.fours,
                playouts.player.as_mut(),
                |_, chance| 1.0 - chance,
            );
        }
        let replier = match self.replier.take() {
            Some(replier) => replier,
            None => {
                let factory = PLAIN_REPLIER.parse().and_then(|spec: BotSpec| spec.prepare(&self.setup));
                factory.map_err(|error| BotError::new(error.to_string()))?.make()
            }
        };
        let crowding = |after: &Grid, _| 1.0 / (after.empty_cells() as f64).powi(4);
        line::likeliest(grid, direction, self.setup.fours, self.replier.insert(replier).as_mut(), crowding)
    }
}

impl Staff {
    fn new(spec: &BotSpec, setup: &Setup) -> Result<Self, SpecError> {
        let (factory, size) = (spec.prepare(setup)?, setup.size);
        let mut staff = Self {
            factory,
            source: Source::None,
            quick: None,
            rescuer: None,
            network: None,
            solved: Mutex::default(),
        };
        let (fast, player) = ("fast".parse::<BotSpec>()?, Player::new(spec.clone(), size));
        let kind = Player::new(fast.clone(), size).kind;
        // Any other setting changes how well the bot plays.
        let is_stock = spec.settings().all(|(key, value)| match key {
            "effort" => value.parse().is_ok_and(|effort: u8| effort >= LEAST_EFFORT),
            "book" => !value.ends_with("none"),
            _ => key == "cache",
        });
        if player.kind.method == Method::Perfect {
            return Ok(Self { source: Source::Solution, ..staff });
        }
        if !is_stock || !(player.is_preset() || player.kind.name == kind.name) {
            return Ok(staff);
        }
        let prepare = |quick: BotSpec| {
            let mut shared = spec.settings().filter(|(key, _)| *key != "effort");
            shared
                .try_fold(quick, |quick, (key, value)| quick.with(key, value))?
                .prepare(&setup.clone().parallel(false))
        };
        (staff.source, staff.quick) = match (kind.method, Frame::new(size, setup.fours)) {
            (Method::Hazard, _) => {
                staff.network = Some(bot::network().map_err(|error| SpecError::new(error.to_string()))?);
                staff.rescuer = Some(spec.prepare(&setup.clone().parallel(false))?);
                let source = match setup.fours {
                    Fours::CLASSIC => Source::Classic(PassRates::built_in()),
                    _ => Source::Games { has_guesses: true },
                };
                (source, Some((prepare(fast)?, None)))
            }
            (Method::Chain, _) => {
                let judge = prepare("chain:depth=1".parse()?)?;
                (Source::Games { has_guesses: false }, Some((prepare(fast)?, Some(judge))))
            }
            (_, Ok(frame)) => {
                let opening = bot::stock_opening(frame)?;
                let player = BotFactory::new(kind.name, move || Detours::new(frame, Arc::clone(&opening)));
                (Source::Games { has_guesses: true }, Some((player, None)))
            }
            _ => (Source::Games { has_guesses: false }, Some((prepare(fast)?, None))),
        };
        Ok(staff)
    }
}

/// Whether the coach's advice has figures, and is not only a ranking.
pub fn has_odds(coach: &Coach) -> bool {
    !matches!(coach.staff.source, Source::None)
}

impl Clone for Coach {
    fn clone(&self) -> Self {
        Self::with_staff(Arc::clone(&self.staff), self.setup.clone(), self.precision)
    }
}

impl fmt::Debug for Coach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coach").field("bot", &self.name()).finish_non_exhaustive()
    }
}
