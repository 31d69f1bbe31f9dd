//! The evaluations of recent lines. Lines of five cells are too many for a full table, but a search meets
//! the same few over and over.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// 256 KiB, which stays in the second-level cache.
const SLOT_BITS: u32 = 14;

/// Shared by threads without locks, as the search's cache is: an entry is `[key ^ eval, eval]`.
#[derive(Debug)]
pub struct Memo(Box<[[AtomicU64; 2]; 1 << SLOT_BITS]>);

impl Memo {
    pub fn new() -> Self {
        Self(Box::new([const { [const { AtomicU64::new(0) }; 2] }; 1 << SLOT_BITS]))
    }

    /// What `evaluate` makes of a line of up to eight cells, with a byte for each. A `tag` under 8 tells apart
    /// the ways to evaluate one.
    #[inline(always)]
    pub fn get(&self, line: u64, length: usize, tag: u8, evaluate: impl FnOnce(&[u8]) -> i64) -> i64 {
        // Ranks leave the top two bits of each byte free.
        let key = line | u64::from(tag & 3) << 6 | u64::from(tag >> 2) << 14 | 1 << (8 * length - 1);
        let entry = &self.0[(fxhash::hash64(&key) >> (64 - SLOT_BITS)) as usize];
        let eval = entry[1].load(Relaxed);
        if entry[0].load(Relaxed) ^ eval == key {
            return eval as i64;
        }
        fill(entry, key, || evaluate(&line.to_le_bytes()[..length]))
    }
}

#[cold]
#[inline(never)]
fn fill(entry: &[AtomicU64; 2], key: u64, evaluate: impl FnOnce() -> i64) -> i64 {
    let eval = evaluate();
    entry[0].store(key ^ eval as u64, Relaxed);
    entry[1].store(eval as u64, Relaxed);
    eval
}
