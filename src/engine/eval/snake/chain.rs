//! The large tiles, as a chain that winds through the rows from the top left corner.
//!
//! ```text
//! 8192  4096  1024   512      Walls: each is at least 256, and as large as every tile after it.
//!    4    16   128   256      The head, here the 128, is the cell after the last wall.
//!    2     .     8     .
//! ```
//!
//! A small tile ahead of a much larger one is *stuck*. It is then taken for a wall, so play goes on behind it. That
//! often mends it: the tile after it grows until it merges with the row above.

use crate::board::{Board, Grid, Size, Symmetry, Words};

/// The lengths of row that a chain can wind through.
pub const WIDTHS: std::ops::RangeInclusive<usize> = 4..=5;
/// The smallest wall.
pub const LEAST_WALL: u8 = 8;
/// The largest tile that may lie after a smaller one without making it stuck. That one can soon catch up.
pub const MOST_LOOSE: u8 = 9;

pub(super) const LOWS: u64 = 0x0101_0101_0101_0101;
pub(super) const TOPS: u64 = LOWS << 7;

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

/// A row with its cells in the chain's order, if it is as odd as `parity`.
#[inline(always)]
pub fn along(row: u64, parity: usize, width: usize) -> u64 {
    if parity % 2 == 1 { row.swap_bytes() >> (8 * (8 - width)) } else { row }
}

impl Chain {
    /// Reads from the last large tile back to the corner.
    #[inline(always)]
    pub fn of<const N: usize>(board: &Words<N>) -> Self {
        let (width, mut chain, mut largest) = (board.size().columns(), Self::default(), 0);
        let mut is_in_order = true;
        for (row, &ranks) in board.rows().iter().enumerate().rev() {
            let (ranks, mut length) = (along(ranks, row, width), width);
            if largest == 0 {
                let large = (ranks + u64::from(128 - LEAST_WALL) * LOWS) & TOPS;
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

/// A position, turned so that its chain is in the best order.
pub struct Stance<const N: usize> {
    pub board: Words<N>,
    pub symmetry: Symmetry,
    /// The stuck tiles that no move frees at once. Only further ones count against a line of play.
    pub stuck: u8,
}

/// Whether the network knows boards of this size, one way up or the other.
pub fn suits(size: Size) -> bool {
    WIDTHS.contains(&size.rows().min(size.columns())) && (5..=8).contains(&size.rows().max(size.columns()))
}

/// The ways to turn a board so that its rows are its short side. Those fill sooner, and a full row is safe.
pub fn upright(size: Size) -> impl Iterator<Item = Symmetry> {
    let (rows, columns) = (size.rows(), size.columns());
    let fits = move |way: &Symmetry| rows == columns || way.transposes() == (rows < columns);
    Symmetry::ALL.into_iter().filter(fits)
}

impl<const N: usize> Stance<N> {
    /// `None` if no chain can be found, or the board does not fit.
    #[inline]
    pub fn of(grid: &Grid) -> Option<Self> {
        let (size, whole) = (grid.size(), Words::new(grid).filter(|_| suits(grid.size()))?);
        let mut best: Option<(Self, Chain)> = None;
        for symmetry in upright(size) {
            let board = whole.turned(symmetry);
            let chain = Chain::of(&board);
            let mut stance = Self { board, symmetry, stuck: chain.stuck };
            if chain.faults() == 0 {
                return chain.is_anchored().then_some(stance);
            }
            // A forced move may have shifted the walls, which the next one puts back.
            let chains = board.slides().map(|after| Chain::of(&after));
            let mended =
                chains.into_iter().fold(chain, |a, b| std::cmp::min_by_key(a, b, |own| own.faults()));
            stance.stuck = mended.stuck;
            if best.as_ref().is_none_or(|(_, least)| mended.faults() < least.faults()) {
                best = Some((stance, mended));
            }
        }
        best.filter(|(_, chain)| chain.is_anchored()).map(|(stance, _)| stance)
    }
}
