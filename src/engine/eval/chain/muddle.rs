//! The evaluator for a *muddle*: so many small tiles out of order that the network sees a fault coming after every move.
//!
//! ```text
//! 8192  4096  2048  1024   256   128
//!   16    32   512   512   256    32      To merge the 512s is a fault, so the network would put that off until the
//!    4     8    32   512   128     8      board is full, and then slide down. But such a fault soon mends.
//! ```
//!
//! Here any merge is welcome, by the `rows` heuristic, and only a move that shifts a wall has a price.

use super::Prices;
use super::walls::{Chain, fixed_walls, is_anchored};
use crate::board::words::along;
use crate::board::{Board, Words};
use crate::engine::eval::Evaluator;
use crate::engine::eval::heuristic::{Rows, RowsView};
use crate::engine::eval::nnue::{logit, sigmoid};

/// With fewer cells than this beside the fixed walls, a high risk is real, and the network judges it best.
const ROOM: usize = 16;
/// The log-odds of failing that stand for the position itself. The heuristic moves them by under 1, so that no board
/// costs as much as a fault.
const LOGIT: f32 = -2.0;
/// What a step in the log-odds is to the heuristic.
const POINTS: f32 = 250_000.0;

/// The heuristic's view from one position. An evaluation is the log-odds against failing, as the network's is.
pub struct Muddle<'a> {
    rows: RowsView<'a>,
    prices: &'a Prices,
    position: Words<8>,
    /// The position's own chain, with the waste that has been paid for.
    chain: Chain,
    /// What the heuristic makes of the position.
    points: f32,
}

impl<'a> Muddle<'a> {
    /// Whether a high risk on this board stands for a muddle.
    pub fn has_room<const N: usize>(board: &Words<N>) -> bool {
        board.size().cells() >= ROOM + fixed_walls(board).count_ones() as usize
    }

    /// For a search from this position, in which only more than this `waste` counts.
    pub fn new(rows: &'a Rows, prices: &'a Prices, position: &Words<8>, waste: u32) -> Self {
        let chain = Chain { waste, ..Chain::of(position) };
        let seen = from_head(position, chain);
        let rows = rows.seen_from(&seen);
        Self { points: rows.evaluate(&seen), rows, prices, position: *position, chain }
    }
}

/// The rows from the head's down, moved to the top and turned so that the chain runs from the left.
#[inline(always)]
fn from_head(board: &Words<8>, Chain { head: (top, _), is_reversed, .. }: Chain) -> Words<8> {
    let row = |at: usize| board.rows().get(top + at).copied().unwrap_or(0);
    let size = board.size();
    Words::from_rows(std::array::from_fn(|at| along(row(at), is_reversed, size.columns())), size)
}

impl Evaluator<Words<8>> for Muddle<'_> {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn evaluate(&self, board: &Words<8>) -> f32 {
        let gain = (self.rows.evaluate(&from_head(board, self.chain)) - self.points) / POINTS;
        let eval = gain / (1.0 + gain.abs()) - LOGIT;
        if fixed_walls(&self.position) & !fixed_walls(board) == 0 {
            return eval;
        }
        // Walls also leave their cells by merging, which wastes nothing.
        let waste = Chain::after(is_anchored(&self.position), board).waste;
        if waste <= self.chain.waste {
            return eval;
        }
        let price = self.prices.of(self.chain.waste, waste).max(self.prices.fault as f32);
        -logit(price + (1.0 - price) * sigmoid(-eval))
    }

    #[inline(always)]
    fn context(&self) -> u32 {
        // The top bit tells it from the network's.
        self.position.key() as u32 | 1 << 31
    }

    #[inline(always)]
    fn value(&self, eval: f32) -> f32 {
        -sigmoid(-eval)
    }

    #[inline(always)]
    fn lost(&self, _: &Words<8>) -> f32 {
        -1.0
    }
}
