//! The row heuristics: a board is worth the sum of its rows and its columns.

mod last_ply;
mod tables;

pub use tables::RowTables;

use super::Evaluator;
use crate::board::{Cells, Direction, Lines, Size};
use crate::rules::rating::{LineRater, Order, Weights};

/// The arrangement that a heuristic steers toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Every row and column in order, either way round.
    Monotonic,
    /// One chain that falls from the top left corner, and turns at the end of each row.
    Snake,
}

impl Shape {
    /// The weights that were tuned for it.
    pub fn weights(self) -> Weights {
        match self {
            Self::Monotonic => Weights::MONOTONIC,
            Self::Snake => Weights::SNAKE,
        }
    }

    /// The order of columns and even rows, and the order of odd rows.
    fn orders(self) -> [Order; 2] {
        match self {
            Self::Monotonic => [Order::Either; 2],
            Self::Snake => [Order::Falling, Order::Rising],
        }
    }
}

/// A heuristic for boards of any size.
#[derive(Clone, Debug)]
pub struct Heuristic {
    shape: Shape,
    weights: Weights,
    rater: LineRater,
}

impl Heuristic {
    /// The heuristic for a shape, with these weights.
    pub fn new(shape: Shape, weights: Weights) -> Self {
        Self { shape, weights, rater: LineRater::new(&weights) }
    }
}

impl<const N: usize> Evaluator<Cells<N>> for Heuristic {
    fn rate(&self, after: &Cells<N>) -> f32 {
        let (size, orders) = (after.size(), self.shape.orders());
        let rows = after.ranks().chunks(size.columns()).enumerate();
        let mut worth: i64 = rows.map(|(row, ranks)| self.rater.rate(ranks, orders[row % 2])).sum();
        let (columns, mut buffer) = (Lines::toward(Direction::Up, size), [0; Size::MAX_SIDE]);
        for column in 0..size.columns() {
            worth += self.rater.rate(columns.read(after.ranks(), column, &mut buffer), orders[0]);
        }
        worth as f32
    }

    /// Counted from the board's own worth, so that losing is as bad with large tiles as with small.
    fn lost(&self, board: &Cells<N>) -> f32 {
        self.rate(board) - self.weights.loss as f32
    }
}
