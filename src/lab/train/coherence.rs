//! Temporal coherence: each weight sets its own rate from how consistent its errors have been.

use std::sync::atomic::{AtomicI16, AtomicU32, Ordering::Relaxed};

use crate::engine::eval::sparse::{Presence, Stored, WEIGHT_SCALE};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::memory::{LargeArray, prefetch};

const RECORDS: &str = "learning";

/// Three floats: the unrounded weight, the sum of its errors, and the sum of their sizes.
type Record = [AtomicU32; 3];

/// What is needed to improve a network's weights. It is kept apart from them, so that choosing a move does not fetch
/// it. Threads may overwrite each other's updates to a weight, which is rare and costs no more than one lost example.
pub struct Coherence(LargeArray<Record>);

impl Coherence {
    /// For this many weights.
    pub fn new(count: usize) -> Result<Self, String> {
        LargeArray::zeroed(count).map(Self).map_err(|error| format!("no room to train these tuples: {error}"))
    }

    pub fn read(file: &mut WeightFile, count: usize, present: &Presence) -> Result<Self, StoreError> {
        let stored = file.take_shaped::<f32>(RECORDS, &[present.count(), 3])?;
        let coherence = Self::new(count).map_err(|cause| file.error(cause))?;
        let mut records = stored.as_chunks().0.iter();
        present.for_each(|index| store(&coherence.0[index], records.next().copied().unwrap_or_default()));
        Ok(coherence)
    }

    #[inline(always)]
    pub fn prefetch(&self, indices: &[u32]) {
        let records = &*self.0;
        for &index in indices {
            prefetch(records.as_ptr().wrapping_add(index as usize));
        }
    }

    /// Moves these weights to make up `rate` of an error in their sum. Returns the new sum, in the weights' units.
    #[inline(always)]
    pub fn correct(&self, weights: &[AtomicI16], indices: &[u32], error: f32, rate: f32) -> f32 {
        let (step, records) = (error * WEIGHT_SCALE * rate / indices.len() as f32, &*self.0);
        let mut sum = 0.0;
        for index in indices.iter().map(|&index| index as usize) {
            sum +=
                update(&records[index], &weights[index], error, |errors, sizes| step * errors.abs() / sizes);
        }
        sum
    }

    /// The same for one weight whose rate does not die away.
    #[inline(always)]
    pub fn follow(&self, weights: &[AtomicI16], index: usize, error: f32, rate: f32) -> f32 {
        update(&self.0[index], &weights[index], error, |_, _| error * WEIGHT_SCALE * rate)
    }

    pub fn checkpoint<'a>(&'a self, header: Contents<'a>) -> Contents<'a> {
        let is_met = |&[_, _, sizes]: &[f32; 3]| sizes != 0.0;
        let weight =
            |index: usize| Some(load(&self.0[index])).filter(is_met).map(|[weight, ..]| rounded(weight));
        let stored = Stored::new(self.0.len(), weight);
        let shape = [stored.present.count(), 3];
        let records = self.0.iter().map(load).filter(is_met).flatten();
        stored.add_to(header).tensor_from(RECORDS, &shape, records)
    }

    /// Rounding noise hurts in proportion to how often a weight is used, so the step shrinks with the
    /// square root of its summed errors. Most weights are rare and small, and round to nothing.
    pub fn export<'a>(&self, header: Contents<'a>, detail: f32) -> Contents<'a> {
        let weight = |index: usize| {
            let [weight, _, sizes] = load(&self.0[index]);
            round_to_step(weight, WEIGHT_SCALE / 4.0 / (detail * sizes.sqrt()))
        };
        Stored::new(self.0.len(), weight).add_to(header)
    }
}

#[inline(always)]
fn update(record: &Record, played: &AtomicI16, error: f32, change: impl Fn(f32, f32) -> f32) -> f32 {
    let [weight, errors, sizes] = load(record);
    // Never zero, so that a weight that has been met is told from one that has not.
    let (errors, sizes) = (errors + error, sizes + (error.abs() + f32::MIN_POSITIVE));
    let weight = weight + change(errors, sizes);
    store(record, [weight, errors, sizes]);
    played.store(rounded(weight), Relaxed);
    weight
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
