//! One sitting at the puzzles.

use super::coach::Puzzle;
use super::notes::{NotebookFile, now};
use crate::Direction;

#[derive(Debug, Default)]
pub struct Quiz {
    pub puzzle: Option<Puzzle>,
    pub answer: Option<Direction>,
    /// The answers of this sitting, and those that were right.
    pub answered: u64,
    pub solved: u64,
    /// The puzzles that are waiting, with the one in view until it is solved.
    pub waiting: usize,
}

impl Quiz {
    /// Goes on to the next puzzle. The error is what to say when there is none; the last one then stays.
    pub fn advance(&mut self, notes: &mut NotebookFile) -> Result<&Puzzle, String> {
        let (notebook, now) = (notes.read(), now());
        self.waiting = notebook.puzzles_due(now);
        let puzzle = notebook.next_puzzle(now).ok_or_else(|| notebook.no_puzzle(now))?;
        self.answer = None;
        Ok(self.puzzle.insert(puzzle.clone()))
    }

    /// Marks the first legal move that is tried.
    pub fn answer(&mut self, direction: Direction, notes: &mut NotebookFile) {
        let is_open = |puzzle: &&Puzzle| self.answer.is_none() && puzzle.choice(direction).is_some();
        let Some(puzzle) = self.puzzle.as_ref().filter(is_open) else { return };
        notes.change(|notebook| {
            notebook.answer(puzzle, direction, now());
            self.waiting = notebook.puzzles_due(now());
        });
        self.answered += 1;
        self.solved += u64::from(puzzle.is_solved_by(direction));
        self.answer = Some(direction);
    }

    pub fn summary(&self) -> String {
        format!("Puzzles solved: {} of {}. Still waiting: {}.", self.solved, self.answered, self.waiting)
    }
}
