//! The row heuristics: a board is worth the sum of its rows and its columns.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod memo;
mod tables;

pub use tables::RowTables;

use super::Evaluator;
use crate::board::{Board, Cells, Direction, Lines, Size, Words};
use crate::rules::rating::{FormationWeights, LineRater, Order, Weights};
use memo::LineMemo;

/// The arrangement that a heuristic steers toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Every row and column in order, either way round.
    Monotonic,
    /// One chain that falls from the top left corner, and turns at the end of each row.
    Snake,
    /// Every row and column falls from the top left corner.
    Corner,
}

impl Shape {
    /// The weights that were tuned for it.
    pub fn weights(self) -> Weights {
        match self {
            Self::Monotonic => Weights::MONOTONIC,
            Self::Snake => Weights::SNAKE,
            Self::Corner => Weights::CORNER,
        }
    }

    /// The order of columns and even rows, and the order of odd rows.
    fn orders(self) -> [Order; 2] {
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
    shape: Shape,
    loss: f32,
    lines: LineMemo,
}

impl Heuristic {
    /// The heuristic for a shape, with these weights.
    pub fn new(shape: Shape, weights: Weights) -> Self {
        Self { shape, loss: weights.loss as f32, lines: LineMemo::new(LineRater::new(&weights)) }
    }

    /// The heuristic that gathers the large tiles in the top left corner of 4x4, as the endgame book has them.
    pub fn for_formation(weights: FormationWeights) -> Self {
        let lines = LineMemo::new(LineRater::for_formation(&weights));
        Self { shape: Shape::Corner, loss: weights.loss as f32, lines }
    }

    /// The price of losing the game.
    pub fn loss(&self) -> f32 {
        self.loss
    }
}

/// A board whose lines a heuristic can add up.
pub trait Lined: Board {
    /// The worth of all rows and columns.
    fn worth(&self, heuristic: &Heuristic) -> i64;
}

impl<const N: usize> Lined for Words<N> {
    #[inline(never)]
    fn worth(&self, heuristic: &Heuristic) -> i64 {
        let (size, orders, mut worth) = (self.size(), heuristic.shape.orders(), 0);
        for at in 0..N {
            if at < size.rows() {
                worth += heuristic.lines.rate(self.rows()[at], size.columns(), orders[at % 2]);
            }
            if at < size.columns() {
                worth += heuristic.lines.rate(self.columns()[at], size.rows(), orders[0]);
            }
        }
        worth
    }
}

impl<const N: usize> Lined for Cells<N> {
    #[inline(never)]
    fn worth(&self, heuristic: &Heuristic) -> i64 {
        let (size, orders, rater) = (self.size(), heuristic.shape.orders(), heuristic.lines.rater());
        let rows = self.ranks().chunks(size.columns()).enumerate();
        let mut worth: i64 = rows.map(|(row, ranks)| rater.rate(ranks, orders[row % 2])).sum();
        let (columns, mut buffer) = (Lines::toward(Direction::Up, size), [0; Size::MAX_SIDE]);
        for column in 0..size.columns() {
            worth += rater.rate(columns.read(self.ranks(), column, &mut buffer), orders[0]);
        }
        worth
    }
}

impl<B: Lined> Evaluator<B> for Heuristic {
    #[inline(always)]
    fn rate(&self, after: &B) -> f32 {
        after.worth(self) as f32
    }

    /// Counted from the board's own worth, so that losing is as bad with large tiles as with small.
    #[cold]
    fn lost(&self, board: &B) -> f32 {
        self.rate(board) - self.loss
    }
}
