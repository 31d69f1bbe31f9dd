//! The moves that the forward half found, kept so that the backward half need make or evaluate none of them again.

use super::candidates::Candidates;
use super::problem::Estimate;

/// The place of a candidate that is not kept.
pub const NOT_KEPT: u32 = u32::MAX;

/// The positions that a layer's boards lead to by one kind of new tile: board by board, and cell by cell.
///
/// Each is one word with the estimate of its best move to the fringe and the count of its moves to kept boards, and
/// then those boards' places in their layer.
#[derive(Clone, Debug, Default)]
pub struct Replies(Vec<u32>);

impl Replies {
    /// From the candidates' positions after a new tile of this rank, and each candidate's place among the kept.
    #[inline(always)]
    pub fn new(candidates: &Candidates, rank: usize, places: &[u32], scratch: &mut Vec<u32>) -> Self {
        let positions = &candidates.positions[rank - 1];
        scratch.resize(scratch.len().max(5 * positions.len()), 0);
        let mut length = 0;
        for numbers in positions {
            let (words, mut count, mut best) = (&mut scratch[length..][..5], 0, 0);
            for &number in numbers {
                let (place, known) = (places[number as usize], &candidates.known[number as usize]);
                // Floats that are not negative are in the order of their bits.
                let ranked = u64::from(known.looks.to_bits()) << 32 | u64::from(known.estimate.0);
                best = best.max(ranked * u64::from(place == NOT_KEPT));
                words[1 + count % 4] = place;
                count += usize::from(place != NOT_KEPT);
            }
            words[0] = best as u32 | (count as u32) << 2;
            length += 1 + count;
        }
        Self(scratch[..length].to_vec())
    }

    /// Each position's best move to the fringe, and the places of its moves to kept boards.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (Estimate, &[u32])> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let &head = rest.split_off_first()?;
            Some((Estimate(head & !0b11100), rest.split_off(..head as usize >> 2 & 7)?))
        })
    }
}
