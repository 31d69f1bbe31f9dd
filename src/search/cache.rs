//! The transposition cache: a flat array of fixed size, which threads share without locks.
//!
//! A value is a pure function of its engine, its board and its horizon. Threads, eviction and the cache's
//! size therefore change only the speed of a search, never its result.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use super::horizon::Horizon;
use crate::memory::{LargeArray, prefetch};

/// `[key ^ data, data]`, where `data` is the value, the owner and the horizon, from the highest bits. If two
/// threads write at once and leave half an entry each, the halves no longer give back the key.
type Entry = [AtomicU64; 2];
type Entries = LargeArray<Entry>;

const ENTRIES_PER_NODE: f32 = 2.0;
const LEAST_ENTRIES: usize = 4096;

/// One engine's cache. Engines that first search on the same thread take turns in one array, so memory does
/// not grow with their number.
#[derive(Debug)]
pub struct Cache {
    /// `None` when the cache is off.
    entries: Option<Arc<Entries>>,
    /// Tells this engine's entries from those of the others. It is never 0, as an unused entry's is.
    owner: u16,
}

thread_local! {
    /// The arrays in use, each with the last owner that it was given.
    static ARRAYS: RefCell<Vec<(Weak<Entries>, u16)>> = const { RefCell::new(Vec::new()) };
}

impl Cache {
    /// A cache of at most this size. With less than a page, or no memory, it is off.
    pub fn new(bytes: usize) -> Self {
        let shared = |arrays: &mut Vec<(Weak<Entries>, u16)>| {
            let length = (bytes >= 4096).then(|| 1 << (bytes / size_of::<Entry>()).ilog2())?;
            arrays.retain(|(array, last_owner)| array.strong_count() > 0 && *last_owner < u16::MAX);
            for (array, last_owner) in &mut *arrays {
                if let Some(entries) = array.upgrade().filter(|entries| entries.len() == length) {
                    *last_owner += 1;
                    return Some((entries, *last_owner));
                }
            }
            let entries = Arc::new(LargeArray::zeroed(length).ok()?);
            arrays.push((Arc::downgrade(&entries), 1));
            Some((entries, 1))
        };
        let (entries, owner) = ARRAYS.with_borrow_mut(shared).unzip();
        Self { entries, owner: owner.unwrap_or(1) }
    }

    /// The part for a search of about this many nodes. A small search uses a small part, which stays in
    /// the processor's own cache.
    #[inline(always)]
    pub fn view(&self, nodes: f32) -> View<'_> {
        let entries = self.entries.as_ref().map_or(&[][..], |entries| entries);
        let wanted = ((ENTRIES_PER_NODE * nodes) as usize).clamp(LEAST_ENTRIES, usize::MAX / 2);
        let entries = &entries[..entries.len().min(wanted.next_power_of_two())];
        View { entries, shift: 64 - entries.len().max(2).ilog2(), owner: u32::from(self.owner) << 16 }
    }
}

/// FxHash is a single multiply, so only the high bits depend on the whole board.
#[inline(always)]
pub fn hash(key: u64, horizon: Horizon) -> u64 {
    fxhash::hash64(&(key ^ u64::from(horizon.bits())))
}

#[derive(Clone, Copy)]
pub struct View<'a> {
    entries: &'a [Entry],
    shift: u32,
    owner: u32,
}

impl View<'_> {
    #[inline(always)]
    fn index(self, key: u64, horizon: Horizon) -> usize {
        (hash(key, horizon) >> self.shift) as usize
    }

    /// Starts to fetch a node's entry from memory.
    #[inline(always)]
    pub fn prefetch(self, key: u64, horizon: Horizon) {
        prefetch(self.entries.as_ptr().wrapping_add(self.index(key, horizon)));
    }

    /// Whether the node is there, and its value if so. The caller needs no branch, as it would for an `Option`.
    #[inline(always)]
    pub fn probe(self, key: u64, horizon: Horizon) -> (bool, f32) {
        let Some([check, data]) = self.entries.get(self.index(key, horizon)) else { return (false, 0.0) };
        let (check, data) = (check.load(Relaxed), data.load(Relaxed));
        let mismatch = (check ^ data ^ key) | u64::from(data as u32 ^ self.owner ^ horizon.bits());
        (mismatch == 0, f32::from_bits((data >> 32) as u32))
    }

    /// Stores the node's value in place of whatever was there.
    #[inline(always)]
    pub fn store(self, key: u64, horizon: Horizon, value: f32) {
        if let Some([check, data]) = self.entries.get(self.index(key, horizon)) {
            let bits = u64::from(value.to_bits()) << 32 | u64::from(self.owner | horizon.bits());
            check.store(key ^ bits, Relaxed);
            data.store(bits, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn engines_on_one_thread_share_memory_but_no_values() {
        let first = Cache::new(1 << 20);
        first.view(0.0).store(7, Horizon::LEAF, 1.5);
        // More than there are owners' numbers.
        let sharing = (0..70_000).map(|_| Cache::new(1 << 20)).filter(|other| {
            assert!(!other.view(0.0).probe(7, Horizon::LEAF).0);
            other.entries.as_ref().map(Arc::as_ptr) == first.entries.as_ref().map(Arc::as_ptr)
        });
        assert_eq!(sharing.count(), 65_534);
        assert_eq!(first.view(0.0).probe(7, Horizon::LEAF), (true, 1.5));
    }
}
