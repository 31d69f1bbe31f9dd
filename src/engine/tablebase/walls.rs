//! Finding a formation's walls on a real board, whatever their sizes.
//!
//! A bot asks before every move, and nearly always in vain, so each function starts with a count of the
//! large tiles.

use super::formation::{Aim, Formation, Order};
use super::masked::{WALL, cells_from, set_bits, tiles_from};
use crate::board::Packed;

/// A real board as a formation sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Masked {
    pub board: u64,
    /// Whether the walls that are to merge have the sizes and the order that they are drawn with.
    pub is_exact: bool,
    /// The rank of the smallest wall, if it is under the goal.
    pub small_wall: Option<u8>,
}

impl Formation {
    /// `None` unless the board is in the formation, in any corner.
    #[inline]
    pub(super) fn find(&self, ranks: &[u8; 16]) -> Option<Masked> {
        let (position, small_wall) = self.pack(ranks)?;
        let masked =
            self.mask(position).filter(|_| self.order != Order::Falling || self.walls_fall(position))?;
        Some(Masked { is_exact: masked.is_exact && small_wall.is_none(), small_wall, ..masked })
    }

    /// The board with walls that [`Formation::mask`] can take, and the smallest wall if it is under the goal.
    /// Only the order of the largest tiles matters, so they are renumbered where they do not fit.
    #[inline]
    fn pack(&self, ranks: &[u8; 16]) -> Option<(Packed, Option<u8>)> {
        let count_from = |least: u8| ranks.iter().map(|&rank| u8::from(rank >= least)).sum::<u8>();
        let Aim { walls, goal, merges, .. } = self.aim;
        if count_from(self.least_wall) + merges.saturating_sub(2) < walls {
            return None;
        }
        let has_small_walls = self.least_wall < goal && count_from(goal) < walls;
        if !has_small_walls && count_from(16) == 0 {
            return Some((Packed::from_ranks(ranks), None));
        }
        let present = ranks.iter().fold(0_u64, |present, &rank| present | 1 << rank);
        let renumbered = |rank: u8| 15 - (present >> rank >> 1).count_ones() as u8;
        if has_small_walls {
            let least = (self.least_wall..goal).rev().find(|&rank| count_from(rank) == walls)?;
            let ranks = ranks.map(|rank| if rank < least { rank } else { renumbered(rank) });
            return Some((Packed::from_ranks(&ranks), Some(least)));
        }
        let has_room = ranks.iter().all(|&rank| renumbered(rank) >= rank.min(self.aim.last_rank()));
        has_room.then(|| (Packed::from_ranks(&ranks.map(|rank| rank.min(renumbered(rank)))), None))
    }

    /// `None` for a board whose large tiles are not those of the formation.
    #[inline]
    fn mask(&self, Packed(board): Packed) -> Option<Masked> {
        let Aim { walls: count, goal, merges, .. } = self.aim;
        let cells = cells_from(board, goal);
        let merged = u32::from(count + 1).wrapping_sub(cells.count_ones());
        if merged != 1 && merged >= u32::from(merges) {
            return None;
        }
        let rank = |place: u32| (board >> place & 0xf) as u32;
        let present = set_bits(cells).fold(0_u32, |present, place| present | 1 << rank(place));
        if present.count_ones() + 1 == cells.count_ones() && merged < u32::from(merges) {
            return self.mask_chain(board, cells, goal + merged as u8);
        }
        // What is built must be able to merge with the first letter.
        let starts_chain = merges == 0 || present >> goal & 1 == 1;
        if merged != 1 || present.count_ones() != u32::from(count) || !starts_chain {
            return None;
        }
        let first = self.images.partition_point(|image| image.cells < cells);
        let mut drawn = self.images[first..].iter().take_while(|image| image.cells == cells).peekable();
        let any = drawn.peek()?.walls;
        let in_order = set_bits(cells).fold(0, |walls, place| {
            let smaller = (present & ((1 << rank(place)) - 1)).count_ones() as u8;
            walls | u64::from(if smaller < merges { goal + smaller } else { WALL }) << place
        });
        let is_drawn = drawn.any(|image| image.walls == in_order);
        let walls = if is_drawn { in_order } else { (self.order == Order::Any).then_some(any)? };
        let is_exact = is_drawn && (present >> goal).trailing_ones() >= u32::from(merges);
        Some(Masked { board: board & !(cells * 0xf) | walls, is_exact, small_wall: None })
    }

    /// Two equal tiles are part of the chain if they are the next to merge, and the larger walls stand.
    fn mask_chain(&self, board: u64, cells: u64, next: u8) -> Option<Masked> {
        let board = board | (cells_from(board, self.aim.last_rank()) * 0xf);
        let (pair, larger) = (cells ^ cells_from(board, next + 1), tiles_from(board, next + 1));
        let is_chain = pair.count_ones() == 2
            && board & (pair * 0xf) == pair * u64::from(next)
            && self.images.iter().any(|image| tiles_from(image.walls, next + 1) == larger);
        is_chain.then_some(Masked { board, is_exact: true, small_wall: None })
    }

    /// Whether the walls get smaller with each step away from a corner.
    fn walls_fall(&self, board: Packed) -> bool {
        let ranks = Packed(tiles_from(board.0, self.aim.last_rank())).ranks();
        let falls = |near: usize, far: usize| ranks[near] > ranks[far] || ranks[near] == 0;
        // A cell's number xor a corner's is its number in the board that is mirrored to start there.
        [0, 3, 12, 15].into_iter().any(|corner| {
            ranks[corner] != 0
                && (0..16).all(|cell| cell % 4 == 3 || falls(cell ^ corner, (cell + 1) ^ corner))
                && (0..12).all(|cell| falls(cell ^ corner, (cell + 4) ^ corner))
        })
    }
}
