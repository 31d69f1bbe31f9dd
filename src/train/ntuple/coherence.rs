//! Temporal coherence: each weight sets its own rate from how consistent its errors have been.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::cpu::Cpu;
use crate::eval::ntuple::{Indices, Network, Stored, WEIGHT_SCALE};
use crate::memory::{LargeArray, prefetch};
use crate::store::StoreError;
use crate::store::weights::{Contents, WeightFile};

const RECORDS: &str = "learning";
const PHASE_RATE: f32 = 0.003;

/// Three floats: the unrounded weight, the sum of its errors, and the sum of their sizes.
type Record = [AtomicU32; 3];

/// A network, and what is needed to improve it. Threads may overwrite each other's updates to a
/// weight, which is rare and costs no more than one lost example.
pub struct Learning {
    pub network: Network,
    /// Apart from the network's own weights, so that choosing a move does not fetch them.
    records: LargeArray<Record>,
}

impl Learning {
    pub fn new(network: Network) -> Result<Self, String> {
        let records = LargeArray::zeroed(network.weights().len());
        Ok(Self {
            network,
            records: records.map_err(|error| format!("no room to train these tuples: {error}"))?,
        })
    }

    pub fn read(file: &mut WeightFile) -> Result<Self, StoreError> {
        let (network, present) = Network::read_with_presence(file, Cpu::detect())?;
        let stored = file.take_shaped::<f32>(RECORDS, &[present.count(), 3])?;
        let learning = Self::new(network).map_err(|cause| file.error(cause))?;
        let mut records = stored.as_chunks().0.iter();
        present
            .for_each(|index| store(&learning.records[index], records.next().copied().unwrap_or_default()));
        Ok(learning)
    }

    #[inline(always)]
    pub fn prefetch(&self, indices: &[Indices]) {
        let records = &*self.records;
        for &index in indices.as_flattened() {
            prefetch(records.as_ptr().wrapping_add(index as usize));
        }
    }

    /// Moves the selected weights to make up `rate` of an error in their sum, and returns the new sum.
    #[inline(always)]
    pub fn correct(&self, indices: &[Indices], phase: usize, error: f32, rate: f32) -> f32 {
        let (indices, records, weights) = (indices.as_flattened(), &*self.records, self.network.weights());
        let step = error * WEIGHT_SCALE * rate / indices.len() as f32;
        // Never zero, so that a weight that has been met is told from one that has not.
        let size = error.abs() + f32::MIN_POSITIVE;
        let update = |index: usize, change: &dyn Fn(f32, f32) -> f32| {
            let [weight, errors, sizes] = load(&records[index]);
            let (errors, sizes) = (errors + error, sizes + size);
            let weight = weight + change(errors, sizes);
            store(&records[index], [weight, errors, sizes]);
            weights[index].store(rounded(weight), Relaxed);
            weight
        };
        let mut sum = 0.0;
        for &index in indices {
            sum += update(index as usize, &|errors, sizes| step * errors.abs() / sizes);
        }
        // The phase's weight follows the player's rising skill, so its rate must not die away.
        (sum + update(phase, &|_, _| error * WEIGHT_SCALE * PHASE_RATE)) / WEIGHT_SCALE
    }

    pub fn checkpoint(&self) -> Contents<'_> {
        let is_met = |&[_, _, sizes]: &[f32; 3]| sizes != 0.0;
        let weight = |index: usize| {
            Some(load(&self.records[index])).filter(is_met).map(|[weight, ..]| rounded(weight))
        };
        let stored = Stored::new(&self.network, weight);
        let shape = [stored.present.count(), 3];
        let records = self.records.iter().map(load).filter(is_met).flatten();
        stored.into_contents(&self.network).tensor_from(RECORDS, &shape, records)
    }

    /// Rounding noise hurts in proportion to how often a weight is used, so the step shrinks with the
    /// square root of its summed errors. Most weights are rare and small, and round to nothing.
    pub fn export(&self, detail: f32) -> Contents<'_> {
        let weight = |index: usize| {
            let [weight, _, sizes] = load(&self.records[index]);
            round_to_step(weight, WEIGHT_SCALE / 4.0 / (detail * sizes.sqrt()))
        };
        Stored::new(&self.network, weight).into_contents(&self.network)
    }
}

/// A weight as a multiple of the largest power of two within `step`, unless it is not worth storing.
pub fn round_to_step(weight: f32, step: f32) -> Option<i16> {
    let step = (1_u32 << (step as u32).clamp(1, 1 << 14).ilog2()) as f32;
    // Being there at all costs bits, so a weight must be worth most of a step to be kept.
    (weight.abs() >= 0.8 * step).then(|| rounded((weight / step).round() * step))
}

#[inline(always)]
fn load(record: &Record) -> [f32; 3] {
    let [weight, errors, sizes] = record;
    [weight.load(Relaxed), errors.load(Relaxed), sizes.load(Relaxed)].map(f32::from_bits)
}

#[inline(always)]
fn store(record: &Record, values: [f32; 3]) {
    for (cell, value) in record.iter().zip(values) {
        cell.store(value.to_bits(), Relaxed);
    }
}

/// The nearest `i16`. Adding 1.5 * 2^23 leaves it in the float's low bits, which is quicker than a cast.
#[inline(always)]
fn rounded(weight: f32) -> i16 {
    (weight.clamp(-32767.0, 32767.0) + 12_582_912.0).to_bits() as i16
}
