//! Which phase that was solved on real tiles stands in for another.
//!
//! Until the next 1024 is near, only the walls' order matters, so all phases with as many walls share one *middle*. The
//! new 1024 then merges with as many of them as the phase's number has ones at its low end. That *chain* needs its own
//! tiles, and decides how the next phase is entered, so each length of it has its own *end*.

use std::ops::RangeInclusive;

use super::phases::LEAST_WALL;
use crate::board::{Packed, tile_sum};

/// A phase is taken to start once the other tiles add up to this, since the chain before it has merged by then.
pub const START: u32 = 80;
/// And its end, once they add up to this.
pub const END: u32 = 848;
/// The counts of walls whose ends are solved. With three, play spreads over too many boards to store, and a search does
/// better. With six, the game is as good as won once the 1024 is made.
const WALLS: RangeInclusive<u32> = 4..=5;

/// The phase with this many walls and this long a chain, whose walls are otherwise as small as can be.
pub const fn with_chain(walls: u32, chain: u32) -> u32 {
    ((1 << chain) - 1) | ((1 << (walls - chain)) - 1) << (chain + 1)
}

/// The phase whose middle stands for all with this many walls. With four walls it is one that leaves them standing,
/// so that play keeps them in good order. With five it is the phase that merges them all, which is solved on masked boards.
pub const fn middle(walls: u32) -> u32 {
    with_chain(walls, if walls < 5 { 1 } else { walls })
}

/// The phase that stands in for a position's, and the position with that phase's walls. `None` if there is no such
/// phase, or if two walls have yet to merge.
#[inline]
pub fn stand_in(ranks: &[u8; 16]) -> Option<(u32, Packed)> {
    let sum = tile_sum(ranks);
    let phase = sum.checked_sub(START.into())? >> LEAST_WALL;
    let (walls, chain, rest) =
        (phase.count_ones(), phase.trailing_ones(), (sum - (phase << LEAST_WALL)) as u32);
    WALLS.contains(&walls).then_some(())?;
    // The walls of the chain keep their ranks, and so do the tiles that it makes.
    let (solved, kept) = if rest < END { (middle(walls), 0) } else { (with_chain(walls, chain), chain + 1) };
    let (mut labels, mut own, mut others) = (*ranks, phase >> kept << kept, solved >> kept << kept);
    while own != 0 {
        let [from, to] = [own.trailing_zeros(), others.trailing_zeros()].map(|bit| LEAST_WALL + bit as u8);
        for (label, &rank) in labels.iter_mut().zip(ranks) {
            *label = if rank == from { to } else { *label };
        }
        (own, others) = (own & (own - 1), others & (others - 1));
    }
    let is_labelled = |&rank: &u8| rank < LEAST_WALL + kept as u8 || phase >> (rank - LEAST_WALL) & 1 == 1;
    let fits = ranks.iter().all(is_labelled) && labels.iter().all(|&label| label < 16);
    let position = Packed::from_ranks(&labels);
    (fits && position.tile_sum() == (solved << LEAST_WALL) + rest).then_some((solved, position))
}

/// A board of one phase, before its chain has begun, with the walls of another that has as many.
pub fn relabelled(board: Packed, from: u32, to: u32) -> Option<Packed> {
    let ranks_of = |phase: u32| (LEAST_WALL..16).filter(move |rank| phase >> (rank - LEAST_WALL) & 1 == 1);
    let label =
        |rank: u8| ranks_of(from).zip(ranks_of(to)).find(|pair| pair.0 == rank).map_or(rank, |pair| pair.1);
    let relabelled = Packed::from_ranks(&board.ranks().map(label));
    (relabelled.tile_sum() + (from << LEAST_WALL) == board.tile_sum() + (to << LEAST_WALL))
        .then_some(relabelled)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn a_middle_is_shared_by_all_phases_with_as_many_walls_and_an_end_by_those_with_the_same_chain() {
        for (real, wanted) in [
            ("fdb1/ca72/3210/0000", Some((31, "edb1/ca72/3210/0000"))),
            ("fec1/db72/3210/0000", Some((31, "edb1/ca72/3210/0000"))),
            ("hf71/da12/3210/0000", Some((29, "ed71/ca12/3210/0000"))),
            // From here on the chain counts: one of four, none, and one of two whose first merge is made.
            ("fdb8/ca97/3210/0000", Some((47, "fdb8/ca97/3210/0000"))),
            ("gf98/db71/3210/0000", Some((30, "ed98/cb71/3210/0000"))),
            ("fdb1/b312/3210/0000", Some((27, "edb1/b312/3210/0000"))),
            // Too few walls, a merge that was put off, and too many walls.
            ("fdc1/7312/3210/0000", None),
            ("edb1/bca7/3210/0000", None),
            ("gfe8/dca9/7321/0000", None),
        ] {
            let found = stand_in(grid(real).classic_ranks().unwrap());
            let wanted = wanted.map(|(phase, board)| (phase, grid(board)));
            assert_eq!(found.map(|(phase, board)| (phase, board.to_grid())), wanted, "{real}");
        }
    }
}
