//! Rows and heads in a weight file. `docs/formats/weights.md` describes the tensors.

use super::Nnue;
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};

/// A row's step is below this.
const MOST_STEP: u16 = 1 << 12;

/// Whether playing needs this tensor.
pub fn needs(tensor: &str) -> bool {
    !tensor.starts_with("training.")
}

/// `renumber` turns a feature's number in memory into that in a file, and the other way round.
impl<const LANES: usize, const HIDDEN: usize> Nnue<LANES, HIDDEN> {
    /// Adds the tensors that playing needs. Each row is rounded to multiples of the step that `step` gives for its
    /// slot, and is left out if that leaves nothing of it, unless the step is 1.
    pub fn add_to<'a>(
        &'a self,
        contents: Contents<'a>,
        renumber: fn(u32) -> u32,
        step: &dyn Fn(usize) -> u16,
    ) -> Contents<'a> {
        let multiples = |slot: usize, step: u16| {
            self.rows[slot].map(|weight| (f32::from(weight) / f32::from(step)).round() as i16)
        };
        let mut kept: Vec<_> = (self.owners.iter().zip(1..))
            .map(|(&feature, slot)| (step(slot).clamp(1, MOST_STEP - 1), renumber(feature), slot))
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
        contents
            .tensor("heads", &[self.heads.len(), Self::LAYERS, LANES], self.layers.as_flattened())
            .tensor_from("rows.gap", &[count], gaps)
            .tensor_from("rows.step", &[count], kept.into_iter().map(|(step, ..)| step))
            .tensor_from("rows.low", &[count, LANES], low)
            .tensor_from("rows.high", &[count, LANES], high)
    }

    /// From a checkpoint or an export. Unless it `learns`, it gets no room for more rows: in a browser, even unused room
    /// counts.
    pub fn read(
        file: &mut WeightFile,
        (features, heads): (usize, usize),
        renumber: fn(u32) -> u32,
        learns: bool,
    ) -> Result<Self, StoreError> {
        let layers = file.take_shaped::<f32>("heads", &[heads, Self::LAYERS, LANES])?;
        if !layers.iter().all(|weight| weight.is_finite()) {
            return Err(file.error("a weight of its heads is not a number"));
        }
        let gaps = file.take::<u32>("rows.gap")?;
        let steps = file.take_shaped::<u16>("rows.step", &[gaps.len()])?;
        let low = file.take_shaped::<u8>("rows.low", &[gaps.len(), LANES])?;
        let high = file.take_shaped::<u8>("rows.high", &[gaps.len(), LANES])?;

        let room = if learns { features } else { gaps.len() };
        let mut nnue =
            Self::new(features, room, layers.as_chunks().0.to_vec()).map_err(|error| file.error(error))?;
        let mut feature = 0u32;
        let bytes = low.chunks_exact(LANES).zip(high.chunks_exact(LANES));
        for ((&gap, &step), (low, high)) in gaps.iter().zip(&*steps).zip(bytes) {
            feature = feature.wrapping_add(gap);
            if nnue.slots.get(renumber(feature) as usize) != Some(&0) {
                return Err(file.error(format!("feature {feature} does not exist, or has two rows")));
            }
            let slot = nnue.slot(renumber(feature)) as usize;
            for ((weight, &low), &high) in nnue.rows[slot].iter_mut().zip(low).zip(high) {
                let zigzag = u16::from_le_bytes([low, high]);
                *weight = (zigzag >> 1 ^ (zigzag & 1).wrapping_neg()).wrapping_mul(step) as i16;
            }
        }
        Ok(nnue)
    }
}
