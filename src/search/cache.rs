//! The transposition cache: a flat array of fixed size, shared by all threads without locks.
//!
//! A value is a pure function of its board and its [`Tag`]. Threads, eviction and the cache's size
//! therefore change only the speed of a search, never its result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::memory::{LargeArray, prefetch};

/// Everything besides the board that a value depends on. An unused entry reads as that of the key 0 with
/// the tag 0: the empty board, which no search meets.
pub type Tag = u32;

/// `[key ^ data, data]`, where `data` is the value's bits above the tag. If two threads write at
/// once and leave half an entry each, the halves no longer give back the key.
type Entry = [AtomicU64; 2];
const _: () = assert!(size_of::<Entry>() == 16);

const ENTRIES_PER_NODE: f32 = 2.0;
const LEAST_ENTRIES: usize = 4096;

/// Values of positions that have been searched.
#[derive(Debug)]
pub struct Cache {
    /// `None` when the cache is off.
    entries: Option<LargeArray<Entry>>,
}

impl Cache {
    /// A cache of at most this size. With less than a page, or no memory, it is off.
    pub fn new(bytes: usize) -> Self {
        let length = (bytes >= 4096).then(|| 1 << (bytes / size_of::<Entry>()).ilog2());
        Self { entries: length.and_then(|length| LargeArray::zeroed(length).ok()) }
    }

    /// The part for a search of about this many nodes. A small search uses a small part, which stays in
    /// the processor's own cache.
    #[inline(always)]
    pub(super) fn view(&self, nodes: f32) -> View<'_> {
        let entries = self.entries.as_deref().unwrap_or_default();
        let wanted = ((ENTRIES_PER_NODE * nodes) as usize).clamp(LEAST_ENTRIES, usize::MAX / 2);
        let entries = &entries[..entries.len().min(wanted.next_power_of_two())];
        View { entries, shift: 64 - entries.len().max(2).ilog2() }
    }
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    entries: &'a [Entry],
    shift: u32,
}

impl View<'_> {
    /// FxHash is a single multiply, so only the high bits depend on the whole board.
    #[inline(always)]
    fn index(self, key: u64, tag: Tag) -> usize {
        (fxhash::hash64(&(key ^ u64::from(tag))) >> self.shift) as usize
    }

    /// Starts to fetch a position's entry from memory.
    #[inline(always)]
    pub fn prefetch(self, key: u64, tag: Tag) {
        prefetch(self.entries.as_ptr().wrapping_add(self.index(key, tag)));
    }

    /// The position's value, if it is still there.
    #[inline(always)]
    pub fn get(self, key: u64, tag: Tag) -> Option<f32> {
        let [check, data] = self.entries.get(self.index(key, tag))?;
        let (check, data) = (check.load(Relaxed), data.load(Relaxed));
        let mismatch = (check ^ data ^ key) | u64::from(data as u32 ^ tag);
        (mismatch == 0).then(|| f32::from_bits((data >> 32) as u32))
    }

    /// Stores the position's value in place of whatever was there.
    #[inline(always)]
    pub fn set(self, key: u64, tag: Tag, value: f32) {
        if let Some([check, data]) = self.entries.get(self.index(key, tag)) {
            let bits = u64::from(value.to_bits()) << 32 | u64::from(tag);
            check.store(key ^ bits, Relaxed);
            data.store(bits, Relaxed);
        }
    }
}
