//! A network, and what is needed to improve it.

use crate::cpu::Cpu;
use crate::engine::eval::ntuple::{Indices, Network};
use crate::engine::eval::sparse::WEIGHT_SCALE;
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::lab::train::coherence::Coherence;

const PHASE_RATE: f32 = 0.003;

pub struct Learning {
    pub network: Network,
    pub coherence: Coherence,
}

impl Learning {
    pub fn new(network: Network) -> Result<Self, String> {
        Ok(Self { coherence: Coherence::new(network.weights().len())?, network })
    }

    pub fn read(file: &mut WeightFile) -> Result<Self, StoreError> {
        let (network, present) = Network::read_with_presence(file, Cpu::detect())?;
        Ok(Self { coherence: Coherence::read(file, network.weights().len(), &present)?, network })
    }

    /// Moves the selected weights to make up `rate` of an error in their sum, and returns the new sum.
    #[inline(always)]
    pub fn correct(&self, indices: &[Indices], phase: usize, error: f32, rate: f32) -> f32 {
        let weights = self.network.weights();
        let sum = self.coherence.correct(weights, indices.as_flattened(), error, rate);
        // The phase's weight follows the player's rising skill, so its rate must not die away.
        (sum + self.coherence.follow(weights, phase, error, PHASE_RATE)) / WEIGHT_SCALE
    }
}
