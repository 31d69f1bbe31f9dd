//! The transposition cache: a flat array of fixed size, shared by all threads without locks.
//!
//! A value is a pure function of its board and its [`Tag`]. Threads, eviction and the cache's size
//! therefore change only the speed of a search, never its result.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::memory::{LargeArray, prefetch};

/// Everything besides the board that a value depends on. An unused entry reads as that of the key 0 with
/// the tag 0: the empty board, which no search meets.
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
}

impl Cache {
    /// A cache of at most this size. With less than a page, or no memory, it is off.
    pub fn new(bytes: usize) -> Self {
        let length = (bytes >= 4096).then(|| 1 << (bytes / size_of::<Entry>()).ilog2());
        Self { entries: length.and_then(|length| LargeArray::zeroed(length).ok()) }
    }

    /// The form that a search keeps in registers.
    #[inline(always)]
    pub(super) fn view(&self) -> View<'_> {
        let entries = self.entries.as_deref().unwrap_or_default();
        View { entries, shift: 64 - entries.len().max(2).ilog2() }
    }
}

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    entries: &'a [Entry],
    shift: u32,
}

/// The place of one position in the cache.
#[derive(Clone, Copy, Default)]
pub(super) struct Slot {
    hash: u64,
    tag: Tag,
}

impl Slot {
    #[inline(always)]
    pub fn new(key: u64, tag: Tag) -> Self {
        // For one tag this is one-to-one, so an equal hash and tag mean an equal key.
        Self { hash: fxhash::hash64(&(key ^ u64::from(tag))), tag }
    }
}

impl View<'_> {
    /// FxHash is a single multiply, so only the high bits depend on the whole board.
    #[inline(always)]
    fn index(self, slot: Slot) -> usize {
        (slot.hash >> self.shift) as usize
    }

    /// Starts to fetch a position's entry from memory.
    #[inline(always)]
    pub fn prefetch(self, slot: Slot) {
        prefetch(self.entries.as_ptr().wrapping_add(self.index(slot)));
    }

    /// The position's value, if it is still there.
    #[inline(always)]
    pub fn get(self, slot: Slot) -> Option<f32> {
        let [check, data] = self.entries.get(self.index(slot))?;
        let (check, data) = (check.load(Relaxed), data.load(Relaxed));
        let mismatch = (check ^ data ^ slot.hash) | (data >> 32 ^ u64::from(slot.tag));
        (mismatch == 0).then(|| f32::from_bits(data as u32))
    }

    /// Stores the position's value in place of whatever was there.
    #[inline(always)]
    pub fn set(self, slot: Slot, value: f32) {
        if let Some([check, data]) = self.entries.get(self.index(slot)) {
            let bits = u64::from(slot.tag) << 32 | u64::from(value.to_bits());
            check.store(slot.hash ^ bits, Relaxed);
            data.store(bits, Relaxed);
        }
    }
}
