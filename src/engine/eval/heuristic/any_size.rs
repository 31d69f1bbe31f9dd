//! A heuristic on a board of any size.

use super::line::{LineEvaluator, Order};
use super::memo::Memo;
use super::weights::Weights;
use super::worst::WorstPrices;
use crate::board::{Board, Cells, Direction, Lines, Size, Words};
use crate::engine::eval::Evaluator;

/// The arrangement that a heuristic steers toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// Every row and column in order, either way round.
    Monotonic,
    /// One chain that falls from the top left corner, and turns at the end of each row.
    Snake,
    /// Every row and column falls from the top left corner.
    Corner,
}

impl Pattern {
    /// The weights that were tuned for it.
    pub fn weights(self) -> Weights {
        match self {
            Self::Monotonic => Weights::MONOTONIC,
            Self::Snake => Weights::SNAKE,
            Self::Corner => Weights::CORNER,
        }
    }

    /// The order of columns and even rows, and the order of odd rows.
    pub(super) fn orders(self) -> [Order; 2] {
        match self {
            Self::Monotonic => [Order::Either; 2],
            Self::Snake => [Order::Falling, Order::Rising],
            Self::Corner => [Order::Falling; 2],
        }
    }
}

/// A heuristic for boards of any size.
#[derive(Debug)]
pub struct Heuristic {
    pub(super) pattern: Pattern,
    loss: f32,
    pub(super) lines: LineEvaluator,
    pub(super) worst: WorstPrices,
    memo: Memo,
}

impl Heuristic {
    /// The heuristic for a pattern, with these weights.
    pub fn new(pattern: Pattern, weights: Weights) -> Self {
        let lines = LineEvaluator::new(&weights);
        // Each cell is in a row and in a column.
        let worst =
            WorstPrices::new(2.0 * lines.worst_cell() as f64, |rank| 2.0 * lines.worst_tile(rank) as f64);
        Self { pattern, loss: weights.loss as f32, lines, worst, memo: Memo::new() }
    }

    /// What it steers toward.
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }

    /// The price of losing the game.
    pub fn loss(&self) -> f32 {
        self.loss
    }

    #[inline(always)]
    fn look_up(&self, line: u64, length: usize, order: Order) -> i64 {
        self.memo.get(line, length, order as u8, |ranks| self.lines.evaluate(ranks, order))
    }
}

/// A board whose lines a heuristic can add up.
pub trait Lined: Board {
    /// The sum over all rows and columns.
    fn sum_of_lines(&self, heuristic: &Heuristic) -> i64;

    /// [`Evaluator::lost`] for a search from this board.
    fn lost(&self, heuristic: &Heuristic) -> f32;
}

impl<const N: usize> Lined for Words<N> {
    #[inline(never)]
    fn sum_of_lines(&self, heuristic: &Heuristic) -> i64 {
        let (size, orders, mut sum) = (self.size(), heuristic.pattern.orders(), 0);
        for at in 0..N {
            if at < size.rows() {
                sum += heuristic.look_up(self.rows()[at], size.columns(), orders[at % 2]);
            }
            if at < size.columns() {
                sum += heuristic.look_up(self.columns()[at], size.rows(), orders[0]);
            }
        }
        sum
    }

    fn lost(&self, heuristic: &Heuristic) -> f32 {
        heuristic.worst.lost(&self.ranks()[..self.size().cells()], heuristic.loss)
    }
}

impl<const N: usize> Lined for Cells<N> {
    #[inline(never)]
    fn sum_of_lines(&self, heuristic: &Heuristic) -> i64 {
        let (size, orders, lines) = (self.size(), heuristic.pattern.orders(), &heuristic.lines);
        let rows = self.ranks().chunks(size.columns()).enumerate();
        let mut sum: i64 = rows.map(|(row, ranks)| lines.evaluate(ranks, orders[row % 2])).sum();
        let (columns, mut buffer) = (Lines::toward(Direction::Up, size), [0; Size::MAX_SIDE]);
        for column in 0..size.columns() {
            sum += lines.evaluate(columns.read(self.ranks(), column, &mut buffer), orders[0]);
        }
        sum
    }

    fn lost(&self, heuristic: &Heuristic) -> f32 {
        heuristic.worst.lost(self.ranks(), heuristic.loss)
    }
}

impl<B: Lined> Evaluator<B> for Heuristic {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn evaluate(&self, afterstate: &B) -> f32 {
        afterstate.sum_of_lines(self) as f32
    }

    fn lost(&self, root: &B) -> f32 {
        root.lost(self)
    }
}
