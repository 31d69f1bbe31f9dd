//! The network in a weight file. `docs/formats/weights.md` describes the tensors.

use super::{FEATURES, HEADS, Network, STAGES, place};
use crate::Size;
use crate::cpu::Cpu;
use crate::engine::eval::nnue::Nnue;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::formats::store::{StoreError, built_in};

/// The learner's name in its files.
pub const LEARNER: &str = "hazard";

impl Network {
    /// The tensors that playing needs, with each row rounded as [`Nnue::add_to`] says.
    pub fn contents(&self, step: impl Fn(usize) -> u16) -> Contents<'_> {
        let contents = self.nnue.add_to(Contents::new(LEARNER, Size::CLASSIC), place, &step);
        contents.tensor("baselines", &[STAGES], &self.baselines)
    }

    /// The name of the file that is part of the program.
    pub const BUILT_IN: &str = "hazard-4x4";

    /// Unpacks that file.
    pub fn built_in() -> Result<Self, StoreError> {
        Self::built_in_for(Cpu::detect())
    }

    /// The same, to run on this level of CPU.
    pub fn built_in_for(cpu: Cpu) -> Result<Self, StoreError> {
        Self::from_file(&mut WeightFile::built_in(built_in::bytes(Self::BUILT_IN)?, LEARNER)?, cpu, false)
    }

    /// From a checkpoint or an export.
    pub fn read(file: &mut WeightFile, cpu: Cpu) -> Result<Self, StoreError> {
        Self::from_file(file, cpu, true)
    }

    fn from_file(file: &mut WeightFile, cpu: Cpu, learns: bool) -> Result<Self, StoreError> {
        file.check_size(Size::CLASSIC)?;
        let mut network = Self::new(Nnue::read(file, (FEATURES, HEADS), place, learns)?, cpu);
        let baselines = file.take_shaped::<f32>("baselines", &[STAGES])?;
        if !baselines.iter().all(|baseline| (0.0..1.0).contains(baseline)) {
            return Err(file.error("a baseline is not a chance below 1"));
        }
        network.baselines.copy_from_slice(&baselines);
        Ok(network)
    }
}
