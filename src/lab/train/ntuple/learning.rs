//! A network, and what is needed to improve it.

use crate::cpu::Cpu;
use crate::engine::eval::ntuple::{IMAGES, Indices, MAX_TUPLES, Network, Readable};
use crate::engine::eval::sparse::WEIGHT_SCALE;
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::lab::train::backward::Pupil;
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
}

/// The network, learning at a rate: the share of an error that fresh weights make up between them.
pub struct AtRate<'a>(pub &'a Learning, pub f32);

#[derive(Clone, Copy)]
pub struct Selection {
    indices: [Indices; MAX_TUPLES],
    tuples: usize,
    phase: usize,
}

impl<B: Readable> Pupil<B> for AtRate<'_> {
    type Selection = Selection;
    const EMPTY: Selection = Selection { indices: [[0; IMAGES]; MAX_TUPLES], tuples: 0, phase: 0 };

    #[inline(always)]
    fn select(&self, board: &B, Selection { indices, tuples, phase }: &mut Selection) {
        let Learning { network, coherence } = self.0;
        *tuples = network.tuples().iter().len();
        *phase = network.select(board, &mut indices[..*tuples]);
        coherence.prefetch(indices[..*tuples].as_flattened());
    }

    #[inline(always)]
    fn odds(&self, &Selection { ref indices, tuples, phase }: &Selection) -> f32 {
        self.0.network.evaluate_selected(&indices[..tuples], phase)
    }

    #[inline(always)]
    fn correct(&self, &Selection { ref indices, tuples, phase }: &Selection, error: f32) -> f32 {
        let Self(Learning { network, coherence }, rate) = *self;
        let sum = coherence.correct(network.weights(), indices[..tuples].as_flattened(), error, rate);
        // The phase's weight follows the player's rising skill, so its rate must not die away.
        (sum + coherence.follow(network.weights(), phase, error, PHASE_RATE)) / WEIGHT_SCALE
    }
}
