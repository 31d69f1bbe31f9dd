//! Every new tile after a slide, with the slides that can follow it.

use crate::board::words::LOWS;
use crate::board::{Board, Cell, Words};

/// One new tile.
#[derive(Clone, Copy)]
pub struct Spawn {
    pub cell: Cell,
    pub rank: u8,
    /// The numbers of its four slides, by direction.
    slides: [u16; 4],
}

/// Lists that are used again for each afterstate.
#[derive(Default)]
pub struct Spawns<const N: usize> {
    /// For each rank in turn, the empty cells in their order.
    pub tiles: Vec<Spawn>,
    pub slides: Vec<Words<N>>,
}

impl<const N: usize> Spawns<N> {
    /// A tile that lands anywhere in a run of empty cells slides to the same place, so only the first cell of each run
    /// needs a slide. On a roomy board, that is a third of them.
    #[inline(always)]
    pub fn find(&mut self, after: &Words<N>, ranks: &[u8]) {
        self.tiles.clear();
        self.slides.clear();
        let empty = after.empty_bits();
        self.tiles.reserve(ranks.len() * empty.count_ones() as usize);
        self.slides.reserve(ranks.len() * 6 * N);
        for &rank in ranks {
            let (mut in_row, mut in_column) = (0, [0; 8]);
            for cell in after.empty_cells() {
                let in_column = &mut in_column[cell as usize % 8];
                let (starts_row, starts_column) =
                    ((empty << 1 & !LOWS) >> cell & 1 == 0, empty << 8 >> cell & 1 == 0);
                if starts_row {
                    in_row = self.slides.len() as u16;
                    self.slides.extend(after.with_tile(cell, rank).right_and_left());
                }
                if starts_column {
                    *in_column = self.slides.len() as u16;
                    self.slides.extend(after.with_tile(cell, rank).up_and_down());
                }
                self.tiles.push(Spawn {
                    cell,
                    rank,
                    slides: [in_row, *in_column, in_row + 1, *in_column + 1],
                });
            }
        }
    }

    /// By direction, the number of each slide that changes the board after this tile.
    #[inline(always)]
    pub fn moves(&self, after: &Words<N>, spawn: Spawn) -> [Option<usize>; 4] {
        let (board, mut moves) = (after.with_tile(spawn.cell, spawn.rank), [None; 4]);
        for (found, number) in moves.iter_mut().zip(spawn.slides) {
            *found = Some(number.into()).filter(|&number: &usize| self.slides[number] != board);
        }
        moves
    }
}
