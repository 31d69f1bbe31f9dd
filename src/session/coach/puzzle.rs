//! A position in which the player once went wrong, with a mark ready for each move.

use serde::{Deserialize, Serialize};

use super::advice::{Advice, Basis, Choice};
use super::grade::Grade;
use crate::{Direction, Grid, Tile};

/// One move to find. It needs no bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Puzzle {
    /// The board.
    pub position: Grid,
    /// The tile that was next to make.
    pub target: Tile,
    /// What the moves' figures are.
    pub basis: Basis,
    /// The mistake that was made in the game.
    pub played: Direction,
    /// The legal moves, best first.
    pub moves: Vec<Choice>,
}

impl Puzzle {
    pub(super) fn new(advice: Advice, played: Direction) -> Self {
        let Advice { position, target, basis, moves, .. } = advice;
        let moves = moves.into_iter().map(|choice| Choice { odds: None, ..choice }).collect();
        Self { position, target, basis, played, moves }
    }

    /// A heading for the moves' figures.
    pub fn title(&self) -> String {
        self.basis.title(self.target)
    }

    /// The mark of a move; `None` when it changes nothing.
    pub fn choice(&self, direction: Direction) -> Option<&Choice> {
        self.moves.iter().find(|choice| choice.direction == direction)
    }

    /// Whether a move is the best one, or nearly as good.
    pub fn is_solved_by(&self, direction: Direction) -> bool {
        self.choice(direction).and_then(|choice| choice.grade).is_some_and(|grade| grade <= Grade::Good)
    }

    /// What the player is told after this answer.
    pub fn verdict(&self, direction: Direction) -> String {
        let (Some(grade), Some(best)) =
            (self.choice(direction).and_then(|own| own.grade), self.moves.first())
        else {
            return format!("Nothing can move {direction}.");
        };
        let (grade, best, played) = (grade.in_sentence(), best.direction, self.played);
        match self.is_solved_by(direction) {
            true => format!("Solved: {direction} is {grade}. In your game you played {played}."),
            false if direction == played => {
                format!("Missed: {direction} is {grade}, as in your game. The best is {best}.")
            }
            false => format!("Missed: {direction} is {grade}. The best is {best}."),
        }
    }
}
