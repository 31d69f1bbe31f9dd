//! A heuristic on a board of any size.

use super::line::{LineEvaluator, Order};
use super::memo::Memo;
use super::weights::{FormationWeights, Weights};
use crate::board::{Board, Cells, Direction, Lines, Size, Words};
use crate::eval::Evaluator;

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
    memo: Memo,
}

impl Heuristic {
    /// The heuristic for a pattern, with these weights.
    pub fn new(pattern: Pattern, weights: Weights) -> Self {
        Self { pattern, loss: weights.loss as f32, lines: LineEvaluator::new(&weights), memo: Memo::new() }
    }

    /// The heuristic that gathers the large tiles in the top left corner of 4x4, as the tablebase has them.
    pub fn for_formation(weights: FormationWeights) -> Self {
        let lines = LineEvaluator::for_formation(&weights);
        Self { pattern: Pattern::Corner, loss: weights.loss as f32, lines, memo: Memo::new() }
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
}

impl<B: Lined> Evaluator<B> for Heuristic {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn evaluate(&self, afterstate: &B) -> f32 {
        afterstate.sum_of_lines(self) as f32
    }

    /// Counted from the board's own evaluation, so that losing is as bad with large tiles as with small.
    #[cold]
    fn lost(&self, board: &B) -> f32 {
        self.evaluate(board) - self.loss
    }
}
