//! The lists in which nodes wait for the rest of their batch.

use std::any::Any;
use std::cell::RefCell;

use super::horizon::Horizon;
use crate::board::Board;
use crate::cpu::Cpu;

pub const MOST_NODES: usize = 128;

/// The most max nodes in a batch. Their afterstates then stay in the nearest cache.
pub fn batch_size<B>() -> usize {
    (4096 / size_of::<B>()).clamp(4, MOST_NODES)
}

/// Calls `work`, compiled for this CPU, with lists that this thread has used before, so that a search allocates nothing.
#[inline(always)]
pub fn with_scratch<S: Any + Default, T>(cpu: Cpu, work: impl FnOnce(&mut S) -> T) -> T {
    thread_local!(static SPARE: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) });
    let spare = SPARE.with_borrow_mut(|spare| {
        let place = spare.iter().rposition(|scratch| scratch.is::<S>())?;
        spare.swap_remove(place).downcast().ok()
    });
    let mut scratch: Box<S> = spare.unwrap_or_else(fresh);
    let result = cpu.run(
        #[inline(always)]
        || work(&mut scratch),
    );
    SPARE.with_borrow_mut(|spare| spare.push(scratch));
    result
}

/// Not inlined, since the lists may be built on the stack, which each caller would then have to make room for.
#[cold]
#[inline(never)]
fn fresh<S: Default>() -> Box<S> {
    Box::default()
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

/// Some of a batch's afterstates, with their numbers in it.
pub struct Picked<B> {
    afters: Vec<B>,
    numbers: Vec<u32>,
}

impl<B> Default for Picked<B> {
    fn default() -> Self {
        Self { afters: Vec::new(), numbers: Vec::new() }
    }
}

impl<B: Board> Picked<B> {
    /// Those whose horizon is wanted, found with no branch.
    #[inline(always)]
    pub fn pick(
        &mut self,
        afters: &[B],
        horizons: &[Horizon],
        is_wanted: impl Fn(Horizon) -> bool,
    ) -> (&[B], &[u32]) {
        if self.afters.len() < afters.len() {
            self.afters.resize(afters.len(), afters[0]);
            self.numbers.resize(afters.len(), 0);
        }
        let (picked, numbers, mut count) =
            (&mut self.afters[..afters.len()], &mut self.numbers[..afters.len()], 0);
        for (number, (&after, &horizon)) in afters.iter().zip(horizons).enumerate() {
            (picked[count], numbers[count]) = (after, number as u32);
            count += usize::from(is_wanted(horizon));
        }
        (&picked[..count], &numbers[..count])
    }
}
