//! The policy for deepening: how many iterations a position gets, and which moves stay in them.
//!
//! It sees only the board and the values, never times or node counts, so the move is the same on any machine.

use std::str::FromStr;

use super::horizon::Horizon;
use crate::board::{Grid, kinds_of_tile};
use crate::params::{Range, params};

const EFFORT: Range = Range::linear(0.0, 30.0).effort();
const SHARE: Range = Range::log(0.0, 100.0).effort();

params! {
    /// How a search by effort spends its time. Two steps of effort buy one iteration. A *unit* is the price of
    /// losing, or for an evaluator that gives a chance, about one step in its log-odds.
    pub struct Deepening {
        /// effort added on a full board
        base = 13.0, EFFORT;
        /// effort taken off for each cell that is left when every kind of tile has one
        per_room = 1.0, EFFORT;
        /// the most such cells that count
        most_room = 8.0, Range::linear(0.0, 4096.0).whole().effort();
        /// effort taken off for each empty cell
        per_empty = 0.6, EFFORT;
        /// iterations added for each doubling of the odds of dying
        per_danger = 0.0, EFFORT;
        /// one more iteration if search finds the position this many units worse than it looked; 0 is never
        extend = 0.0, SHARE;
        /// and another at this many
        extend_again = 0.0, SHARE;
        /// below the root, skip a move that looks this many units worse than the best
        margin = 0.2, SHARE;
        /// at the root, drop such a move before any search; 0 is never
        first_gap = 0.0, SHARE;
        /// later, drop one that trails by this many units for each iteration to come
        gap = 0.05, SHARE;
        /// the most iterations that count in that
        most_gaps = 40.0, Range::linear(1.0, 40.0).effort();
        /// with a chance d of dying, a unit is d x (1 - taper x d)
        taper = 0.8, Range::linear(0.0, 1.0).effort();
    }
}

/// What an evaluator's values are.
#[derive(Clone, Copy, Debug)]
pub enum Scale {
    /// Evaluations themselves, of which losing the game costs this many.
    Points { loss: f32 },
    /// The chance of failing, negated. An evaluation is the log-odds against that.
    Chance,
}

impl Scale {
    /// Added to a value to make the number that the user sees, such as the chance of surviving.
    #[inline]
    pub(super) fn offset(self) -> f64 {
        if let Self::Chance = self { 1.0 } else { 0.0 }
    }

    /// How much of the `top` value a lower one keeps, from 0 to 1. Both are as the user sees them.
    pub(super) fn share(self, value: f64, top: f64) -> f64 {
        match self {
            Self::Points { loss } => 1.0 / (1.0 + (top - value) / f64::from(loss.max(1.0))),
            Self::Chance => value / top.max(f64::MIN_POSITIVE),
        }
    }
}

/// The horizon of each iteration, written `DEPTH@BITS/DEPTH@BITS`. A line ends at the depth, or once its chance
/// is under 2^-bits; with no bits, it is full width.
#[derive(Clone, Debug)]
pub struct Horizons(Vec<Horizon>);

impl FromStr for Horizons {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let horizon = |text: &str| {
            let (depth, bits) = text.split_once('@').unwrap_or((text, "255"));
            let depth = depth.parse().ok().filter(|depth| (2..=Horizon::MAX_DEPTH).contains(depth))?;
            Some(Horizon::full_width(depth).with_budget(bits.parse().ok()?))
        };
        text.split('/').map(horizon).collect::<Option<_>>().map(Self).ok_or(())
    }
}

/// How deep an engine searches.
#[derive(Clone, Debug)]
pub enum Policy {
    /// One iteration.
    Fixed(Horizon),
    /// Each depth in turn up to this horizon, so that there is an answer when the time is up.
    UpTo(Horizon),
    /// Deepest where the board is crowded or in danger, and only while two moves are close.
    ByEffort { effort: f64, deepening: Deepening, schedule: Horizons },
}

/// One iteration.
pub struct Iteration {
    pub horizon: Horizon,
    /// A move that was last valued under this is out of the running.
    pub floor: f32,
}

/// What the iterations so far have found.
#[derive(Clone, Copy)]
pub struct Progress {
    pub iterations: usize,
    /// The best move's value before any search, and now.
    pub static_best: f32,
    pub best: f32,
}

impl Policy {
    /// The most moves that it ever looks ahead.
    pub(super) fn deepest(&self) -> u8 {
        match self {
            Self::Fixed(horizon) | Self::UpTo(horizon) => horizon.depth(),
            Self::ByEffort { schedule, .. } => schedule.0.iter().map(|step| step.depth()).max().unwrap_or(1),
        }
    }

    /// The margin for pruning, in the evaluator's own numbers.
    pub(super) fn margin(&self, scale: Scale) -> Option<f32> {
        let Self::ByEffort { deepening, .. } = self else { return None };
        Some(deepening.margin as f32 * if let Scale::Points { loss } = scale { loss } else { 1.0 })
    }

    /// The iterations that a board's crowding earns it, before any value is known.
    #[inline]
    pub(super) fn allowance(&self, grid: &Grid) -> f32 {
        let Self::ByEffort { effort, deepening, .. } = self else { return 0.0 };
        // Different tiles cannot merge, so they keep their cells for a long time. A board under 4x4 is always
        // short of room, which is no reason to search it harder.
        let kinds = if deepening.per_room > 0.0 { kinds_of_tile(grid) as usize } else { 0 };
        let room = (grid.size().cells().max(16) - kinds).min(deepening.most_room as usize);
        let (for_room, for_empty) =
            (deepening.per_room as f32 * room as f32, deepening.per_empty as f32 * grid.empty_cells() as f32);
        (*effort as f32 + deepening.base as f32 - for_room - for_empty) / 2.0
    }

    /// The next iteration; `None` to stop.
    #[inline]
    pub(super) fn next(&self, scale: Scale, allowance: f32, progress: Progress) -> Option<Iteration> {
        let (done, floor) = (progress.iterations, f32::NEG_INFINITY);
        match *self {
            Self::Fixed(horizon) => (done == 0 && !horizon.is_leaf()).then_some(Iteration { horizon, floor }),
            Self::UpTo(last) => (done + 2 <= last.depth().into())
                .then(|| Iteration { horizon: last.with_depth(done as u8 + 2), floor }),
            Self::ByEffort { ref deepening, ref schedule, .. } => {
                let horizon = *schedule.0.get(done)?;
                Some(Iteration {
                    horizon,
                    floor: deepening.floor(scale, allowance, schedule.0.len(), progress)?,
                })
            }
        }
    }
}

impl Deepening {
    /// The keys that count only on the [`Scale::Chance`].
    pub const CHANCE_KEYS: [&str; 2] = ["per_danger", "taper"];

    /// For the `rows` heuristic.
    pub const ROWS: Self = Self { margin: 0.03, gap: 0.01, ..Self::STOCK };

    /// The least value that keeps a move in the next iteration; `None` if there is to be none.
    #[inline]
    fn floor(&self, scale: Scale, allowance: f32, most: usize, progress: Progress) -> Option<f32> {
        let Progress { iterations, static_best, best } = progress;
        let (allowed, most, unit) = match scale {
            // Rounding must not lose an iteration that is exactly earned.
            Scale::Points { loss } => ((allowance + 0.001).floor().max(0.0), most as f32, loss),
            Scale::Chance => {
                let (danger, per_danger) = ((-best).min(1.0), self.per_danger as f32);
                // The odds must stay finite when death is certain.
                let allowed = allowance + per_danger * rough_log2(danger / (1.001 - danger));
                (allowed, f32::INFINITY, danger * (1.0 - self.taper as f32 * danger))
            }
        };
        let extends = |units: f64| f32::from(units > 0.0 && static_best - best > units as f32 * unit);
        let left =
            (allowed + extends(self.extend) + extends(self.extend_again)).min(most) - iterations as f32;
        (left >= 1.0).then(|| match iterations {
            0 if self.first_gap == 0.0 => f32::NEG_INFINITY,
            0 => best - self.first_gap as f32 * unit,
            _ => best - self.gap as f32 * unit * left.min(self.most_gaps as f32),
        })
    }
}

/// Read off the float's bits, to within 0.06. The platforms' own logarithms differ from each other.
fn rough_log2(number: f32) -> f32 {
    number.abs().to_bits() as f32 / (1 << 23) as f32 - 126.943
}
