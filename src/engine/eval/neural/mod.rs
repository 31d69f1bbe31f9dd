//! A small neural network that values the board after a slide.
//!
//! A move is worth its own points plus the value of the board that it leaves, before the new tile.
//! One network with one output so serves all four moves, and need not learn how tiles slide.

pub(crate) mod file;
pub(crate) mod kernels;
mod moves;
mod network;
mod shape;

pub(crate) use moves::{Encoder, Moves};
pub(crate) use network::{Network, Workspace};
pub use shape::Hidden;
pub(crate) use shape::Shape;

/// What an output of 1 stands for.
const UNIT_POINTS: f32 = 1000.0;

/// The points to come that an output stands for. The network works in their square root, so that
/// the rare great merge does not drown the differences between ordinary moves.
pub(crate) fn points(output: f32) -> f32 {
    UNIT_POINTS * output * output.abs()
}

/// The output that stands for these points.
pub(crate) fn output_for(points: f32) -> f32 {
    (points.max(0.0) / UNIT_POINTS).sqrt()
}
