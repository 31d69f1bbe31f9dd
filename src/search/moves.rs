//! The moves of a batch of max nodes, on their way through the cache.
//!
//! One node at a time, a search would stall on every look in the cache, and mispredict whether it hits. So each
//! step is done for the whole batch, in a loop with no branch that depends on the boards: an item is always
//! written to the end of a list, and the list grows only if the item belongs there.

use std::hint::select_unpredictable;

use super::batch::{MOST_NODES, Node};
use super::cache::{Slot, View};
use super::horizon::Horizon;
use super::limits::Stopped;
use crate::board::Board;

/// A move's *place* is four times the number of its max node, plus that of its direction. The number of places is a
/// power of two, so an index modulo it needs no bounds check.
const PLACES: usize = 4 * MOST_NODES;
const BUCKETS: usize = 8 * PLACES;

/// The four moves of each max node in a batch.
pub struct Moves<B> {
    pub afters: Vec<[B; 4]>,
    /// Minus infinity for a move that is illegal or pruned.
    pub values: [[f32; 4]; MOST_NODES],
    /// By place.
    horizons: [[Horizon; 4]; MOST_NODES],
    slots: [Slot; PLACES],
    /// The places whose values are wanted.
    wanted: [u16; PLACES + 4],
    count: usize,
    marks: [bool; PLACES],
    /// Those that the cache lacks.
    missed: [u16; PLACES],
    /// For each of those, a place with the same afterstate and horizon: its own, if it is the one to be computed.
    twins: [u16; PLACES],
    /// By hash, the last place that missed.
    buckets: [u16; BUCKETS],
    /// What has to be computed: the places, their afterstates and horizons, and the results.
    distinct: [u16; PLACES],
    missing: (Vec<B>, Vec<Horizon>, [f32; PLACES]),
}

impl<B> Default for Moves<B> {
    fn default() -> Self {
        Self {
            afters: Vec::new(),
            values: [[0.0; 4]; _],
            horizons: [[Horizon::LEAF; 4]; _],
            slots: [Slot::default(); _],
            wanted: [0; _],
            count: 0,
            marks: [false; _],
            missed: [0; _],
            twins: [0; _],
            buckets: [0; _],
            distinct: [0; _],
            missing: (Vec::new(), Vec::new(), [0.0; _]),
        }
    }
}

impl<B: Board> Moves<B> {
    /// Makes the slides of each node.
    #[inline(always)]
    pub fn generate(&mut self, nodes: &[Node<B>]) {
        if self.afters.len() < nodes.len() {
            self.afters.resize(nodes.len(), [nodes[0].board; 4]);
        }
        for (afters, node) in self.afters.iter_mut().zip(nodes) {
            *afters = node.board.slides();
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
        let lists = self.afters.iter().zip(&mut self.values).zip(&mut self.horizons);
        for (index, (node, ((afters, values), horizons))) in nodes.iter().zip(lists).enumerate() {
            let wanted;
            (wanted, *horizons) = choose(node, afters, *values);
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
        let (distinct, (afters, horizons, results)) = (&self.distinct[..count], &mut self.missing);
        let (all_afters, all_horizons) = (self.afters.as_flattened(), self.horizons.as_flattened());
        afters.clear();
        afters.extend(distinct.iter().map(|&place| all_afters[usize::from(place)]));
        horizons.clear();
        horizons.extend(distinct.iter().map(|&place| all_horizons[at(place)]));
        compute(afters, horizons, &mut results[..count])?;

        let values = self.values.as_flattened_mut();
        for (&place, &value) in distinct.iter().zip(&*results) {
            cache.store(self.slots[at(place)], value);
            values[at(place)] = value;
        }
        for (&place, &twin) in self.missed[..missed].iter().zip(&self.twins) {
            values[at(place)] = values[at(twin)];
        }
        Ok(())
    }

    /// Takes the values that the cache has, lists the other places, and returns how many these are.
    #[inline(always)]
    fn probe(&mut self, cache: View) -> usize {
        let (afters, horizons) = (self.afters.as_flattened(), self.horizons.as_flattened());
        for &place in &self.wanted[..self.count] {
            self.slots[at(place)] = cache.fetch(afters[usize::from(place)].key(), horizons[at(place)]);
        }
        let wanted = &self.wanted[..self.count];
        for (&place, is_missing) in wanted.iter().zip(&mut self.marks) {
            let (is_hit, value) = cache.probe(self.slots[at(place)]);
            (self.values.as_flattened_mut()[at(place)], *is_missing) = (value, !is_hit);
        }
        copy_marked(wanted, &self.marks, &mut self.missed)
    }

    /// Finds the twin of each place that missed, lists those that are their own, and returns how many these are.
    #[inline(always)]
    fn find_distinct(&mut self, missed: usize) -> usize {
        let missed = &self.missed[..missed];
        for &place in missed {
            self.buckets[self.slots[at(place)].bucket::<BUCKETS>()] = place;
        }
        for ((&place, twin), is_distinct) in missed.iter().zip(&mut self.twins).zip(&mut self.marks) {
            let slot = self.slots[at(place)];
            let last = self.buckets[slot.bucket::<BUCKETS>()];
            let found = select_unpredictable(self.slots[at(last)].is(slot), last, place);
            (*twin, *is_distinct) = (found, found == place);
        }
        copy_marked(missed, &self.marks, &mut self.distinct)
    }
}

/// Lists the marked places, and counts them. It is a loop of its own because each store's address depends on
/// the marks before it, which would hold up the loads of the loop that makes them.
#[inline(always)]
fn copy_marked(places: &[u16], marks: &[bool; PLACES], list: &mut [u16; PLACES]) -> usize {
    let mut count = 0;
    for (&place, &is_marked) in places.iter().zip(marks) {
        list[count % PLACES] = place;
        count += usize::from(is_marked);
    }
    count
}

#[inline(always)]
fn at(place: u16) -> usize {
    usize::from(place) % PLACES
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
