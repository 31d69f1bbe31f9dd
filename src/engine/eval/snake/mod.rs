//! The snake network, for boards from 4x5 to 5x8.
//!
//! On such a board a game is lost thousands of moves after the mistake, too late for a network to learn from. So the
//! large tiles are kept in one [chain](Chain), and the network estimates only the log-odds of keeping it in order.
//! It is an n-tuple network that sees the small tiles from the chain's head, whatever the sizes of the walls.

mod chain;
mod features;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

pub use chain::{Chain, LEAST_WALL, MOST_LOOSE, Stance};
use features::{ANY, Layout, MOST_TUPLES, SIDE, SUMMARIES, WIDTHS};

use super::Evaluator;
use super::ntuple::danger;
use super::sparse::{self, WEIGHT_SCALE};
use crate::Size;
use crate::board::Words;
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::memory::LargeArray;

/// The kind of learner, as weight files name it.
pub const LEARNER: &str = "snake";
/// The most weights that a board selects while the network learns.
pub const MOST_WEIGHTS: usize = 3 * MOST_TUPLES + SUMMARIES;

/// The log-odds of a board that the network knows nothing about.
const PRIOR: f32 = 1.0;
/// The most log-odds when the last walls have slid along their row. Most such boards slide back unharmed,
/// but a high price makes the rare cause of lost games stand out from the common price of disorder.
const SHIFTED: f32 = -1.0;
/// The same for each newly stuck tile, and for a gap in a higher row.
const BROKEN: f32 = -1.5;
/// What a search multiplies good log-odds by. Most of the network's danger is the price of disorder, which seldom loses
/// a game, so a break that the search can see must weigh far more.
const SHARPNESS: f32 = 3.0;
/// What losing costs, where a ruined chain costs 1. Most games go on long after a break, and many mend it.
pub const LOSS: f32 = 4.0;

/// Whether the network knows boards of this size, one way up or the other.
pub fn suits(size: Size) -> bool {
    WIDTHS.contains(&size.rows().min(size.columns())) && (5..=8).contains(&size.rows().max(size.columns()))
}

/// Why a board cannot be played.
pub fn refusal(size: Size) -> String {
    format!("it plays boards from 4x5 to 5x8, either way round, not {size}")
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
    pub fn new() -> Result<Self, String> {
        let layout = Layout::new();
        let weights = LargeArray::zeroed(layout.length());
        Ok(Self { layout, weights: weights.map_err(|error| format!("no room for the weights: {error}"))? })
    }

    /// The network in a weight file, ready to play: the weights of lone pairs are added into those of the tuples.
    pub fn read(file: &mut WeightFile) -> Result<Self, StoreError> {
        let network = Self::new().map_err(|cause| file.error(cause))?;
        sparse::read(file, &network.weights)?;
        for table in network.weights.chunks_exact(SIDE * SIDE).take(network.layout.tables) {
            let (rows, seconds) = table.split_at(ANY * SIDE);
            for row in rows.chunks_exact(SIDE) {
                let first = row[ANY].load(Relaxed);
                for (weight, second) in row[..ANY].iter().zip(seconds) {
                    let sum = weight.load(Relaxed).saturating_add(first).saturating_add(second.load(Relaxed));
                    weight.store(sum, Relaxed);
                }
            }
        }
        Ok(network)
    }

    pub(crate) fn weights(&self) -> &[AtomicI16] {
        &self.weights
    }

    /// The weights that a board selects while the network learns, when lone pairs are still apart; and whether the
    /// next tile may force a break.
    #[inline(always)]
    pub(crate) fn select<'a, const N: usize>(
        &self,
        board: &Words<N>,
        chain: Chain,
        indices: &'a mut [u32; MOST_WEIGHTS],
    ) -> (&'a [u32], bool) {
        let mut count = 0;
        let (others, is_exposed) = self.layout.select(board, chain, |start, first, second| {
            let three = [first * SIDE + second, first * SIDE + ANY, ANY * SIDE + second];
            indices[count..count + 3].copy_from_slice(&three.map(|index| (start + index) as u32));
            count += 3;
        });
        indices[count..count + SUMMARIES].copy_from_slice(&others.map(|index| index as u32));
        (&indices[..count + SUMMARIES], is_exposed)
    }

    /// The log-odds for a sum of weights.
    #[inline(always)]
    pub(crate) fn odds(sum: f32) -> f32 {
        PRIOR + sum / WEIGHT_SCALE
    }

    /// The network's own log-odds. While it learns, the lone pairs are still apart.
    #[inline(always)]
    fn estimate<const N: usize, const LEARNS: bool>(&self, board: &Words<N>, chain: Chain) -> f32 {
        let (weights, mut sum) = (&*self.weights, 0);
        let weight = |index: usize| i32::from(weights[index].load(Relaxed));
        let (others, _) = self.layout.select(board, chain, |start, first, second| {
            sum += weight(start + first * SIDE + second);
            if LEARNS {
                sum += weight(start + first * SIDE + ANY) + weight(start + ANY * SIDE + second);
            }
        });
        Self::odds((sum + others.into_iter().map(weight).sum::<i32>()) as f32)
    }
}

/// The network's view from one position.
pub struct Outlook<'a, const LEARNS: bool = false> {
    pub network: &'a Network,
    /// The tiles that were stuck already.
    pub stuck: u8,
}

impl<const N: usize, const LEARNS: bool> Evaluator<Words<N>> for Outlook<'_, LEARNS> {
    const IS_COSTLY: bool = true;

    #[inline(always)]
    fn evaluate(&self, board: &Words<N>) -> f32 {
        let chain = Chain::of(board);
        let odds = self.network.estimate::<N, LEARNS>(board, chain);
        let last_wall_row = chain.head.0.saturating_sub(usize::from(chain.head.1 == 0));
        let is_torn = chain.gap.is_some_and(|row| usize::from(row) < last_wall_row);
        let most = match chain.stuck.saturating_sub(self.stuck).min(4) + u8::from(is_torn) {
            0 if chain.gap.is_none() => return odds,
            0 => SHIFTED,
            breaks => BROKEN * f32::from(breaks),
        };
        // The network still orders such boards among themselves.
        (most + odds / 16.0).min(odds - 0.5)
    }

    #[inline(always)]
    fn context(&self) -> u32 {
        1 + u32::from(self.stuck)
    }

    #[inline(always)]
    fn value(&self, eval: f32) -> f32 {
        -danger(eval.max(SHARPNESS * eval))
    }

    #[inline(always)]
    fn lost(&self, _: &Words<N>) -> f32 {
        -LOSS
    }
}
