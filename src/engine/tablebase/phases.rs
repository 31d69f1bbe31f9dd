//! The phases of a 4x4 game.
//!
//! In phase `n` the tiles of 1024 and up, the *walls*, add up to `n` times 1024, and the next 1024 is built. Until then
//! no wall merges, so passing it depends only on how many there are and where they stand.

use super::masked::WALL;
use crate::board::Packed;

/// The rank of the smallest wall.
pub const LEAST_WALL: u8 = 10;

/// A position's count of walls, and the position with them masked. `None` with under four walls, or if two of them
/// have yet to merge.
#[inline]
pub fn masked(ranks: &[u8; 16]) -> Option<(u32, Packed)> {
    let is_wall = |rank: u8| rank >= LEAST_WALL;
    let walls = ranks.iter().filter(|&&rank| is_wall(rank)).count() as u32;
    // No phase with fewer is solved, and most moves are made in those.
    (walls >= 4).then_some(())?;
    let kinds = ranks.iter().fold(0_u64, |kinds, &rank| kinds | 1 << rank) >> LEAST_WALL;
    let labels = ranks.map(|rank| if is_wall(rank) { WALL } else { rank });
    (kinds.count_ones() == walls).then(|| (walls, Packed::from_ranks(&labels)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn walls_of_any_sizes_and_in_any_order_are_masked_alike() {
        for (real, wanted) in [
            ("fdb1/ca72/3210/0000", Some((5, "fff1/ff72/3210/0000"))),
            ("adh1/cb72/3210/0000", Some((5, "fff1/ff72/3210/0000"))),
            ("ed99/cb71/3210/0000", Some((4, "ff99/ff71/3210/0000"))),
            // Too few walls, and a merge that was put off.
            ("fdc1/7312/3210/0000", None),
            ("edb1/bca7/3210/0000", None),
        ] {
            let found = masked(grid(real).classic_ranks().unwrap());
            let wanted = wanted.map(|(walls, board)| (walls, grid(board)));
            assert_eq!(found.map(|(walls, board)| (walls, board.to_grid())), wanted, "{real}");
        }
    }
}
