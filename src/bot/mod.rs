//! Players that are programs: the [`Bot`] trait, and the built-in ones by name.

mod baseline;
mod beam;
mod books;
mod chain;
mod command;
mod engine;
#[cfg(not(target_family = "wasm"))]
mod exec;
mod expectimax;
mod hazard;
mod kinds;
mod listing;
mod mcts;
mod montecarlo;
#[cfg(not(target_family = "wasm"))]
mod neural;
mod ntuple;
mod on_demand;
mod perfect;
pub mod play;
mod player;
mod presets;
pub mod protocol;
mod rows;
mod sampled;
mod settings;
mod setup;
mod shared;
mod snake;
mod spec;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub use beam::{Opening, stock_opening};
pub use books::network;
pub use command::split_command;
pub use kinds::{KINDS, Kind, Method};
pub use listing::Listing;
pub use player::Player;
use settings::Settings;
pub use setup::{News, Setup, with_listener};
pub use spec::{BotSpec, SpecError};

use crate::Stop;
use crate::board::{Direction, Grid};
use crate::engine::search::best_move;
use crate::engine::tablebase::Aim;
use crate::params::Param;

/// A player. It sees only the board, never the tiles to come.
pub trait Bot: Send {
    /// The move to make; `None` only when no move changes the board.
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError>;

    /// A new game begins. A bot that draws random numbers seeds them from `seed`, so that its games
    /// repeat. That number says nothing about the tiles.
    fn start(&mut self, seed: u64) {
        let _ = seed;
    }

    /// The game is on a clock, and ends this long from now; `None` takes the clock away. A bot that thinks
    /// for long should then answer at once. That answer is not played.
    fn set_time_left(&mut self, time: Option<Duration>) {
        let _ = time;
    }

    /// What each move is worth. By default the chosen move is worth 1, and the other legal ones 0.
    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        let chosen = self.choose(grid)?;
        Ok(Analysis::new(
            Direction::ALL.map(|way| grid.can_slide(way).then(|| f64::from(chosen == Some(way)))),
        ))
    }

    /// The work behind the last answer, if the bot searches.
    fn effort(&self) -> Option<Effort> {
        None
    }
}

/// How hard a bot looked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The player's moves that it looked ahead, the one being chosen included.
    pub depth: u32,
    /// The positions in which it weighed the moves.
    pub nodes: u64,
}

impl Effort {
    /// The effort of a search to `depth` that visited `nodes` positions.
    pub fn new(depth: u32, nodes: u64) -> Self {
        Self { depth, nodes }
    }
}

/// Why a bot could not answer. It forfeits the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BotError(String);

impl BotError {
    /// An error with this reason, made safe to print.
    pub fn new(reason: impl AsRef<str>) -> Self {
        Self(crate::text::printable(reason.as_ref()))
    }
}

/// The value of each move, in the bot's own unit. More is better.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    values: [Option<f64>; 4],
    aims: [Option<Aim>; 4],
}

impl Analysis {
    /// From the values by direction number, with `None` for a move that changes nothing.
    pub fn new(values: [Option<f64>; 4]) -> Self {
        Self { values, aims: [None; 4] }
    }

    /// The solved chance, after a move, of the aim that [`Analysis::chance_note`] names. It is
    /// the move's value too. Only a tablebase of 4x4 gives one, and only for the moves that it has.
    pub fn chance(&self, direction: Direction) -> Option<f64> {
        self.value(direction).filter(|_| self.aims[direction.index()].is_some())
    }

    /// A sentence for people that says what the solved chances are chances of; `None` when there are none.
    pub fn chance_note(&self) -> Option<String> {
        self.aims.iter().flatten().next().map(|aim| format!("A solved chance is that of {aim}."))
    }

    /// The value of a move; `None` when it changes nothing.
    pub fn value(&self, direction: Direction) -> Option<f64> {
        self.values[direction.index()]
    }

    /// The move worth most, and the lowest numbered of equals; `None` when there is no move.
    #[inline]
    pub fn best(&self) -> Option<Direction> {
        best_move(self.values)
    }

    /// The legal moves with their values, best first.
    pub fn ranked(&self) -> Vec<(Direction, f64)> {
        let mut moves: Vec<_> =
            Direction::ALL.into_iter().filter_map(|way| Some((way, self.value(way)?))).collect();
        moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        moves
    }
}

/// A named source of bots of one kind, so that each thread can have its own.
#[derive(Clone)]
pub struct BotFactory {
    name: String,
    make: Arc<dyn Fn(Stop) -> Box<dyn Bot> + Send + Sync>,
    /// What it was prepared from, if it is a built-in bot.
    player: Option<Player>,
    /// The flag of the setup that it was prepared with.
    stop: Stop,
    params: Arc<[Param]>,
    is_on_demand: bool,
}

impl BotFactory {
    /// A factory that calls `make` for each bot.
    pub fn new<B: Bot + 'static>(
        name: impl Into<String>,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            make: Arc::new(move |_| Box::new(make())),
            player: None,
            stop: Stop::new(),
            params: [].into(),
            is_on_demand: false,
        }
    }

    /// The name under which its results are reported.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    /// A new bot.
    pub fn make(&self) -> Box<dyn Bot> {
        self.make_stopped_by(self.stop.clone())
    }

    /// A new bot that watches this flag, in place of the setup's.
    pub(crate) fn make_stopped_by(&self, stop: Stop) -> Box<dyn Bot> {
        (self.make)(stop)
    }
}

/// The factory, with its results reported under another name.
pub fn renamed(factory: BotFactory, name: String) -> BotFactory {
    BotFactory { name, ..factory }
}

/// Every number that decides how the factory's bots play on its board, with its key and its range.
pub fn params_in_effect(factory: &BotFactory) -> &[Param] {
    &factory.params
}

impl std::fmt::Debug for BotFactory {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BotFactory").field("name", &self.name).finish_non_exhaustive()
    }
}
