//! The lists in which nodes wait.
//!
//! One node at a time, a search would stall on every look in the cache, and mispredict whether it hits. So
//! each step is done for a whole batch of nodes, in a loop with no branch that depends on the boards.

use std::any::Any;
use std::cell::RefCell;
use std::hint::select_unpredictable;

use super::cache::{View, hash};
use super::horizon::Horizon;
use super::limits::Stopped;
use crate::board::Board;
use crate::cpu::Cpu;

/// The most max nodes in a batch. Their afterstates then stay in the nearest cache.
pub const fn batch_size<B>() -> usize {
    let fitting = 4096 / size_of::<B>();
    if fitting > 128 {
        128
    } else if fitting < 4 {
        4
    } else {
        fitting
    }
}

/// Calls `work`, compiled for this CPU, with lists that this thread has used before, so that a search allocates nothing.
#[inline(always)]
pub fn with_scratch<S: Any + Default, T>(cpu: Cpu, work: impl FnOnce(&mut S) -> T) -> T {
    thread_local!(static SPARE: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) });
    let spare = SPARE.with_borrow_mut(|spare| {
        let place = spare.iter().rposition(|scratch| scratch.is::<S>())?;
        spare.swap_remove(place).downcast().ok()
    });
    let mut scratch: Box<S> = spare.unwrap_or_default();
    let result = cpu.run(
        #[inline(always)]
        || work(&mut scratch),
    );
    SPARE.with_borrow_mut(|spare| spare.push(scratch));
    result
}

/// A board, and what is left of the search below it.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub board: B,
    pub horizon: Horizon,
}

/// Max nodes, each with the place of the sum that its value goes into.
pub struct Spawned<B> {
    pub nodes: Vec<Node<B>>,
    pub sums: Vec<u32>,
    pub values: Vec<f32>,
}

impl<B> Default for Spawned<B> {
    fn default() -> Self {
        Self { nodes: Vec::new(), sums: Vec::new(), values: Vec::new() }
    }
}

impl<B> Spawned<B> {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.sums.clear();
    }
}

/// One afterstate whose value is wanted.
#[derive(Clone, Copy)]
struct Request {
    key: u64,
    horizon: Horizon,
    /// Four times the number of its max node, plus that of its direction.
    place: u16,
    /// Once it has missed the cache, its number among the distinct misses.
    miss: u16,
}

const SEEN_BITS: u32 = 11;

/// The four moves of each max node in a batch.
pub struct Moves<B> {
    pub afters: Vec<[B; 4]>,
    /// Minus infinity for a move that is illegal or pruned.
    pub values: Vec<[f32; 4]>,
    requests: Vec<Request>,
    requested: usize,
    distinct: Vec<Request>,
    /// By hash, the last distinct miss. It is never cleared: a stale entry fails the comparison.
    seen: Box<[u16; 1 << SEEN_BITS]>,
    misses: Vec<B>,
    horizons: Vec<Horizon>,
    results: Vec<f32>,
}

impl<B> Default for Moves<B> {
    fn default() -> Self {
        Self {
            afters: Vec::new(),
            values: Vec::new(),
            requests: Vec::new(),
            requested: 0,
            distinct: Vec::new(),
            seen: Box::new([0; 1 << SEEN_BITS]),
            misses: Vec::new(),
            horizons: Vec::new(),
            results: Vec::new(),
        }
    }
}

impl<B: Board> Moves<B> {
    /// Makes the slides of each node.
    #[inline(always)]
    pub fn generate(&mut self, nodes: &[Node<B>]) {
        let Some(first) = nodes.first() else { return };
        if self.afters.len() < nodes.len() {
            let blank = Request { key: 0, horizon: Horizon::LEAF, place: 0, miss: 0 };
            self.afters.resize(nodes.len(), [first.board; 4]);
            self.values.resize(nodes.len(), [0.0; 4]);
            self.requests.resize(4 * nodes.len(), blank);
            self.distinct.resize(4 * nodes.len(), blank);
        }
        for (afters, node) in self.afters.iter_mut().zip(nodes) {
            *afters = node.board.slides();
        }
    }

    /// Lists the moves that `choose` wants, with the horizon that it gives each, and starts to fetch their cache
    /// entries. `choose` sees a node, its afterstates, and their values so far.
    #[inline(always)]
    pub fn request(
        &mut self,
        nodes: &[Node<B>],
        cache: View,
        choose: impl Fn(&Node<B>, &[B; 4], [f32; 4]) -> ([bool; 4], [Horizon; 4]),
    ) {
        let (requests, mut count) = (&mut self.requests[..], 0);
        for (index, ((node, afters), values)) in
            nodes.iter().zip(&self.afters).zip(&mut self.values).enumerate()
        {
            let (wanted, horizons) = choose(node, afters, *values);
            *values = [f32::NEG_INFINITY; 4];
            let (next, mut added) = (&mut requests[count..count + 4], 0);
            for way in 0..4 {
                let (key, horizon) = (afters[way].key(), horizons[way]);
                cache.prefetch(select_unpredictable(wanted[way], key, 0), horizon);
                // An unwanted move is written too, and then overwritten.
                next[added] = Request { key, horizon, place: (4 * index + way) as u16, miss: 0 };
                added += usize::from(wanted[way]);
            }
            count += added;
        }
        self.requested = count;
    }

    /// Gives each requested move its value: from the cache, or else from `compute`, which is handed the missing
    /// afterstates without their duplicates.
    #[inline(always)]
    pub fn resolve(
        &mut self,
        cache: View,
        compute: impl FnOnce(&[B], &[Horizon], &mut [f32]) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let (requests, values) = (&mut self.requests[..self.requested], self.values.as_flattened_mut());
        let mut missed = 0;
        for index in 0..requests.len() {
            let request = requests[index];
            let (is_hit, value) = cache.probe(request.key, request.horizon);
            values[usize::from(request.place)] = value;
            requests[missed] = request;
            missed += usize::from(!is_hit);
        }
        let (missed, distinct, seen, mut count) =
            (&mut requests[..missed], &mut self.distinct[..], &mut *self.seen, 0);
        for request in &mut *missed {
            let seen = &mut seen[(hash(request.key, request.horizon) >> (64 - SEEN_BITS)) as usize];
            distinct[count] = *request;
            let earlier = usize::from(*seen).min(count);
            let is_same =
                (distinct[earlier].key == request.key) & (distinct[earlier].horizon == request.horizon);
            request.miss = select_unpredictable(is_same, earlier, count) as u16;
            *seen = request.miss;
            count += usize::from(usize::from(request.miss) == count);
        }

        let (distinct, afters) = (&distinct[..count], self.afters.as_flattened());
        self.misses.clear();
        self.misses.extend(distinct.iter().map(|request| afters[usize::from(request.place)]));
        self.horizons.clear();
        self.horizons.extend(distinct.iter().map(|request| request.horizon));
        self.results.resize(count, 0.0);
        compute(&self.misses, &self.horizons, &mut self.results)?;
        for (request, &value) in distinct.iter().zip(&self.results) {
            cache.store(request.key, request.horizon, value);
        }
        for request in missed {
            values[usize::from(request.place)] = self.results[usize::from(request.miss)];
        }
        Ok(())
    }
}
