//! The experience that updates are drawn from.

use std::ops::Range;

use rand::{Rng, RngExt};

use crate::engine::eval::neural::Moves;

/// The latest steps, each from the board after a slide to the moves that its new tile allowed.
///
/// A step holds no choice of the player's, so it is as true of today's policy as of the one that
/// met it. That is why SARSA can replay it and stay on-policy.
pub struct ReplayBuffer {
    cells: usize,
    capacity: usize,
    oldest: usize,
    /// Five boards for each step: where it began, and room for every move.
    boards: Vec<u8>,
    /// The number of moves, and their points.
    gains: Vec<(u8, [f32; 4])>,
}

/// Steps drawn from a [`ReplayBuffer`].
#[derive(Default)]
pub struct Batch {
    /// The board at which each began.
    pub boards: Vec<u8>,
    /// Each one's part of the next two; empty where the game ended.
    pub spans: Vec<Range<usize>>,
    pub next_boards: Vec<u8>,
    pub next_gains: Vec<f32>,
}

impl ReplayBuffer {
    pub fn step_bytes(cells: usize) -> usize {
        5 * cells + size_of::<(u8, [f32; 4])>()
    }

    pub fn new(cells: usize, capacity: usize) -> Self {
        Self { cells, capacity, oldest: 0, boards: Vec::new(), gains: Vec::new() }
    }

    /// Whether there are enough steps for batches of this size not to be all alike.
    pub fn is_ready(&self, batch: usize) -> bool {
        self.gains.len() >= self.capacity.min(8 * batch)
    }

    /// Keeps the step from `board` to this span of `moves`, in the place of the oldest if need be.
    pub fn push(&mut self, board: &[u8], moves: &Moves, span: Range<usize>) {
        let (cells, mut slot) = (self.cells, self.gains.len());
        if slot < self.capacity {
            self.gains.push(Default::default());
            self.boards.resize((slot + 1) * 5 * cells, 0);
        } else {
            slot = self.oldest;
            self.oldest = (slot + 1) % self.capacity;
        }
        let (first, next) = self.boards[slot * 5 * cells..].split_at_mut(cells);
        first.copy_from_slice(board);
        next[..span.len() * cells].copy_from_slice(&moves.boards[span.start * cells..span.end * cells]);
        let (count, gains) = &mut self.gains[slot];
        *count = span.len() as u8;
        gains[..span.len()].copy_from_slice(&moves.gains[span]);
    }

    /// Fills `batch` with steps drawn at random.
    pub fn draw(&self, steps: usize, random: &mut impl Rng, batch: &mut Batch) {
        batch.boards.clear();
        batch.spans.clear();
        batch.next_boards.clear();
        batch.next_gains.clear();
        for _ in 0..steps {
            let slot = random.random_range(0..self.gains.len());
            let (count, gains) = &self.gains[slot];
            let (count, start) = (usize::from(*count), batch.next_gains.len());
            let (first, next) = self.boards[slot * 5 * self.cells..].split_at(self.cells);
            batch.boards.extend_from_slice(first);
            batch.spans.push(start..start + count);
            batch.next_boards.extend_from_slice(&next[..count * self.cells]);
            batch.next_gains.extend_from_slice(&gains[..count]);
        }
    }
}
