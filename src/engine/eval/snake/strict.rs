//! Play with a network of the first design, which never learned to play on through a fault.
//!
//! Its chain is strict: it starts at the top left and turns at the end of every row, and any new fault is a *break*.
//! A small tile ahead of a much larger one is *stuck*, and is taken for a wall.

use super::chain::{LOWS, TOPS, along};
use super::{Design, Network};
use crate::board::{Board, Words};
use crate::engine::eval::Evaluator;
use crate::engine::eval::ntuple::danger;

const LEAST_WALL: u8 = Design::FIRST.least_wall;
/// The largest tile that may lie after a smaller one without making it stuck. That one can soon catch up.
const MOST_LOOSE: u8 = LEAST_WALL + 1;
/// The most log-odds when the last walls have slid along their row. Most such boards slide back unharmed,
/// but a high price makes the rare cause of lost games stand out from the common price of disorder.
const SHIFTED: f32 = -1.0;
/// The same for each newly stuck tile, and for a gap in a higher row.
const BROKEN: f32 = -1.5;
/// What a search multiplies good log-odds by. Most of the network's danger is the price of disorder, which seldom loses
/// a game, so a break that the search can see must weigh far more.
const SHARPNESS: f32 = 3.0;
/// What losing costs, where a ruined chain costs 1. Most games go on long after a break, and many mend it.
pub const LOSS: f32 = 4.0;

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

/// The network's view from one position.
pub struct Outlook<'a> {
    pub network: &'a Network,
    /// The tiles that were stuck already.
    pub stuck: u8,
}

impl<const N: usize> Evaluator<Words<N>> for Outlook<'_> {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn evaluate(&self, board: &Words<N>) -> f32 {
        let chain = Chain::of(board);
        let (head, is_ripe) = (chain.head, chain.is_ripe);
        let seen = super::Chain { head, is_reversed: head.0 % 2 == 1, waste: 0, is_ripe };
        let odds = self.network.estimate::<N, false>(board, seen);
        let last_wall_row = chain.head.0.saturating_sub(usize::from(chain.head.1 == 0));
        let is_torn = chain.gap.is_some_and(|row| usize::from(row) < last_wall_row);
        let most = match chain.stuck.saturating_sub(self.stuck).min(4) + u8::from(is_torn) {
            0 if chain.gap.is_none() => return odds,
            0 => SHIFTED,
            breaks => BROKEN * f32::from(breaks),
        };
        // The network still orders such boards among themselves.
        (most + odds / 16.0).min(odds - 0.5)
    }

    #[inline(always)]
    fn context(&self) -> u32 {
        1 + u32::from(self.stuck)
    }

    #[inline(always)]
    fn value(&self, eval: f32) -> f32 {
        -danger(eval.max(SHARPNESS * eval))
    }

    #[inline(always)]
    fn lost(&self, _: &Words<N>) -> f32 {
        -LOSS
    }
}
