//! What the bots that run the expectimax searcher have in common.

use super::{Analysis, Bot, BotError, Effort, Key, Settings, Setup, SpecError};
use crate::board::kinds_of_tile;
use crate::cpu::Cpu;
use crate::search::{Found, Horizon, MoveValues, Plan, SearchOptions, Searcher, Step, Wanted};
use crate::{Direction, Grid};

pub const CUTOFF: Key = Key::new("cutoff", "0", "stop at branches less likely than this; 0 is full width");
pub const TIME: Key = Key::new("time", "none", "search ever deeper for this long a move, such as 50ms");
pub const CACHE: Key = Key::new("cache", "64", "the most MiB of cache; it changes the speed, never the move");

/// The searches that a bot climbs through as the danger grows. Each costs about four times the last.
pub const LADDER: [Horizon; 7] = [
    Horizon::depth(2),
    Horizon::depth(3).with_budget(4),
    Horizon::depth(4).with_budget(6),
    Horizon::depth(5).with_budget(8),
    Horizon::depth(6).with_budget(10),
    Horizon::depth(8).with_budget(11),
    Horizon::depth(10).with_budget(13),
];

/// The cells left when each different tile has one. Those cannot merge, so they stay for a long time. A
/// board under 4x4 is always short of room, which is no reason to search it harder.
pub fn lasting_room(grid: &Grid) -> usize {
    grid.size().cells().max(16) - kinds_of_tile(grid) as usize
}

/// An evaluator and a plan: all that one searching bot has of its own.
pub trait Strategy: Clone + Send + Sync + 'static {
    fn search(&self, searcher: &Searcher, grid: &Grid, wanted: Wanted) -> Result<Found, BotError>;

    /// A value as the user sees it.
    fn shown(value: f32) -> f64 {
        value.into()
    }
}

pub struct SearchingBot<S> {
    strategy: S,
    searcher: Searcher,
    effort: Effort,
}

impl<S: Strategy> SearchingBot<S> {
    pub fn new(strategy: S, options: SearchOptions) -> Self {
        Self { strategy, searcher: Searcher::new(options, Cpu::detect()), effort: Effort::default() }
    }

    #[inline]
    fn search(&mut self, grid: &Grid, wanted: Wanted) -> Result<Found, BotError> {
        let found = self.strategy.search(&self.searcher, grid, wanted)?;
        self.effort = Effort::new(found.horizon.moves().into(), found.nodes);
        Ok(found)
    }
}

impl<S: Strategy> Bot for SearchingBot<S> {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        let values = self.search(grid, Wanted::BestMove)?.values;
        Ok(Analysis::new(values.map(|value| value.map(f64::from))).best())
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        Ok(Analysis::new(self.search(grid, Wanted::AllValues)?.values.map(|value| value.map(S::shown))))
    }

    fn effort(&self) -> Option<Effort> {
        Some(self.effort)
    }
}

/// The searcher's options, from the `time` and `cache` keys.
pub fn options(settings: &Settings, setup: &Setup) -> Result<SearchOptions, SpecError> {
    let mebibytes: usize = settings.number(CACHE.name, 0..=4096)?.unwrap_or(64);
    Ok(SearchOptions {
        cache_bytes: mebibytes.saturating_mul(1 << 20),
        margin: None,
        time: settings.duration(TIME.name)?,
        parallel: setup.parallel,
        stop: setup.stop.clone(),
    })
}

/// The limits that a user set with the `depth`, `cutoff` and `time` keys.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    horizon: Horizon,
    /// Against the clock, each depth is searched in turn, so that there is always an answer.
    deepens: bool,
}

impl Limits {
    /// The limits that the spec sets, or else its `effort`, if it has either.
    pub fn or_effort(settings: &Settings, most: u8) -> Result<(Option<Self>, Option<u8>), SpecError> {
        match (Self::read(settings)?, settings.number("effort", 0..=most)?) {
            (Some(_), Some(_)) => {
                Err(settings.error("effort chooses the limits itself; leave out depth, cutoff and time"))
            }
            either => Ok(either),
        }
    }

    fn read(settings: &Settings) -> Result<Option<Self>, SpecError> {
        let depth = settings.number("depth", 1..=Horizon::MAX_DEPTH)?;
        let cutoff = settings.number(CUTOFF.name, 0.0..=1.0)?;
        let deepens = settings.duration(TIME.name)?.is_some();
        let depth = match (depth, cutoff) {
            (Some(depth), _) => depth,
            _ if deepens => Horizon::MAX_DEPTH,
            (None, None) => return Ok(None),
            (None, Some(0.0)) => {
                return Err(settings.error("cutoff=0 needs a depth or a time to end the search"));
            }
            // Nearly full boards spend almost no chance on a new tile, so some depth must end them.
            (None, Some(_)) => 12,
        };
        Ok(Some(Self { horizon: Horizon::depth(depth).with_cutoff(cutoff.unwrap_or(0.0)), deepens }))
    }

    pub fn fixed(depth: u8) -> Self {
        Self { horizon: Horizon::depth(depth), deepens: false }
    }

    pub fn depth(self) -> u8 {
        self.horizon.moves()
    }
}

impl Plan for Limits {
    #[inline(always)]
    fn next(&self, done: u8, values: &MoveValues) -> Option<Step> {
        if !self.deepens {
            return self.horizon.next(done, values);
        }
        (done + 2 <= self.horizon.moves()).then(|| self.horizon.with_depth(done + 2).into())
    }
}
