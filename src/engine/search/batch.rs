//! The lists in which nodes wait for the rest of their batch.

use std::any::Any;
use std::cell::RefCell;

use super::horizon::Horizon;
use crate::board::Board;

pub const MOST_NODES: usize = 128;

/// The most max nodes in a batch, a power of two. Their afterstates then stay in the nearest cache.
#[inline(always)]
pub fn batch_size<B>() -> usize {
    1 << (6144 / size_of::<B>()).clamp(4, MOST_NODES).ilog2()
}

/// Lists that this thread has used before, so that a search allocates nothing. They go back when it is dropped.
pub struct Scratch<S: Any>(Option<Box<S>>);

thread_local!(static SPARE: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) });

impl<S: Any + Default> Scratch<S> {
    #[inline(always)]
    pub fn take() -> Self {
        Self(SPARE.with_borrow_mut(|spare| {
            let place = spare.iter().rposition(|scratch| scratch.is::<S>())?;
            spare.swap_remove(place).downcast().ok()
        }))
    }

    #[inline(always)]
    pub fn lists(&mut self) -> &mut S {
        self.0.get_or_insert_with(fresh)
    }
}

impl<S: Any> Drop for Scratch<S> {
    #[inline(always)]
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.extend(self.0.take().map(|lists| lists as Box<dyn Any>)));
    }
}

/// Not inlined, since the lists may be built on the stack, which each caller would then have to make room for.
#[cold]
#[inline(never)]
fn fresh<S: Default>() -> Box<S> {
    Box::default()
}

/// A max node.
#[derive(Clone, Copy)]
pub struct Node<B> {
    pub board: B,
    /// What is left of the search below it.
    pub horizon: Horizon,
    /// The sum that its value goes into: twice the number of its chance node, plus 1 if the new tile was a 4.
    pub sum: u32,
}

/// The lists of one batch of chance nodes.
pub struct ChanceLists<B> {
    /// For each chance node, the sums over its empty cells for a new 2 and for a new 4.
    pub sums: Vec<[f32; 2]>,
    /// The chance nodes for the evaluator's last ply, and the numbers of those that have max nodes to search.
    pub last_ply: Picked<B>,
    pub open: Vec<u32>,
    /// The max nodes that wait for their batch to fill: the inner ones, and the leaves.
    pub waiting: [Vec<Node<B>>; 2],
    /// The values of such a batch.
    pub results: Vec<f32>,
}

impl<B> Default for ChanceLists<B> {
    fn default() -> Self {
        let last_ply = Picked { afterstates: Vec::new(), numbers: Vec::new() };
        Self {
            sums: Vec::new(),
            last_ply,
            open: Vec::new(),
            waiting: Default::default(),
            results: Vec::new(),
        }
    }
}

/// Some of a batch's afterstates, with their numbers in it.
pub struct Picked<B> {
    pub afterstates: Vec<B>,
    pub numbers: Vec<u32>,
}

impl<B: Board> Picked<B> {
    #[inline(always)]
    pub fn push(&mut self, afterstate: B, number: u32) {
        self.afterstates.push(afterstate);
        self.numbers.push(number);
    }

    #[inline(always)]
    pub fn truncate(&mut self, length: usize) {
        self.afterstates.truncate(length);
        self.numbers.truncate(length);
    }

    /// Picks those whose horizon is a leaf, and lists the numbers of the `others`, with no branch.
    #[inline(always)]
    pub fn pick_leaves(&mut self, afterstates: &[B], horizons: &[Horizon], others: &mut Vec<u32>) {
        let Some(&filler) = afterstates.first() else { return others.clear() };
        self.afterstates.resize(afterstates.len(), filler);
        self.numbers.resize(afterstates.len(), 0);
        others.resize(afterstates.len(), 0);
        let (picked, numbers, rest) = (
            &mut self.afterstates[..afterstates.len()],
            &mut self.numbers[..afterstates.len()],
            &mut others[..afterstates.len()],
        );
        let mut count = 0;
        for (number, (&afterstate, horizon)) in afterstates.iter().zip(horizons).enumerate() {
            (picked[count], numbers[count], rest[number - count]) =
                (afterstate, number as u32, number as u32);
            count += usize::from(horizon.is_leaf());
        }
        self.truncate(count);
        others.truncate(afterstates.len() - count);
    }
}
