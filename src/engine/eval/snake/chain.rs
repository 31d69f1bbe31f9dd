//! The large tiles, as one strict chain: it starts at the top left and turns at the end of every row, and any new fault
//! is a *break*. A small tile ahead of a much larger one is *stuck*, and is taken for a wall.

use crate::board::words::{along, at_least};
use crate::board::{Board, Words};

/// The smallest wall.
pub const LEAST_WALL: u8 = 8;
/// The largest tile that may lie after a smaller one without making it stuck. That one can soon catch up.
pub const MOST_LOOSE: u8 = LEAST_WALL + 1;

/// How the large tiles lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chain {
    /// The row and the place in it of the head, counted along the chain. The row may be past the board.
    pub head: (usize, usize),
    /// The stuck tiles.
    pub stuck: u8,
    /// The first row with an empty cell among the walls, which a new tile may block.
    pub gap: Option<u8>,
    /// Whether two walls are ready to merge.
    pub is_ripe: bool,
    /// Whether a tile that could be a wall lies after the head.
    pub has_stray: bool,
}

impl Chain {
    /// Reads from the last large tile back to the corner.
    #[inline(always)]
    pub fn of<const N: usize>(board: &Words<N>) -> Self {
        let (width, mut chain, mut largest) = (board.size().columns(), Self::default(), 0);
        let mut is_in_order = true;
        for (row, &ranks) in board.rows().iter().enumerate().rev() {
            let (ranks, mut length) = (along(ranks, row % 2 == 1, width), width);
            if largest == 0 {
                let large = at_least(ranks, LEAST_WALL);
                length = 8 - large.leading_zeros() as usize / 8;
                if length > 0 {
                    chain.head = if length == width { (row + 1, 0) } else { (row, length) };
                }
            }
            for at in (0..length).rev() {
                let rank = (ranks >> (8 * at)) as u8;
                if rank >= largest {
                    chain.is_ripe |= rank == largest && is_in_order;
                    (largest, is_in_order) = (rank, true);
                    continue;
                }
                is_in_order = false;
                if largest <= MOST_LOOSE {
                    (chain.head, chain.is_ripe, chain.has_stray) = ((row, at), false, true);
                } else if rank == 0 {
                    chain.gap = Some(row as u8);
                } else {
                    chain.stuck += 1;
                }
            }
        }
        chain
    }

    /// Whether there are walls, and they start in the corner with no gap.
    fn is_anchored(self) -> bool {
        self.head != (0, 0) && self.gap.is_none()
    }

    /// Less is better.
    fn faults(self) -> u8 {
        2 * self.stuck + u8::from(self.gap.is_some()) + u8::from(self.has_stray)
    }
}

/// A position's chain, as it is or as one move can mend it.
pub struct Stance {
    chain: Chain,
    is_whole: bool,
}

impl Stance {
    /// Of a board whose chain starts at the top left.
    #[inline]
    pub fn of<const N: usize>(board: &Words<N>) -> Self {
        let chain = Chain::of(board);
        if chain.faults() == 0 {
            return Self { chain, is_whole: true };
        }
        // A forced move may have shifted the walls, which the next one puts back.
        let chains = board.slides().into_iter().map(|after| Chain::of(&after));
        Self {
            chain: chains.fold(chain, |a, b| std::cmp::min_by_key(a, b, |own| own.faults())),
            is_whole: false,
        }
    }

    /// More is better.
    pub fn merit(&self) -> f32 {
        f32::from(self.is_whole) - f32::from(self.chain.faults())
    }

    /// The stuck tiles that no move frees at once; `None` if there is no chain to follow.
    pub fn stuck(&self) -> Option<u8> {
        self.chain.is_anchored().then_some(self.chain.stuck)
    }
}
