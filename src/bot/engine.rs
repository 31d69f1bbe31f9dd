//! The engine as a bot: the keys that every searching bot has, and the [`Bot`] that they make.

use std::sync::Arc;
use std::time::Duration;

use super::settings::TIME;
use super::{Analysis, Bot, BotError, BotFactory, Effort, Settings, Setup, SpecError, books};
use crate::engine::search::{Deepening, Engine, EngineParams, Horizon, Limits, Model, Policy, Trust, Wanted};
use crate::params::{Key, Params, Range, Stock};
use crate::{Direction, Grid, Size};

const CUTOFF: Key = Key::optional(
    "cutoff",
    "0",
    "stop at branches less likely than this; 0 is full width",
    Range::log(0.0, 1.0).effort(),
);
const CACHE: Key = Key::number(
    "cache",
    64.0,
    "the most MiB of cache; it changes the speed, never the move",
    Range::linear(0.0, 4096.0).whole().resource(),
);
/// Nearly full boards spend almost no chance on a new tile, so some depth must end a search by cutoff.
const DEPTH_FOR_CUTOFF: u8 = 12;

/// How one kind of bot searches, where its spec does not say.
pub struct SearchDefaults {
    /// With none, it searches to depth 1.
    pub effort: Option<u8>,
    pub most_effort: u8,
    /// Whether its evaluator gives chances, rather than points.
    pub gives_chances: bool,
    pub deepening: Deepening,
    /// The default of the `schedule` key.
    pub schedule: &'static str,
    /// The default of the `book` key; `None` for a bot that never plays 4x4, and so has no such key.
    pub books: Option<&'static str>,
    pub trust: Trust,
}

impl SearchDefaults {
    /// Each iteration costs about four times the last.
    pub const STOCK: Self = Self {
        effort: Some(5),
        most_effort: 12,
        gives_chances: false,
        deepening: Deepening::STOCK,
        schedule: "2/3@4/4@6/5@8/6@10/8@11/10@13",
        books: Some(books::NONE),
        trust: Trust::STOCK,
    };

    fn depth_key(&self) -> Key {
        let range = Range::linear(1.0, Horizon::MAX_DEPTH.into()).whole().effort();
        let default = if self.effort.is_some() { "by effort" } else { "1" };
        Key::optional("depth", default, "the player's moves to look ahead, this one included", range)
    }

    fn effort_key(&self) -> Key {
        Key {
            name: "effort",
            default: self.effort.map_or(Stock::Text("none"), |effort| Stock::Number(effort.into())),
            help: "in place of those limits: deepest where the board is crowded or in danger",
            range: Some(Range::linear(0.0, self.most_effort.into()).whole().effort()),
            is_tuning: false,
        }
    }

    fn schedule_key(&self) -> Key {
        Key::text("schedule", self.schedule, "each iteration of a search by effort, as DEPTH@BITS of cutoff")
            .tuning()
    }

    /// The keys for deepening that mean nothing with this evaluator.
    fn idle_keys(&self) -> &'static [&'static str] {
        if self.gives_chances { &[] } else { &Deepening::CHANCE_KEYS }
    }

    /// All the keys of a bot on a board: `first`, the limits, its evaluator's `weights`, and the policy for deepening.
    pub fn keys(&self, size: Size, first: &[Key], weights: &[Key]) -> Vec<Key> {
        let limits = [self.depth_key(), CUTOFF, TIME, self.effort_key(), CACHE];
        let books = self.books.map(|stock| books::keys(stock, self.trust, size)).unwrap_or_default();
        let mut deepening = self.deepening.keys();
        deepening.retain(|key| !self.idle_keys().contains(&key.name));
        [first, &limits, &books, weights, &[self.schedule_key()], &deepening].concat()
    }

    /// The engine's parameters.
    pub fn read(&self, settings: &Settings, setup: &Setup) -> Result<EngineParams, SpecError> {
        let time = settings.time()?;
        Ok(EngineParams {
            tablebases: books::read(settings, self.books.unwrap_or(books::NONE), self.trust, setup)?,
            policy: self.policy(settings, time.is_some())?,
            fours: setup.fours,
            time,
            cache_bytes: (settings.number(&CACHE)? as usize).saturating_mul(1 << 20),
            parallel: setup.parallel,
        })
    }

    fn policy(&self, settings: &Settings, is_timed: bool) -> Result<Policy, SpecError> {
        let (depth, cutoff) = (settings.optional(&self.depth_key())?, settings.optional(&CUTOFF)?);
        let depth = match (depth, cutoff) {
            (Some(depth), _) => depth as u8,
            _ if is_timed => Horizon::MAX_DEPTH,
            (None, None) => return self.by_effort(settings),
            (None, Some(0.0)) => {
                return Err(settings.error("cutoff=0 needs a depth or a time to end the search"));
            }
            (None, Some(_)) => DEPTH_FOR_CUTOFF,
        };
        if settings.is_typed(&self.effort_key()) {
            return Err(settings.error("effort chooses the limits itself; leave out depth, cutoff and time"));
        }
        let horizon = Horizon::full_width(depth).with_cutoff(cutoff.unwrap_or(0.0));
        Ok(if is_timed { Policy::UpTo(horizon) } else { Policy::Fixed(horizon) })
    }

    fn by_effort(&self, settings: &Settings) -> Result<Policy, SpecError> {
        let Some(effort) = settings.optional(&self.effort_key())? else {
            return Ok(Policy::Fixed(Horizon::LEAF));
        };
        let wanted = "depths from 2 to 40 with their bits, such as 2/3@4/4@6";
        let typed = settings.parsed(&self.schedule_key(), wanted, |text| text.parse().ok())?;
        let schedule = typed
            .or_else(|| self.schedule.parse().ok())
            .ok_or_else(|| settings.error("it has no schedule"))?;
        let deepening = settings.params_except(self.deepening, self.idle_keys())?;
        Ok(Policy::ByEffort { effort, deepening, schedule })
    }
}

/// The factory of an engine's bots. They share the model.
pub fn factory<M: Model>(settings: &Settings, model: Arc<M>, params: EngineParams) -> BotFactory {
    settings.factory(move |stop| EngineBot {
        engine: Engine::new(Arc::clone(&model), params.clone()),
        limits: Limits::new(stop),
        effort: Effort::default(),
    })
}

struct EngineBot<M> {
    engine: Engine<M>,
    limits: Limits,
    effort: Effort,
}

impl<M: Model> EngineBot<M> {
    #[inline]
    fn search(&mut self, grid: &Grid, wanted: Wanted) -> Result<Analysis, BotError> {
        let outcome = self.engine.search(grid, wanted, &mut self.limits).map_err(BotError::new)?;
        self.effort = Effort::new(outcome.depth.into(), outcome.nodes);
        Ok(Analysis { values: outcome.values, aims: outcome.aims })
    }
}

impl<M: Model> Bot for EngineBot<M> {
    fn set_time_left(&mut self, time: Option<Duration>) {
        self.limits.set_time_left(time);
    }

    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(self.search(grid, Wanted::BestMove)?.best())
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        self.search(grid, Wanted::AllValues)
    }

    fn effort(&self) -> Option<Effort> {
        Some(self.effort)
    }
}
