//! A gapless numbering of the ways to fill some cells with small tiles of a given sum.
//!
//! A filling has three bits for each cell. Those of one sum are numbered in rising order, so the fillings
//! of fewer cells come first, and the same two tables serve any count of cells. Sums are halved.

use super::masked::LARGE;

/// The most cells of a filling.
pub const MOST_CELLS: u32 = 2 * HALF_CELLS;
/// The lowest bit of every cell.
pub const CELL_BITS: u64 = 0o1111_1111_1111;
const HALF_CELLS: u32 = 6;
const HALF_BITS: u32 = 3 * HALF_CELLS;
const HALF_MASK: u64 = (1 << HALF_BITS) - 1;

pub struct Fillings {
    /// Every filling of six cells with its sum, rising.
    halves: Vec<(u32, usize)>,
    /// The same, by sum.
    by_sum: Vec<Vec<u32>>,
    /// By the low half: its place among those of its sum.
    places: Vec<u16>,
    /// By the whole sum, and then by the high half: the first number with that high half.
    firsts: Vec<u32>,
    /// By the whole sum, and then by the count of cells.
    counts: Vec<[u32; MOST_CELLS as usize + 1]>,
}

impl Fillings {
    pub fn up_to(largest_sum: usize) -> Self {
        let halves = (0..HALF_CELLS).fold(vec![(0, 0)], |halves: Vec<(u32, usize)>, _| {
            let longer = |(half, sum)| {
                (0..LARGE).map(move |rank| (half << 3 | u32::from(rank), sum + (1 << rank) / 2))
            };
            halves.into_iter().flat_map(longer).filter(|&(_, sum)| sum <= largest_sum).collect()
        });
        let (mut by_sum, mut places) = (vec![Vec::new(); largest_sum + 1], vec![0; 1 << HALF_BITS]);
        for &(half, sum) in &halves {
            places[half as usize] = by_sum[sum].len() as u16;
            by_sum[sum].push(half);
        }
        let mut firsts = vec![0; (largest_sum + 1) << HALF_BITS];
        let mut fillings = Self { halves, by_sum, places, firsts: Vec::new(), counts: Vec::new() };
        for sum in 0..=largest_sum {
            let mut first = 0;
            for (high, lows) in fillings.runs(MOST_CELLS, sum) {
                firsts[sum << HALF_BITS | (high >> HALF_BITS) as usize] = first;
                first += lows.len() as u32;
            }
            let count = |cells| fillings.runs(cells as u32, sum).map(|(_, lows)| lows.len() as u32).sum();
            fillings.counts.push(std::array::from_fn(count));
        }
        Self { firsts, ..fillings }
    }

    pub fn count(&self, cells: u32, sum: usize) -> usize {
        self.counts[sum][cells as usize] as usize
    }

    /// The fillings in the order of their numbers: each high half, with the low halves that go with it.
    #[inline(always)]
    pub fn runs(&self, cells: u32, sum: usize) -> impl Iterator<Item = (u64, &[u32])> {
        let end = 1_u64 << (3 * cells);
        let highs = self.halves.iter().map(|&(half, sum)| (u64::from(half) << HALF_BITS, sum));
        highs.take_while(move |&(high, _)| high < end).filter_map(move |(high, high_sum)| {
            let lows = &self.by_sum[sum.checked_sub(high_sum)?][..];
            let fit = if cells < HALF_CELLS {
                lows.partition_point(|&low| u64::from(low) < end)
            } else {
                lows.len()
            };
            Some((high, &lows[..fit]))
        })
    }

    /// A filling's number among those of its sum.
    #[inline(always)]
    pub fn number(&self, filling: u64, sum: usize) -> usize {
        self.firsts[sum << HALF_BITS | (filling >> HALF_BITS) as usize] as usize
            + usize::from(self.places[(filling & HALF_MASK) as usize])
    }
}
