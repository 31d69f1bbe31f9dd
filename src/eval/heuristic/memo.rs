//! The worth of recent lines. Lines of five cells are too many for a full table, but a search meets
//! the same few over and over.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::rules::rating::{LineRater, Order};

/// 256 KiB, which stays in the second-level cache.
const SLOT_BITS: u32 = 14;

/// Shared by threads without locks, as the search's cache is: an entry is `[key ^ worth, worth]`.
#[derive(Debug)]
pub struct LineMemo {
    rater: LineRater,
    entries: Box<[[AtomicU64; 2]; 1 << SLOT_BITS]>,
}

impl LineMemo {
    pub fn new(rater: LineRater) -> Self {
        Self { rater, entries: Box::new([const { [const { AtomicU64::new(0) }; 2] }; 1 << SLOT_BITS]) }
    }

    pub fn rater(&self) -> &LineRater {
        &self.rater
    }

    /// The worth of a line of up to eight cells, with a byte for each.
    #[inline(always)]
    pub fn rate(&self, line: u64, length: usize, order: Order) -> i64 {
        // Ranks leave the top two bits of each byte free.
        let key = line | (order as u64) << 6 | 1 << (8 * length - 1);
        let entry = &self.entries[(fxhash::hash64(&key) >> (64 - SLOT_BITS)) as usize];
        let worth = entry[1].load(Relaxed);
        if entry[0].load(Relaxed) ^ worth == key {
            return worth as i64;
        }
        self.rate_anew(entry, key, &line.to_le_bytes()[..length], order)
    }

    #[cold]
    fn rate_anew(&self, entry: &[AtomicU64; 2], key: u64, ranks: &[u8], order: Order) -> i64 {
        let worth = self.rater.rate(ranks, order);
        entry[0].store(key ^ worth as u64, Relaxed);
        entry[1].store(worth as u64, Relaxed);
        worth
    }
}
