//! The transposition cache: a flat array of fixed size, which threads share without locks.
//!
//! A value is a pure function of its evaluator, its board, its horizon and the value of losing. Threads, eviction
//! and the cache's size therefore change only the speed of a search, never its result.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use super::horizon::Horizon;
use super::limits::{Limits, Stopped};
use crate::memory::{HUGE_PAGE, LargeArray, prefetch};
use crate::seed::draw;

/// `[hash ^ data, data]`, where `data` is the value, the owner and the horizon, from the highest bits. If two
/// threads write at once and leave half an entry each, the halves no longer give back the hash.
type Entry = [AtomicU64; 2];
type Entries = LargeArray<Entry>;

const ENTRIES_PER_NODE: f32 = 2.0;
const LEAST_ENTRIES: usize = 4096;
const ENTRIES_PER_PAGE: usize = HUGE_PAGE / size_of::<Entry>();

/// One engine's cache. Engines that first search on the same thread take turns in one array, so memory does
/// not grow with their number.
#[derive(Debug)]
pub struct Cache {
    /// `None` when the cache is off.
    entries: Option<Arc<Entries>>,
    /// Tells this engine's entries from those of the others. It is never 0, as an unused entry's is.
    owner: u16,
    /// How many entries need no [`Cache::claim`].
    claimed: Cell<usize>,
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
        Self { entries, owner: owner.unwrap_or(1), claimed: Cell::new(ENTRIES_PER_PAGE) }
    }

    /// The part for a search of about this many nodes. A small search uses a small part, which stays in
    /// the processor's own cache.
    #[inline(always)]
    pub fn view(&self, nodes: f32) -> View<'_> {
        let entries = self.entries.as_ref().map_or(&[][..], |entries| entries);
        let wanted = ((ENTRIES_PER_NODE * nodes) as usize).clamp(LEAST_ENTRIES, usize::MAX / 2);
        let entries = &entries[..entries.len().min(wanted.next_power_of_two())];
        View {
            entries,
            shift: 64 - entries.len().max(2).ilog2(),
            owner: u32::from(self.owner) << 16,
            salt: 0,
        }
    }

    /// Has the system supply a view's memory, a page at a time. Left to the search, one batch could wait for
    /// hundreds of pages to be zeroed between two checks of the limits.
    #[inline(always)]
    pub fn claim(&self, view: View, limits: &Limits) -> Result<(), Stopped> {
        while let Some([check, _]) = view.entries.get(self.claimed.get()) {
            limits.check()?;
            check.store(0, Relaxed);
            self.claimed.set(self.claimed.get() + ENTRIES_PER_PAGE);
        }
        Ok(())
    }
}

/// A node's identity, and where its entry is.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Slot {
    /// Of the board's key and the horizon. FxHash is one multiply by an odd number, so it loses nothing and can
    /// stand for the key. Only its high bits depend on the whole board.
    hash: u64,
    /// The owner and the horizon.
    tag: u32,
    /// The caller's own number for the node.
    pub place: u32,
}

impl Slot {
    /// Whether both are for the same node. It needs no branch, as `==` would.
    #[inline(always)]
    pub fn is(self, other: Self) -> bool {
        (self.hash ^ other.hash) | u64::from(self.tag ^ other.tag) == 0
    }

    /// Its index in a table of the caller's, of a power of two entries.
    #[inline(always)]
    pub fn bucket<const ENTRIES: usize>(self) -> usize {
        (self.hash >> (64 - ENTRIES.ilog2())) as usize
    }
}

/// A part of the cache, of a power of two entries.
#[derive(Clone, Copy)]
pub struct View<'a> {
    entries: &'a [Entry],
    shift: u32,
    owner: u32,
    salt: u64,
}

impl View<'_> {
    /// The same part, for values that depend on this number too. Those stored under another are not found.
    #[inline(always)]
    pub fn depending_on(self, number: u32) -> Self {
        Self { salt: draw(self.salt, number.into()), ..self }
    }

    #[inline(always)]
    fn index(self, slot: Slot) -> usize {
        (slot.hash >> self.shift) as usize
    }

    /// Finds a node's slot, and starts to fetch its entry from memory.
    #[inline(always)]
    pub fn fetch(self, key: u64, horizon: Horizon, place: u32) -> Slot {
        let hash = fxhash::hash64(&(key ^ self.salt ^ u64::from(horizon.bits())));
        let slot = Slot { hash, tag: self.owner | horizon.bits(), place };
        self.prefetch(slot);
        slot
    }

    /// Starts to fetch a slot's entry from memory.
    #[inline(always)]
    pub fn prefetch(self, slot: Slot) {
        prefetch(self.entries.as_ptr().wrapping_add(self.index(slot)));
    }

    /// Whether the node is there, and its value if so. The caller needs no branch, as it would for an `Option`.
    #[inline(always)]
    pub fn probe(self, slot: Slot) -> (bool, f32) {
        let Some([check, data]) = self.entries.get(self.index(slot)) else { return (false, 0.0) };
        let (check, data) = (check.load(Relaxed), data.load(Relaxed));
        (slot.is(Slot { hash: check ^ data, tag: data as u32, ..slot }), f32::from_bits((data >> 32) as u32))
    }

    /// Stores the node's value in place of whatever was there.
    #[inline(always)]
    pub fn store(self, slot: Slot, value: f32) {
        if let Some([check, data]) = self.entries.get(self.index(slot)) {
            let bits = u64::from(value.to_bits()) << 32 | u64::from(slot.tag);
            check.store(slot.hash ^ bits, Relaxed);
            data.store(bits, Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_ends_the_claim_of_new_memory() {
        let (cache, stop) = (Cache::new(4 * HUGE_PAGE), crate::Stop::new());
        let claim = |nodes: f32| cache.claim(cache.view(nodes), &Limits::new(stop.clone())).is_ok();
        stop.request();
        assert!(claim(0.0) && !claim(1e9));
        stop.reset();
        assert!(claim(1e9));
        stop.request();
        assert!(claim(1e9));
    }

    /// Otherwise two boards could share a hash, and so a value.
    #[test]
    fn the_hash_is_a_multiply_by_an_odd_number() {
        let factor = fxhash::hash64(&1_u64);
        assert_eq!(factor % 2, 1);
        for key in [0, 0x7abd_6432_3121_2201, u64::MAX] {
            assert_eq!(fxhash::hash64(&key), key.wrapping_mul(factor));
        }
    }

    #[test]
    fn engines_on_one_thread_share_memory_but_no_values() {
        let first = Cache::new(1 << 20);
        let probe = |cache: &Cache| cache.view(0.0).probe(cache.view(0.0).fetch(7, Horizon::LEAF, 0));
        first.view(0.0).store(first.view(0.0).fetch(7, Horizon::LEAF, 0), 1.5);
        // More than there are owners' numbers.
        let sharing = (0..70_000).map(|_| Cache::new(1 << 20)).filter(|other| {
            assert!(!probe(other).0);
            other.entries.as_ref().map(Arc::as_ptr) == first.entries.as_ref().map(Arc::as_ptr)
        });
        assert_eq!(sharing.count(), 65_534);
        assert_eq!(probe(&first), (true, 1.5));
    }
}
