//! The network in a weight file. `docs/formats/weights.md` describes the tensors.

use super::{FEATURES, HEADS, HIDDEN, LANES, Layers, Network, STAGES, place};
use crate::Size;
use crate::cpu::Cpu;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::formats::store::{StoreError, built_in};

/// The learner's name in its files.
pub const LEARNER: &str = "hazard";

/// A row's step is below this.
const MOST_STEP: u16 = 1 << 12;

impl Network {
    /// Whether playing needs this tensor.
    pub fn needs(tensor: &str) -> bool {
        !tensor.starts_with("training.")
    }

    /// The feature of each row after row 0.
    pub fn owners(&self) -> &[u32] {
        &self.owners
    }

    /// The tensors that playing needs. Each row is rounded to multiples of the step that `step` gives for its
    /// place, and is left out if that leaves nothing of it, unless the step is 1.
    pub fn contents<'a>(&'a self, step: impl Fn(usize) -> u16) -> Contents<'a> {
        let multiples = |slot: usize, step: u16| {
            self.rows[slot].map(|weight| (f32::from(weight) / f32::from(step)).round() as i16)
        };
        let mut kept: Vec<_> = (self.owners.iter().zip(1..))
            .map(|(&feature, slot)| (step(slot).clamp(1, MOST_STEP - 1), feature, slot))
            .filter(|&(step, _, slot)| step == 1 || multiples(slot, step) != [0; LANES])
            .collect();
        // Rows of one step have numbers of one size, and so pack best side by side.
        kept.sort_unstable();
        let (mut low, mut high, mut gaps, mut last) = (Vec::new(), Vec::new(), Vec::new(), 0u32);
        for &(step, feature, slot) in &kept {
            let zigzags =
                multiples(slot, step).map(|multiple| (multiple << 1 ^ multiple >> 15).to_le_bytes());
            low.extend(zigzags.map(|bytes| bytes[0]));
            high.extend(zigzags.map(|bytes| bytes[1]));
            gaps.push(feature.wrapping_sub(std::mem::replace(&mut last, feature)));
        }
        let count = kept.len();
        Contents::new(LEARNER, Size::CLASSIC)
            .tensor("heads", &[HEADS, HIDDEN + 2, LANES], self.layers.as_flattened().as_flattened())
            .tensor("baselines", &[STAGES], &self.baselines)
            .tensor_from("rows.gap", &[count], gaps)
            .tensor_from("rows.step", &[count], kept.into_iter().map(|(step, ..)| step))
            .tensor_from("rows.low", &[count, LANES], low)
            .tensor_from("rows.high", &[count, LANES], high)
    }

    /// The name of the file that is part of the program.
    pub const BUILT_IN: &str = "hazard-4x4";

    /// Unpacks that file. It never learns, so it gets no room for more rows: in a browser, even unused room counts.
    pub fn built_in() -> Result<Self, StoreError> {
        Self::built_in_for(Cpu::detect())
    }

    /// The same, to run on this level of CPU.
    pub fn built_in_for(cpu: Cpu) -> Result<Self, StoreError> {
        let mut file = WeightFile::built_in(built_in::bytes(Self::BUILT_IN)?, LEARNER)?;
        Self::read_with_room(&mut file, cpu, |rows| rows)
    }

    /// From a checkpoint or an export.
    pub fn read(file: &mut WeightFile, cpu: Cpu) -> Result<Self, StoreError> {
        Self::read_with_room(file, cpu, |_| FEATURES)
    }

    /// `room` is given the rows that the file has.
    fn read_with_room(file: &mut WeightFile, cpu: Cpu, room: fn(usize) -> usize) -> Result<Self, StoreError> {
        file.check_size(Size::CLASSIC)?;
        let heads = file.take_shaped::<f32>("heads", &[HEADS, HIDDEN + 2, LANES])?;
        let baselines = file.take_shaped::<f32>("baselines", &[STAGES])?;
        if !heads.iter().all(|weight| weight.is_finite()) {
            return Err(file.error("a weight of its heads is not a number"));
        }
        if !baselines.iter().all(|baseline| (0.0..1.0).contains(baseline)) {
            return Err(file.error("a baseline is not a chance below 1"));
        }
        let gaps = file.take::<u32>("rows.gap")?;
        let steps = file.take_shaped::<u16>("rows.step", &[gaps.len()])?;
        let low = file.take_shaped::<u8>("rows.low", &[gaps.len(), LANES])?;
        let high = file.take_shaped::<u8>("rows.high", &[gaps.len(), LANES])?;

        let mut layers: [Layers; HEADS] = [[[0.0; LANES]; HIDDEN + 2]; HEADS];
        layers.as_flattened_mut().as_flattened_mut().copy_from_slice(&heads);
        let mut network =
            Self::with_room(room(gaps.len()), &layers, cpu).map_err(|error| file.error(error))?;
        network.baselines.copy_from_slice(&baselines);
        let mut feature = 0u32;
        let bytes = low.chunks_exact(LANES).zip(high.chunks_exact(LANES));
        for ((&gap, &step), (low, high)) in gaps.iter().zip(&*steps).zip(bytes) {
            feature = feature.wrapping_add(gap);
            if feature as usize >= FEATURES || network.slots[place(feature) as usize] != 0 {
                return Err(file.error(format!("feature {feature} does not exist, or has two rows")));
            }
            let slot = network.slot(feature) as usize;
            for ((weight, &low), &high) in network.rows[slot].iter_mut().zip(low).zip(high) {
                let zigzag = u16::from_le_bytes([low, high]);
                *weight = (zigzag >> 1 ^ (zigzag & 1).wrapping_neg()).wrapping_mul(step) as i16;
            }
        }
        Ok(network)
    }
}
