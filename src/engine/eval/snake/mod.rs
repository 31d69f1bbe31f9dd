//! The snake network, for boards from 3x5 to 6x8.
//!
//! On such a board a game is lost thousands of moves after the mistake, too late for a network to learn from. So the
//! large tiles are kept in one [chain](Chain), and the network estimates only the log-odds of keeping it in order.
//! It is an n-tuple network that sees the small tiles from the chain's head, whatever the sizes of the walls.

mod chain;
mod features;
mod outlook;
pub mod strict;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

pub use chain::{Chain, along};
pub use features::Design;
use features::{Layout, MOST_TUPLES, SUMMARIES};
pub use outlook::{Outlook, Prices};

use super::sparse::{self, Presence, WEIGHT_SCALE};
use crate::Size;
use crate::board::Words;
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::memory::LargeArray;

/// The kind of learner, as weight files name it.
pub const LEARNER: &str = "snake";
/// The key under which a file has the number of its [`Design`].
pub const DESIGN: &str = "design";
/// The most weights that a board selects while the network learns.
pub const MOST_WEIGHTS: usize = 3 * MOST_TUPLES + SUMMARIES;

/// The log-odds of a board that the network knows nothing about.
const PRIOR: f32 = 1.0;

impl Design {
    /// Whether it plays boards of this size. The chain's rows are the short side, since those fill sooner.
    pub fn suits(&self, size: Size) -> bool {
        self.has_width(size.rows().min(size.columns())) && (5..=8).contains(&size.rows().max(size.columns()))
    }

    /// Why a board cannot be played.
    pub fn refusal(&self, size: Size) -> String {
        let boards = if *self == Self::FIRST { "4x5 to 5x8 with these weights" } else { "3x5 to 6x8" };
        format!("it plays boards from {boards}, either way round, not {size}")
    }
}

/// The weights, and how a board selects among them.
#[derive(Debug)]
pub struct Network {
    layout: Layout,
    /// Atomic so that threads can learn at once.
    weights: LargeArray<AtomicI16>,
}

impl Network {
    /// A network that knows nothing, or why there can be none.
    pub fn new(design: Design) -> Result<Self, String> {
        let layout = Layout::new(design);
        let weights = LargeArray::zeroed(layout.length);
        Ok(Self { layout, weights: weights.map_err(|error| format!("no room for the weights: {error}"))? })
    }

    /// The network in a weight file as it learns, and which weights the file has.
    pub fn read_to_learn(file: &mut WeightFile) -> Result<(Self, Presence), StoreError> {
        let number = file.optional_note(DESIGN)?.unwrap_or(Design::FIRST.number);
        let design = [Design::FIRST, Design::CURRENT].into_iter().find(|design| design.number == number);
        let design = design.ok_or_else(|| file.error(format!("design {number} needs a newer slide2048")))?;
        let network = Self::new(design).map_err(|cause| file.error(cause))?;
        let present = sparse::read(file, &network.weights[..network.layout.stored_length])?;
        Ok((network, present))
    }

    /// The network in a weight file, ready to play: the weights of lone pairs are added into those of the tuples.
    pub fn read(file: &mut WeightFile) -> Result<Self, StoreError> {
        let (network, _) = Self::read_to_learn(file)?;
        let Layout { any, side, tables, .. } = network.layout;
        for table in network.weights.chunks_exact(side * side).take(tables) {
            let (rows, seconds) = table.split_at(any * side);
            for row in rows.chunks_exact(side) {
                let first = row[any].load(Relaxed);
                for (weight, second) in row[..any].iter().zip(seconds) {
                    let sum = weight.load(Relaxed).saturating_add(first).saturating_add(second.load(Relaxed));
                    weight.store(sum, Relaxed);
                }
            }
        }
        Ok(network)
    }

    /// What it looks at.
    #[inline(always)]
    pub fn design(&self) -> Design {
        self.layout.design
    }

    /// The weights that its files have.
    pub(crate) fn weights(&self) -> &[AtomicI16] {
        &self.weights[..self.layout.stored_length]
    }

    /// The board's chain, with this network's walls.
    #[inline(always)]
    pub fn chain<const N: usize>(&self, board: &Words<N>) -> Chain {
        Chain::of(board, self.layout.design.least_wall)
    }

    /// The weights that a board selects while the network learns, when lone pairs are still apart; and whether the
    /// next tile may force a fault.
    #[inline(always)]
    pub(crate) fn select<'a, const N: usize>(
        &self,
        board: &Words<N>,
        chain: Chain,
        indices: &'a mut [u32; MOST_WEIGHTS],
    ) -> (&'a [u32], bool) {
        let (Layout { any, side, stored_length, .. }, mut count) = (&self.layout, 0);
        let (summaries, is_exposed) = self.layout.select(board, chain, |start, first, second| {
            let three = [first * side + second, first * side + any, any * side + second];
            indices[count..count + 3].copy_from_slice(&three.map(|index| (start + index) as u32));
            count += 3;
        });
        for index in summaries.into_iter().filter(|index| index < stored_length) {
            (indices[count], count) = (index as u32, count + 1);
        }
        (&indices[..count], is_exposed)
    }

    /// The log-odds for a sum of weights.
    #[inline(always)]
    pub(crate) fn odds(sum: f32) -> f32 {
        PRIOR + sum / WEIGHT_SCALE
    }

    /// The log-odds of keeping a board's chain in order. While it learns, the lone pairs are still apart.
    #[inline(always)]
    pub fn estimate<const N: usize, const LEARNS: bool>(&self, board: &Words<N>, chain: Chain) -> f32 {
        let (Layout { any, side, .. }, weights, mut sum) = (&self.layout, &*self.weights, 0);
        let weight = |index: usize| i32::from(weights[index].load(Relaxed));
        let (summaries, _) = self.layout.select(board, chain, |start, first, second| {
            sum += weight(start + first * side + second);
            if LEARNS {
                sum += weight(start + first * side + any) + weight(start + any * side + second);
            }
        });
        Self::odds((sum + summaries.into_iter().map(weight).sum::<i32>()) as f32)
    }
}
