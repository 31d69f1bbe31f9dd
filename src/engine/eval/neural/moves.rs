//! A position's legal moves, as the network sees them.

use super::Shape;
use crate::board::Symmetry;
use crate::{Direction, Grid};

/// Legal moves, of one position or of several in a row. An illegal move is never listed, so it is
/// never valued, chosen or used as a target.
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// The board after each slide, as the network's input.
    pub boards: Vec<u8>,
    /// The points that each scores.
    pub gains: Vec<f32>,
    pub directions: Vec<Direction>,
}

impl Moves {
    pub fn len(&self) -> usize {
        self.gains.len()
    }

    pub fn clear(&mut self) {
        self.boards.clear();
        self.gains.clear();
        self.directions.clear();
    }
}

/// Turns boards into the network's input.
///
/// Of a board's mirror images and rotations it always gives the one that reads highest, row by row.
/// The network so learns each of them at once, for the cost of one.
#[derive(Clone, Debug)]
pub struct Encoder {
    /// For each symmetry, the cell from which each cell is taken.
    symmetries: Vec<Vec<u16>>,
    top_symbol: u8,
    after: Grid,
}

impl Encoder {
    pub fn new(shape: &Shape) -> Self {
        let size = shape.size;
        let sources = |way: &Symmetry| (0..size.cells()).map(|cell| way.source(size, cell) as u16).collect();
        let symmetries = Symmetry::of(size).iter().map(sources).collect();
        Self { symmetries, top_symbol: shape.symbols as u8 - 1, after: Grid::empty(shape.size) }
    }

    /// Appends the legal moves of `grid`, which must have the network's size.
    pub fn list(&mut self, grid: &Grid, moves: &mut Moves) {
        for direction in Direction::ALL {
            self.after.ranks_mut().copy_from_slice(grid.ranks());
            if let Some(gain) = self.after.slide_in_place(direction) {
                self.encode(self.after.ranks(), &mut moves.boards);
                moves.gains.push(gain as f32);
                moves.directions.push(direction);
            }
        }
    }

    fn encode(&self, ranks: &[u8], boards: &mut Vec<u8>) {
        let rank = |&cell: &u16| ranks[usize::from(cell)];
        let highest = self.symmetries.iter().max_by(|a, b| a.iter().map(rank).cmp(b.iter().map(rank)));
        let highest = highest.map_or(&[][..], Vec::as_slice);
        boards.extend(highest.iter().map(|cell| rank(cell).min(self.top_symbol)));
    }
}
