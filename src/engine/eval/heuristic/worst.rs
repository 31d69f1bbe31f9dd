//! What a lost game is worth to a heuristic: less than any board that is still alive.
//!
//! Prices grow with the tiles, so with a fixed price of losing, a search would sooner die than disturb large ones.

use crate::board::rules::MAX_RANK;

/// No search adds more new tiles than this.
const MOST_NEW_TILES: f64 = 40.0;
/// The low bits of an `f32` that are rounded away, which leaves eight steps to each doubling.
const FINE_BITS: u32 = (1 << 20) - 1;

/// The most that each tile can cost, wherever it lies.
#[derive(Clone, Debug)]
pub struct WorstPrices {
    cell: f64,
    tiles: [f64; MAX_RANK as usize + 1],
}

impl WorstPrices {
    /// From the most that any cell costs, and the most that a tile of each rank adds to that.
    pub fn new(cell: f64, tile: impl Fn(usize) -> f64) -> Self {
        let mut tiles = std::array::from_fn(|rank| if rank == 0 { 0.0 } else { tile(rank) });
        // Two tiles must cover the one that they make, so that the sum holds after any merges.
        for rank in (1..usize::from(MAX_RANK)).rev() {
            tiles[rank] = f64::max(tiles[rank], tiles[rank + 1] / 2.0);
        }
        Self { cell, tiles }
    }

    /// A value at least `loss` below that of every board that a search can reach from these tiles. It is rounded
    /// down so that it seldom changes from move to move, since searches share cached values only while it stays.
    #[inline]
    pub fn lost(&self, ranks: &[u8], loss: f32) -> f32 {
        let tiles: f64 = ranks.iter().map(|&rank| self.tiles[usize::from(rank)]).sum();
        let worst =
            tiles + MOST_NEW_TILES * self.tiles[2].max(self.tiles[1]) + ranks.len() as f64 * self.cell;
        -f32::from_bits(((worst as f32 + loss).to_bits() | FINE_BITS) + 1)
    }
}
