//! The evaluations of recent lines. Lines of five cells are too many for a full table, but a search meets
//! the same few over and over.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::line::{LineEvaluator, Order};

/// 256 KiB, which stays in the second-level cache.
const SLOT_BITS: u32 = 14;

/// Shared by threads without locks, as the search's cache is: an entry is `[key ^ eval, eval]`.
#[derive(Debug)]
pub struct LineMemo {
    evaluator: LineEvaluator,
    entries: Box<[[AtomicU64; 2]; 1 << SLOT_BITS]>,
}

impl LineMemo {
    pub fn new(evaluator: LineEvaluator) -> Self {
        Self { evaluator, entries: Box::new([const { [const { AtomicU64::new(0) }; 2] }; 1 << SLOT_BITS]) }
    }

    pub fn evaluator(&self) -> &LineEvaluator {
        &self.evaluator
    }

    /// The evaluation of a line of up to eight cells, with a byte for each.
    #[inline(always)]
    pub fn evaluate(&self, line: u64, length: usize, order: Order) -> i64 {
        // Ranks leave the top two bits of each byte free.
        let key = line | (order as u64) << 6 | 1 << (8 * length - 1);
        let entry = &self.entries[(fxhash::hash64(&key) >> (64 - SLOT_BITS)) as usize];
        let eval = entry[1].load(Relaxed);
        if entry[0].load(Relaxed) ^ eval == key {
            return eval as i64;
        }
        self.evaluate_anew(entry, key, &line.to_le_bytes()[..length], order)
    }

    #[cold]
    fn evaluate_anew(&self, entry: &[AtomicU64; 2], key: u64, ranks: &[u8], order: Order) -> i64 {
        let eval = self.evaluator.evaluate(ranks, order);
        entry[0].store(key ^ eval as u64, Relaxed);
        entry[1].store(eval as u64, Relaxed);
        eval
    }
}
