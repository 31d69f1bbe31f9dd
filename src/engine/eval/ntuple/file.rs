//! A network in a weight file.

use super::Network;
use crate::cpu::Cpu;
use crate::engine::eval::sparse::{self, Presence};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};

/// The kind of learner, as weight files name it.
pub const LEARNER: &str = "ntuple";

impl Network {
    /// A file for this network, with no weights yet.
    pub(crate) fn header<'a>(&self) -> Contents<'a> {
        Contents::new(LEARNER, self.size).note("tuples", &self.tuples)
    }

    /// Whether play needs this tensor of a weight file.
    pub fn needs(tensor: &str) -> bool {
        sparse::needs(tensor)
    }

    /// The network in a weight file, ready to play.
    pub fn read(file: &mut WeightFile, cpu: Cpu) -> Result<Self, StoreError> {
        let (mut network, _) = Self::read_with_presence(file, cpu)?;
        network.fold();
        Ok(network.with_kernel(cpu))
    }

    pub(crate) fn read_with_presence(
        file: &mut WeightFile,
        cpu: Cpu,
    ) -> Result<(Self, Presence), StoreError> {
        let network =
            Self::new(file.size()?, file.note("tuples")?, cpu).map_err(|cause| file.error(cause))?;
        let present = sparse::read(file, &network.weights)?;
        Ok((network, present))
    }
}
