//! The moves of a batch of max nodes, on their way through the cache.
//!
//! One node at a time, a search would stall on every look in the cache, and mispredict whether it hits. So each
//! step is done for the whole batch, in a loop with no branch that depends on the boards: an item is always
//! written to the end of a list, and the list grows only if the item belongs there.

use std::hint::select_unpredictable;

use super::batch::{MOST_NODES, Node, batch_size};
use super::cache::{Slot, View};
use super::horizon::Horizon;
use super::limits::Stopped;
use crate::board::Board;

/// A move's *place* is four times the number of its max node, plus that of its direction. The number of places is a
/// power of two, so an index modulo it needs no bounds check.
const PLACES: usize = 4 * MOST_NODES;
const BUCKETS: usize = 8 * PLACES;
/// A processor may drop prefetches that come in a burst, so each entry is asked for again this many probes before its own.
const LOOKAHEAD: usize = 32;

/// The four moves of each max node in a batch.
pub struct Moves<B> {
    pub afterstates: Vec<[B; 4]>,
    /// Minus infinity for a move that is illegal or pruned.
    pub values: [[f32; 4]; MOST_NODES],
    horizons: [[Horizon; 4]; MOST_NODES],
    /// The places whose values are wanted.
    wanted: [u16; PLACES + 4],
    count: usize,
    /// The slots of those; then of the ones that the cache lacks; then of the distinct ones among these.
    slots: [Slot; PLACES],
    /// Which slots stay for the next step.
    marks: [bool; PLACES],
    /// Each place that missed, and the one with the same afterstate and horizon that is computed. It may be the same.
    twins: [[u32; 2]; PLACES],
    /// By hash, the last slot that missed.
    buckets: [u16; BUCKETS],
    /// What has to be computed: the afterstates, their horizons, and the results.
    missing: (Vec<B>, Vec<Horizon>, [f32; PLACES]),
}

impl<B> Default for Moves<B> {
    fn default() -> Self {
        Self {
            afterstates: Vec::new(),
            values: [[0.0; 4]; _],
            horizons: [[Horizon::LEAF; 4]; _],
            wanted: [0; _],
            count: 0,
            slots: [Slot::default(); _],
            marks: [false; _],
            twins: [[0; 2]; _],
            buckets: [0; _],
            missing: (Vec::new(), Vec::new(), [0.0; _]),
        }
    }
}

impl<B: Board> Moves<B> {
    /// Makes the slides of each node.
    #[inline(always)]
    pub fn generate(&mut self, nodes: &[Node<B>]) {
        if self.afterstates.is_empty() {
            self.afterstates.resize(batch_size::<B>(), [nodes[0].board; 4]);
        }
        for (afterstates, node) in self.afterstates.iter_mut().zip(nodes) {
            *afterstates = node.board.slides();
        }
    }

    /// Lists the moves that `choose` wants, with the horizon that it gives each. It sees a node, its afterstates,
    /// and their values so far.
    #[inline(always)]
    pub fn request(
        &mut self,
        nodes: &[Node<B>],
        choose: impl Fn(&Node<B>, &[B; 4], [f32; 4]) -> ([bool; 4], [Horizon; 4]),
    ) {
        let mut count = 0;
        let lists = self.afterstates.iter().zip(&mut self.values).zip(&mut self.horizons);
        for (index, (node, ((afterstates, values), horizons))) in nodes.iter().zip(lists).enumerate() {
            let wanted;
            (wanted, *horizons) = choose(node, afterstates, *values);
            *values = [f32::NEG_INFINITY; 4];
            let ways = wanted.iter().rev().fold(0, |ways, &is_wanted| 2 * ways + usize::from(is_wanted));
            let places = WAYS[ways] + 0x0004_0004_0004_0004 * index as u64;
            self.wanted[count % PLACES..][..4].copy_from_slice(&bytemuck::cast::<_, [u16; 4]>(places));
            count += ways.count_ones() as usize;
        }
        self.count = count;
    }

    /// Gives each requested move its value: from the cache, or else from `compute`, which is handed the missing
    /// afterstates with nearly all duplicates taken out.
    #[inline(always)]
    pub fn resolve(
        &mut self,
        cache: View,
        compute: impl FnOnce(&[B], &[Horizon], &mut [f32]) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let missed = self.probe(cache);
        let count = self.find_distinct(missed);
        let (distinct, (afterstates, horizons, results)) = (&self.slots[..count], &mut self.missing);
        let (all_afterstates, all_horizons) = (by_place(&self.afterstates), self.horizons.as_flattened());
        afterstates.clear();
        afterstates.extend(distinct.iter().map(|slot| all_afterstates[Self::at(slot.place)]));
        horizons.clear();
        horizons.extend(distinct.iter().map(|slot| all_horizons[Self::at(slot.place)]));
        compute(afterstates, horizons, &mut results[..count])?;

        let values = self.values.as_flattened_mut();
        for (&slot, &value) in distinct.iter().zip(&*results) {
            cache.store(slot, value);
            values[Self::at(slot.place)] = value;
        }
        for &[place, twin] in &self.twins[..missed] {
            values[Self::at(place)] = values[Self::at(twin)];
        }
        Ok(())
    }

    /// Takes the values that the cache has, keeps the other slots, and returns how many these are.
    #[inline(always)]
    fn probe(&mut self, cache: View) -> usize {
        let (afterstates, horizons) = (by_place(&self.afterstates), self.horizons.as_flattened());
        for (slot, &place) in self.slots[..self.count].iter_mut().zip(&self.wanted) {
            let place = Self::at(place.into());
            *slot = cache.fetch(afterstates[place].key(), horizons[place], place as u32);
        }
        for (index, (&slot, is_missing)) in self.slots[..self.count].iter().zip(&mut self.marks).enumerate() {
            cache.prefetch(self.slots[(index + LOOKAHEAD) % PLACES]);
            let (is_hit, value) = cache.probe(slot);
            (self.values.as_flattened_mut()[Self::at(slot.place)], *is_missing) = (value, !is_hit);
        }
        self.keep_marked(self.count)
    }

    /// Finds the twin of each slot that missed, keeps those that are their own, and returns how many these are.
    #[inline(always)]
    fn find_distinct(&mut self, missed: usize) -> usize {
        let slots = &self.slots[..missed];
        for (index, slot) in slots.iter().enumerate() {
            self.buckets[slot.bucket::<BUCKETS>()] = index as u16;
        }
        for ((&slot, twins), is_distinct) in slots.iter().zip(&mut self.twins).zip(&mut self.marks) {
            let last = self.slots[usize::from(self.buckets[slot.bucket::<BUCKETS>()]) % PLACES];
            let twin = select_unpredictable(last.is(slot), last.place, slot.place);
            (*twins, *is_distinct) = ([slot.place, twin], twin == slot.place);
        }
        self.keep_marked(missed)
    }

    /// Moves the marked ones among the first slots to the front, and counts them. It is a loop of its own because
    /// each store's address depends on the marks before it, which would hold up the loads of the loop that makes them.
    #[inline(always)]
    fn keep_marked(&mut self, length: usize) -> usize {
        let mut count = 0;
        for (index, &is_marked) in self.marks[..length].iter().enumerate() {
            self.slots[count % PLACES] = self.slots[index];
            count += usize::from(is_marked);
        }
        count
    }

    #[inline(always)]
    fn at(place: u32) -> usize {
        place as usize % (4 * batch_size::<B>())
    }
}

#[inline(always)]
fn by_place<B>(afterstates: &[[B; 4]]) -> &[B] {
    afterstates[..batch_size::<B>()].as_flattened()
}

/// For each set of directions, as four bits, their numbers as a list of `u16`.
static WAYS: [u64; 16] = {
    let (mut lists, mut set) = ([0; 16], 0);
    while set < 16 {
        let (mut list, mut left, mut count) = ([0_u16; 4], set, 0);
        while left != 0 {
            list[count] = usize::trailing_zeros(left) as u16;
            (left, count) = (left & (left - 1), count + 1);
        }
        lists[set] = bytemuck::must_cast(list);
        set += 1;
    }
    lists
};
