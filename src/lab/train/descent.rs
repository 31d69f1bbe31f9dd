//! Gradient descent for an [`Nnue`], on a copy of its weights in floating point.

use rand::{Rng, RngExt};

use super::adam::Adam;
use crate::engine::eval::nnue::{Nnue, ROW_ONE, sigmoid};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Contents, WeightFile};
use crate::memory::{LargeArray, prefetch};

/// Added to a row's squared gradients, so that a new row's first steps are not huge.
const LEAST_SQUARES: f32 = 3.0;
/// How many rows ahead they are fetched to be rounded.
const AHEAD: usize = 8;

/// How long the steps are.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    pub rows: f32,
    pub heads: f32,
    /// What is left of a row's squared gradients after one more use.
    pub fading: f32,
}

/// What is known of how a row has been learning.
#[derive(Clone, Copy, Debug, Default)]
struct Wear {
    /// A fading sum of its squared gradients, by whose root its steps are divided.
    squares: f32,
    /// How many samples have used it.
    uses: u32,
    is_changed: bool,
}

/// One head, learned by Adam.
struct Head<const LANES: usize, const HIDDEN: usize> {
    layers: Vec<[f32; LANES]>,
    /// The hidden units' weights by lane.
    transposed: [[f32; HIDDEN]; LANES],
    gradient: Vec<[f32; LANES]>,
    adam: Adam,
    samples: usize,
}

/// The weights as they are learned.
pub struct Descent<const LANES: usize, const HIDDEN: usize> {
    /// In the network's order.
    rows: LargeArray<[f32; LANES]>,
    wear: Vec<Wear>,
    /// The rows that the network has yet to be given.
    changed: Vec<u32>,
    heads: Vec<Head<LANES, HIDDEN>>,
}

/// No rows, and heads with small random weights, which start at a hazard of about 5%.
pub fn untrained<const LANES: usize, const HIDDEN: usize>(
    (features, heads): (usize, usize),
    random: &mut impl Rng,
) -> std::io::Result<Nnue<LANES, HIDDEN>> {
    let most = 1.6 / (LANES as f32).sqrt();
    let mut layers = vec![[0.0; LANES]; HIDDEN + 2];
    layers.as_flattened_mut().fill_with(|| random.random_range(-most..most));
    let rest = &mut layers[HIDDEN + 1];
    rest[..HIDDEN].fill(0.0);
    rest[2 * HIDDEN..].fill(0.0);
    rest[2 * HIDDEN] = -3.0;
    Nnue::new(features, features, layers.repeat(heads))
}

/// Gives a feature a row of small random weights, so that the lanes learn different things.
pub fn scatter<const LANES: usize, const HIDDEN: usize>(
    nnue: &mut Nnue<LANES, HIDDEN>,
    feature: u32,
    random: &mut impl Rng,
) {
    let slot = nnue.slot(feature) as usize;
    nnue.rows[slot] = std::array::from_fn(|_| random.random_range(-128..=128));
}

impl<const LANES: usize, const HIDDEN: usize> Descent<LANES, HIDDEN> {
    pub fn new(nnue: &Nnue<LANES, HIDDEN>) -> std::io::Result<Self> {
        let (rows, heads) = (LargeArray::zeroed(nnue.slots.len() + 1)?, nnue.layers().chunks(HIDDEN + 2));
        let mut descent =
            Self { rows, wear: Vec::new(), changed: Vec::new(), heads: heads.map(Head::new).collect() };
        descent.adopt_new_rows(nnue);
        Ok(descent)
    }

    /// Takes over the rows that were added to the network since the last call.
    pub fn adopt_new_rows(&mut self, nnue: &Nnue<LANES, HIDDEN>) {
        for slot in self.wear.len()..=nnue.owners().len() {
            self.rows[slot] = nnue.rows[slot].map(|weight| f32::from(weight) / ROW_ONE);
            self.wear.push(Wear::default());
        }
    }

    /// Starts to fetch these rows.
    #[inline(always)]
    pub fn prefetch(&self, slots: &[u32]) {
        for &slot in slots {
            self.rows[slot as usize].chunks_exact(16).for_each(|line| prefetch(line.as_ptr()));
            prefetch(&self.wear[slot as usize]);
        }
    }

    /// Learns one sample, which has these rows and this head. `error` is given its hazard as it is now.
    #[inline(always)]
    pub fn step(&mut self, slots: &[u32], head: usize, error: impl FnOnce(f32) -> f32, rates: Rates) {
        let (rows, wear, mut sum) = (&mut self.rows[..], &mut self.wear[..], [0.0; LANES]);
        for &slot in slots {
            add(&mut sum, &rows[slot as usize], 1.0);
        }
        let gradient = self.heads[head].learn(&sum, error, rates.heads);
        // A step is the same for each lane, however many there are.
        let square = dot(&gradient, &gradient) * (64.0 / LANES as f32);
        for slots in slots.chunks(32) {
            let mut steps = [1.0; 32];
            for (&slot, step) in slots.iter().zip(&mut steps) {
                let wear = &mut wear[slot as usize];
                wear.squares = wear.squares * rates.fading + square;
                wear.uses = wear.uses.saturating_add(1);
                if !std::mem::replace(&mut wear.is_changed, true) {
                    self.changed.push(slot);
                }
                *step = wear.squares;
            }
            for step in &mut steps {
                *step = rates.rows / (*step + LEAST_SQUARES).sqrt();
            }
            for (&slot, step) in slots.iter().zip(steps) {
                add(&mut rows[slot as usize], &gradient, step);
            }
        }
    }

    /// Copies what was learned to the network. Returns whether the weights still mean something.
    #[inline(always)]
    pub fn publish(&mut self, nnue: &mut Nnue<LANES, HIDDEN>) -> bool {
        let (Self { rows, wear, changed, .. }, wholes) = (&mut *self, nnue.rows_mut());
        for (index, &slot) in changed.iter().enumerate() {
            if let Some(&next) = changed.get(index + AHEAD) {
                rows[next as usize].chunks_exact(16).for_each(|line| prefetch(line.as_ptr()));
                wholes[next as usize].chunks_exact(32).for_each(|line| prefetch(line.as_ptr()));
                prefetch(&wear[next as usize]);
            }
            wear[slot as usize].is_changed = false;
            for (whole, weight) in wholes[slot as usize].iter_mut().zip(&rows[slot as usize]) {
                // Adding 1.5 * 2^23 leaves the nearest whole number in the low bits.
                *whole = (weight * ROW_ONE + 12_582_912.0).to_bits() as i16;
            }
        }
        changed.clear();
        nnue.set_layers(self.heads.iter().flat_map(|head| &head.layers).copied().collect());
        nnue.layers().as_flattened().iter().all(|weight| weight.abs() < 100.0)
    }

    /// The step to which an export rounds a row, after training on so many `samples`. An error in a row costs in
    /// proportion to its uses, so the fewest bits for a given cost come of steps that fall with the root of the uses.
    pub fn rounding(&self, slot: usize, samples: u64, detail: f32) -> u16 {
        let share = self.wear[slot].uses as f32 / samples as f32;
        let step = (0.25 / (detail * share.sqrt())).clamp(2.0, 2048.0);
        // Only the first three bits are kept, so that many rows share a step.
        f32::from_bits(step.to_bits() & 0xffc0_0000) as u16
    }

    /// Adds each feature's wear to a checkpoint. `renumber` is that of [`Nnue::add_to`].
    pub fn add_to<'a>(
        &self,
        contents: Contents<'a>,
        nnue: &Nnue<LANES, HIDDEN>,
        renumber: fn(u32) -> u32,
    ) -> Contents<'a> {
        let count = nnue.slots.len();
        let (mut squares, mut uses) = (vec![0.0; count], vec![0; count]);
        for (wear, &feature) in self.wear[1..].iter().zip(nnue.owners()) {
            let at = renumber(feature) as usize;
            (squares[at], uses[at]) = (wear.squares, wear.uses);
        }
        contents.tensor_from("training.squares", &[count], squares).tensor_from(
            "training.uses",
            &[count],
            uses,
        )
    }

    /// Takes that wear back from a checkpoint.
    pub fn resume(
        &mut self,
        file: &mut WeightFile,
        nnue: &Nnue<LANES, HIDDEN>,
        renumber: fn(u32) -> u32,
    ) -> Result<(), StoreError> {
        let squares = file.take_shaped::<f32>("training.squares", &[nnue.slots.len()])?;
        let uses = file.take_shaped::<u32>("training.uses", &[nnue.slots.len()])?;
        for (wear, &feature) in self.wear[1..].iter_mut().zip(nnue.owners()) {
            let at = renumber(feature) as usize;
            (wear.squares, wear.uses) = (squares[at], uses[at]);
        }
        Ok(())
    }
}

impl<const LANES: usize, const HIDDEN: usize> Head<LANES, HIDDEN> {
    /// The samples to one step, which costs in proportion to the lanes.
    const BATCH: usize = 2 * LANES;

    fn new(layers: &[[f32; LANES]]) -> Self {
        let (gradient, adam) =
            (vec![[0.0; LANES]; HIDDEN + 2], Adam::new(layers.as_flattened().len(), 1.0, 1e-12));
        Self { layers: layers.to_vec(), transposed: transposed(layers), gradient, adam, samples: 0 }
    }

    /// Learns one sample, and returns the way in which the sum of its rows should move.
    #[inline(always)]
    fn learn(&mut self, sum: &[f32; LANES], error: impl FnOnce(f32) -> f32, rate: f32) -> [f32; LANES] {
        let (layers, gradient) = (&self.layers[..HIDDEN + 2], &mut self.gradient[..HIDDEN + 2]);
        let (linear, rest) = (HIDDEN, HIDDEN + 1);
        let (mut inputs, mut quarters) = ([0.0; LANES], [[0.0; HIDDEN]; 4]);
        for (input, &lane) in inputs.iter_mut().zip(sum) {
            *input = if lane > 0.0 { lane } else { 0.0 };
        }
        // Four sums that do not wait for each other. With sixteen units at a time, the compiler uses vectors.
        for (part, quarter) in quarters.iter_mut().enumerate() {
            for (at, units) in quarter.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let mut sums = [0.0; 16];
                for (inputs, weights) in inputs.chunks_exact(4).zip(self.transposed.chunks_exact(4)) {
                    add(&mut sums, &weights[part].as_chunks().0[at], inputs[part]);
                }
                *units = sums;
            }
        }
        let (mut units, mut outputs) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            let total = (quarters[0][unit] + quarters[1][unit]) + (quarters[2][unit] + quarters[3][unit]);
            units[unit] = (total + layers[rest][unit]).max(0.0);
            outputs[unit] = layers[rest][HIDDEN + unit];
        }
        let error =
            error(sigmoid(dot(&units, &outputs) + dot(&inputs, &layers[linear]) + layers[rest][2 * HIDDEN]));

        let mut back = [0.0; LANES];
        add(&mut back, &layers[linear], error);
        add(&mut gradient[linear], &inputs, error);
        gradient[rest][2 * HIDDEN] += error;
        let mut alive = (0..HIDDEN).fold(0u32, |alive, unit| alive | u32::from(units[unit] > 0.0) << unit);
        while alive != 0 {
            let unit = alive.trailing_zeros() as usize % HIDDEN;
            alive &= alive - 1;
            let share = error * outputs[unit];
            add(&mut back, &layers[unit], share);
            add(&mut gradient[unit], &inputs, share);
            gradient[rest][unit] += share;
            gradient[rest][HIDDEN + unit] += error * units[unit];
        }
        for (back, &lane) in back.iter_mut().zip(sum) {
            *back = if lane > 0.0 { *back } else { 0.0 };
        }
        self.samples += 1;
        if self.samples == Self::BATCH {
            self.adam.step(self.layers.as_flattened_mut(), self.gradient.as_flattened_mut(), rate);
            (self.transposed, self.samples) = (transposed(&self.layers), 0);
        }
        back
    }
}

#[inline(always)]
fn transposed<const LANES: usize, const HIDDEN: usize>(layers: &[[f32; LANES]]) -> [[f32; HIDDEN]; LANES] {
    std::array::from_fn(|lane| std::array::from_fn(|unit| layers[unit][lane]))
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for index in 0..N {
        sum[index] += terms[index] * factor;
    }
}

/// In eight running sums, which is the order that vector instructions can keep.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.chunks_exact(8).zip(b.chunks_exact(8)) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}
