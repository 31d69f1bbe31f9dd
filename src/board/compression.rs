//! Rank compression: lowering the large tiles, so that late play is as good as early play.
//!
//! The tiles above the first gap among the large ranks cannot merge for hundreds of moves. Until then
//! only their order matters, so the gaps between them can be closed: 65536, 16384, 2048 plays like
//! 8192, 4096, 2048. That keeps a 4x4 game on the packed board, and a network on ground it knows.

use super::{Grid, Packed};

/// Filling a gap at this rank twice takes more moves than any search or training episode.
const FIRST_GAP: u32 = 10;

/// A map between the true ranks of one position and smaller ones, in the same order.
#[derive(Clone, Copy, Debug)]
pub struct RankCompression {
    /// A bit for each rank that is left out.
    closed: u64,
}

impl RankCompression {
    /// The map for a board with these ranks.
    #[inline(always)]
    pub fn of(ranks: &[u8]) -> Self {
        let (mut present, mut sum) = (0_u64, 0_u64);
        for &rank in ranks {
            present |= 1 << rank;
            sum += (1 << rank) & !1;
        }
        // The sum's bits are the tiles that pending merges will make.
        let taken = present | sum;
        let gaps = !taken & ((1 << (taken | 1).ilog2()) - 1) & u64::MAX << FIRST_GAP;
        Self { closed: gaps & gaps.wrapping_sub(1) }
    }

    /// What a rank on the board becomes.
    #[inline(always)]
    pub fn compress(self, rank: u8) -> u8 {
        rank - (self.closed & ((1 << rank) - 1)).count_ones() as u8
    }

    /// The board with every rank compressed.
    pub fn applied(self, grid: &Grid) -> Grid {
        let mut grid = grid.clone();
        grid.ranks_mut().iter_mut().for_each(|rank| *rank = self.compress(*rank));
        grid
    }

    /// The true rank that a compressed one stands for.
    pub fn expand(self, compressed: u8) -> u8 {
        let ranks = (0..=crate::board::rules::MAX_RANK).filter(|rank| self.closed >> rank & 1 == 0);
        ranks.take(usize::from(compressed) + 1).last().unwrap_or(compressed)
    }
}

impl Packed {
    /// A 4x4 grid with its ranks compressed, if `moves` moves can then make no 65536 on it.
    #[inline(always)]
    pub fn compressed(grid: &Grid, moves: u8) -> Option<Self> {
        let mut ranks = *grid.classic_ranks()?;
        let (compression, mut sum) = (RankCompression::of(&ranks), 0_u64);
        for rank in &mut ranks {
            *rank = compression.compress(*rank);
            sum += 1 << *rank;
        }
        (sum + 4 * u64::from(moves) < 1 << 16).then(|| Self::from_ranks(&ranks))
    }
}
