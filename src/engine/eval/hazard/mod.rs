//! The hazard network: the chance that a 4x4 game is lost before its next 512 is made.
//!
//! A game is a chain of stages, each of which makes one 512, and its score is decided by which stage fails. So the
//! network is asked only about the stage at hand, where a risk of 1 in 10,000 still stands out.

mod features;
mod file;
mod kernel;
mod outlook;
#[cfg(test)]
mod tests;

pub use features::{FEATURES, FIRST_DENSE, HEADS, LARGE, LAST_STAGE, QUADS, STAGES, packed, place, stage};
pub use file::LEARNER;
pub use outlook::{Outlook, baseline, is_late};

use super::nnue::Nnue;
use crate::cpu::Cpu;

/// The numbers in a row.
pub const LANES: usize = 64;
/// The width of the hidden layer.
pub const HIDDEN: usize = 16;
/// A feature's weights.
pub type Row = [i16; LANES];

/// The weights, ready to play.
#[derive(Debug)]
pub struct Network {
    /// Its features go by their [`place`].
    pub nnue: Nnue<LANES, HIDDEN>,
    /// For each stage, the hazard with which it is entered at best.
    pub baselines: [f32; STAGES],
    cpu: Cpu,
}

impl Network {
    /// With baselines of 0.
    pub fn new(nnue: Nnue<LANES, HIDDEN>, cpu: Cpu) -> Self {
        Self { nnue, baselines: [0.0; STAGES], cpu }
    }

    /// The same network in memory of its own.
    pub fn copy(&self) -> std::io::Result<Self> {
        Ok(Self { nnue: self.nnue.copy()?, ..*self })
    }
}
