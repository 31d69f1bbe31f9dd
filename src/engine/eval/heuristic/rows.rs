//! A heuristic for large boards, which fills them row by row from the top.
//!
//! Tiles that fall from one corner spread along diagonals, where equal ones never meet, so each cell of a board's side
//! buys only two doublings. Here they are pressed into whole rows, which no move but down can disturb, and each row
//! feeds the smaller end of the one above it.

use super::forced::{risk_of_being_stuck, risk_of_sliding_down};
use super::memo::Memo;
use super::worst::WorstPrices;
use crate::board::rules::MAX_RANK;
use crate::board::words::{LOWS, TOPS};
use crate::board::{Board, Words};
use crate::engine::eval::Evaluator;
use crate::params::{Range, params};

const PRICE: Range = Range::log(0.0, 1e6);
const GROWTH: Range = Range::linear(1.0, 2.0);

params! {
    /// The weights of `rows`. A price for tiles is the price at the 128 tile. `docs/training.md` has the command
    /// that tunes them.
    pub struct RowsWeights {
        /// the factor on prices for each doubling of a tile up to 128
        small_growth = 1.99, GROWTH;
        /// the same beyond
        large_growth = 1.58, GROWTH;
        /// price of a tile, which rewards merging
        tile = 77_700.0, PRICE;
        /// more for each row above it
        sunk = 3290.0, PRICE;
        /// reward for equal neighbours
        pair = 7040.0, PRICE;
        /// price of a tile that follows a smaller one in its row
        row_rise = 798.0, PRICE;
        /// the same in its column
        column_rise = 1290.0, PRICE;
        /// more for each doubling between the two
        steep = 437.0, PRICE;
        /// price of a row's largest tile, if the row above ends in a smaller one
        overgrown = 844.0, PRICE;
        /// the share of `row_rise` in such a row, which turns round to leave that end free
        turned = 0.0064, Range::log(0.0, 10.0);
        /// price of an empty cell, by the largest tile of its row
        hole = 173.0, PRICE;
        /// price of unlike neighbours in a row
        row_rough = 4600.0, PRICE;
        /// the same in a column
        column_rough = 172.0, PRICE;
        /// the factor on those two for each doubling of a tile
        rough_growth = 1.18, GROWTH;
        /// price of having to slide a row away from its larger end
        stuck = 2320.0, PRICE;
        /// price of losing, below the worst board that the tiles can make
        loss = 2_420_000.0, Range::log(1.0, 1e9);
    }
}

type ByRank = [f64; MAX_RANK as usize + 1];

/// The bits of a remembered line that hold its largest rank. The rest is its price.
const RANK_BITS: u32 = 6;
/// Sliding down disturbs every row, and is priced as this many slides of the first. If its risk cost more than the move
/// itself, the bot would slide down to be rid of the risk.
const ROWS_DISTURBED_BY_DOWN: f64 = 3.0;
/// About the most empty cells of a board that is searched.
const CROWDED: u32 = 10;
/// What a search leaves out of the prices is a multiple of this. So it seldom changes, and the cache stays valid.
const PAID_STEP: f64 = (1 << 24) as f64;

/// The part that a line plays.
#[derive(Clone, Copy)]
enum Line {
    Column,
    Row { falls_from_right: bool, is_turned: bool },
}

/// The heuristic, for boards of up to 8x8.
#[derive(Debug)]
pub struct Rows {
    weights: RowsWeights,
    /// What a price at the 128 tile is multiplied by.
    scales: ByRank,
    rough_scales: ByRank,
    worst: WorstPrices,
    memo: Memo,
}

impl Rows {
    /// The heuristic with these weights.
    pub fn new(weights: RowsWeights) -> Self {
        let scales = |small: f64, large: f64| -> ByRank {
            let product = |rank| (1..=rank).map(|rank| if rank > 7 { large } else { small }).product::<f64>();
            std::array::from_fn(|rank| if rank == 0 { 0.0 } else { product(rank) / product(7) })
        };
        let rough_scales = scales(weights.rough_growth, weights.rough_growth);
        let scales = scales(weights.small_growth, weights.large_growth);
        // At worst a tile pays every price at once, with seven rows above it and seven holes beside it.
        let most = weights.tile
            + 7.0 * (weights.sunk + weights.hole)
            + weights.row_rise * weights.turned.max(1.0)
            + weights.column_rise
            + weights.overgrown
            + weights.stuck * (1.0 + ROWS_DISTURBED_BY_DOWN);
        let worst = WorstPrices::new(0.0, |rank| {
            (most + 2.0 * weights.steep * rank as f64) * scales[rank]
                + 2.0 * (weights.row_rough + weights.column_rough) * rough_scales[rank]
        });
        Self { weights, scales, rough_scales, worst, memo: Memo::new() }
    }

    /// The price of losing the game.
    pub fn loss(&self) -> f32 {
        self.weights.loss as f32
    }

    /// A line's price and its largest rank.
    #[inline(always)]
    fn look_up(&self, ranks: u64, length: usize, line: Line) -> (i64, usize) {
        let tag = match line {
            Line::Column => 4,
            Line::Row { falls_from_right, is_turned } => {
                u8::from(falls_from_right) | u8::from(is_turned) << 1
            }
        };
        let both = self.memo.get(ranks, length, tag, |ranks| {
            let top = ranks.iter().fold(0, |top, &rank| rank.max(top));
            (self.price(ranks, top, line) as i64) << RANK_BITS | i64::from(top)
        });
        (both >> RANK_BITS, both as usize % (1 << RANK_BITS))
    }

    fn price(&self, ranks: &[u8], top: u8, line: Line) -> f64 {
        let (weights, scales) = (&self.weights, &self.scales);
        let (is_reversed, rise, rough) = match line {
            Line::Column => (false, weights.column_rise, weights.column_rough),
            Line::Row { falls_from_right, is_turned } => (
                falls_from_right,
                weights.row_rise * if is_turned { weights.turned } else { 1.0 },
                weights.row_rough,
            ),
        };
        let rank_at = |at: usize| usize::from(ranks[if is_reversed { ranks.len() - 1 - at } else { at }]);
        let (mut sum, mut last_tile) = (0.0, 0);
        for at in 0..ranks.len() {
            let (rank, before) = (rank_at(at), rank_at(at.saturating_sub(1)));
            if rank > before {
                sum += rise * (scales[rank] - scales[before])
                    + weights.steep * scales[rank] * (rank - before) as f64;
            }
            sum += match line {
                Line::Column => weights.sunk * at as f64 * scales[rank],
                Line::Row { .. } if rank == 0 => weights.hole * scales[usize::from(top)],
                Line::Row { .. } => weights.tile * scales[rank],
            };
            if rank == 0 {
                continue;
            }
            if rank == last_tile {
                sum -= weights.pair * scales[rank];
            } else if last_tile != 0 {
                sum += rough * (self.rough_scales[rank] - self.rough_scales[last_tile]).abs();
            }
            last_tile = rank;
        }
        sum
    }

    /// The price of the tiles as they lie, and the largest rank in each row.
    #[inline(always)]
    fn standing<const N: usize>(&self, board: &Words<N>) -> (f64, [usize; N]) {
        let size = board.size();
        let (mut price, mut overgrowth, mut tops, mut end) = (0, 0.0, [0; N], u64::from(MAX_RANK));
        for (at, &row) in board.rows()[..size.rows()].iter().enumerate() {
            let (is_odd, is_turned) = (at % 2 == 1, (row + (127 - end) * LOWS) & TOPS != 0);
            let (row_price, top) = self.look_up(
                row,
                size.columns(),
                Line::Row { falls_from_right: is_odd != is_turned, is_turned },
            );
            (price, tops[at]) = (price + row_price, top);
            overgrowth += (self.scales[top] - self.scales[end as usize]).max(0.0);
            end = row >> if is_odd { 0 } else { 8 * (size.columns() - 1) } & 0xff;
        }
        for &column in &board.columns()[..size.columns()] {
            price += self.look_up(column, size.rows(), Line::Column).0;
        }
        (price as f64 + self.weights.overgrown * overgrowth, tops)
    }

    /// The evaluator that counts the whole price of a board.
    pub fn whole(&self) -> RowsView<'_> {
        RowsView { rows: self, paid: 0.0 }
    }

    /// The evaluator for a search from this position.
    #[inline(always)]
    pub fn seen_from<const N: usize>(&self, position: &Words<N>) -> RowsView<'_> {
        RowsView { rows: self, paid: (self.standing(position).0 / PAID_STEP).floor().max(0.0) * PAID_STEP }
    }
}

/// The heuristic as an evaluator.
pub struct RowsView<'a> {
    rows: &'a Rows,
    /// What is left out of every price. Beside that of tiles in the millions, an `f32` would lose the small ones.
    paid: f64,
}

impl<const N: usize> Evaluator<Words<N>> for RowsView<'_> {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn evaluate(&self, board: &Words<N>) -> f32 {
        let (Rows { weights, scales, .. }, (price, tops)) = (self.rows, self.rows.standing(board));
        let (open, stuck) = risk_of_being_stuck(board);
        // A crowded board is searched anyway.
        let down = risk_of_sliding_down(board, if board.empty_count() > CROWDED { 3 } else { 2 });
        let risks = scales[tops[open]] * stuck + ROWS_DISTURBED_BY_DOWN * scales[tops[0]] * down;
        (self.paid - price - weights.stuck * risks) as f32
    }

    #[inline(always)]
    fn context(&self) -> u32 {
        (self.paid / PAID_STEP) as u64 as u32
    }

    fn lost(&self, root: &Words<N>) -> f32 {
        self.rows.worst.lost(&root.ranks(), self.rows.loss())
    }
}
