//! The transposition cache: a flat array of fixed size, shared by all threads without locks.
//!
//! A value is a pure function of its board and its [`Tag`]. Threads, eviction and the cache's size
//! therefore change only the speed of a search, never its result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::memory::{LargeArray, prefetch};

/// Everything besides the board that a value depends on. Never zero, which marks an unused entry.
pub type Tag = u32;

/// `[hash ^ data, data]`, where `data` is the tag above the value's bits. If two threads write at
/// once and leave half an entry each, the halves no longer give back the hash.
type Entry = [AtomicU64; 2];
const _: () = assert!(size_of::<Entry>() == 16);

/// Values of positions that have been searched.
#[derive(Debug)]
pub struct Cache {
    /// `None` when the cache is off.
    entries: Option<LargeArray<Entry>>,
    shift: u32,
}

/// The place of one position in the cache.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    entry: Option<&'a Entry>,
    hash: u64,
    tag: Tag,
}

impl Cache {
    /// A cache of at most this size. With less than two entries' worth, or no memory, it is off.
    pub fn new(bytes: usize) -> Self {
        let bits = (bytes / size_of::<Entry>()).checked_ilog2().unwrap_or(0);
        let entries = (bits > 0).then(|| LargeArray::zeroed(1 << bits).ok()).flatten();
        Self { entries, shift: (64 - bits).min(63) }
    }

    /// Finds a position's place, and starts to fetch it from memory.
    #[inline(always)]
    pub fn slot(&self, key: u64, tag: Tag) -> Slot<'_> {
        // For one tag this is one-to-one, so an equal hash and tag mean an equal key.
        let hash = fxhash::hash64(&(key, u64::from(tag)));
        // FxHash only multiplies, so only the high bits depend on the whole board.
        let entry = self.entries.as_ref().and_then(|entries| entries.get((hash >> self.shift) as usize));
        entry.inspect(|&entry| prefetch(entry));
        Slot { entry, hash, tag }
    }
}

impl Slot<'_> {
    /// The position's value, if it is still there.
    #[inline(always)]
    pub fn get(self) -> Option<f32> {
        let [check, data] = self.entry?;
        let (check, data) = (check.load(Relaxed), data.load(Relaxed));
        ((check ^ data == self.hash) & ((data >> 32) as Tag == self.tag)).then(|| f32::from_bits(data as u32))
    }

    /// Stores the position's value in place of whatever was there.
    #[inline(always)]
    pub fn set(self, value: f32) {
        if let Some([check, data]) = self.entry {
            let bits = u64::from(self.tag) << 32 | u64::from(value.to_bits());
            check.store(self.hash ^ bits, Relaxed);
            data.store(bits, Relaxed);
        }
    }
}
