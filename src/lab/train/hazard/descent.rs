//! Gradient descent on a copy of the weights in floating point.

use rand::{Rng, RngExt};

use super::episode::Sample;
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::hazard::{
    ACTIVE, FEATURES, FIRST_DENSE, HEADS, HIDDEN, LANES, LINEAR, Layers, Network, OUTPUT_BIAS, REST, ROW_ONE,
    sigmoid,
};
use crate::lab::train::adam::Adam;
use crate::memory::{LargeArray, prefetch};

type Lanes = [f32; LANES];

/// The rates at the start of a run.
const ROW_RATE: f32 = 0.4;
const HEAD_RATE: f32 = 0.0006;
/// Added to a row's squared gradients, so that a new row's first steps are not huge.
const LEAST_SQUARES: f32 = 3.0;
/// Samples to one step of a head.
const HEAD_BATCH: u32 = 128;
/// How many samples ahead rows are fetched.
const AHEAD: usize = 2;
/// Keeps one surprise from undoing much.
const MOST_ERROR: f32 = 3.0;

/// What is known of how a row has been learning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wear {
    /// A fading sum of its squared gradients, by whose root its steps are divided.
    pub squares: f32,
    /// How many samples have used it.
    pub uses: u32,
    is_changed: bool,
}

impl Wear {
    pub fn new(squares: f32, uses: u32) -> Self {
        Self { squares, uses, is_changed: false }
    }
}

/// One head, learned by Adam.
struct Head {
    layers: Layers,
    /// The hidden units' weights by lane.
    transposed: [[f32; HIDDEN]; LANES],
    gradient: Layers,
    adam: Adam,
    samples: u32,
}

/// The weights as they are learned.
pub struct Descent {
    /// In the network's order.
    rows: LargeArray<Lanes>,
    /// For each row.
    pub wear: Vec<Wear>,
    heads: Vec<Head>,
}

/// Small random weights, with a start at a hazard of about 5%.
pub fn untrained(random: &mut impl Rng, cpu: Cpu) -> std::io::Result<Network> {
    let mut layers: Layers = std::array::from_fn(|_| std::array::from_fn(|_| random.random_range(-0.2..0.2)));
    layers[REST][..HIDDEN].fill(0.0);
    layers[REST][OUTPUT_BIAS..].fill(0.0);
    layers[REST][OUTPUT_BIAS] = -3.0;
    let mut network = Network::new(&[layers; HEADS], cpu)?;
    for feature in FIRST_DENSE..FEATURES {
        let slot = network.slot(feature as u32);
        network.rows_mut()[slot as usize] = std::array::from_fn(|_| random.random_range(-128..=128));
    }
    Ok(network)
}

impl Descent {
    pub fn new(network: &mut Network) -> std::io::Result<Self> {
        let mut rows = LargeArray::<Lanes>::zeroed(FEATURES + 1)?;
        for (row, whole) in rows.iter_mut().zip(&*network.rows_mut()) {
            *row = whole.map(|weight| f32::from(weight) / ROW_ONE);
        }
        let wear = vec![Wear::default(); network.rows_mut().len()];
        Ok(Self { rows, wear, heads: network.layers().iter().map(Head::new).collect() })
    }

    /// Takes a step for each sample, at this share of the full rates, and copies the result to the network.
    /// `fading` is what is left of a row's squared gradients after one more use. Returns whether the weights still
    /// mean something.
    pub fn learn(&mut self, network: &mut Network, samples: &[Sample], pace: f32, fading: f32) -> bool {
        compiled_for!(
            Cpu::detect(),
            #[inline(always)]
            || self.take_steps(network, samples, pace, fading),
        )
    }

    #[inline(always)]
    fn take_steps(&mut self, network: &mut Network, samples: &[Sample], pace: f32, fading: f32) -> bool {
        let (row_rate, head_rate) = (ROW_RATE * pace, HEAD_RATE * pace);
        let mut boards = Vec::with_capacity(samples.len());
        for sample in samples {
            boards.push(network.features(sample.after));
        }
        for index in 0..boards.len() {
            if let Some(next) = boards.get(index + 2 * AHEAD) {
                network.prefetch_slots(next);
            }
            for feature in &mut boards[index].active {
                *feature = network.slot(*feature);
            }
        }
        self.wear.resize(network.rows_mut().len(), Wear::default());
        let (rows, wear, mut changed) = (&mut self.rows[..], &mut self.wear[..], Vec::<usize>::new());
        for (index, (features, sample)) in boards.iter().zip(samples).enumerate() {
            for &slot in boards.get(index + AHEAD).map_or(&[0; ACTIVE], |next| &next.active) {
                rows[slot as usize].chunks_exact(16).for_each(|line| prefetch(line.as_ptr()));
                prefetch(&wear[slot as usize]);
            }
            let mut sum = [0.0; LANES];
            for &slot in &features.active {
                add(&mut sum, &rows[slot as usize], 1.0);
            }
            let gradient = self.heads[usize::from(features.head)].learn(&sum, sample.target, head_rate);
            let square = dot(&gradient, &gradient);
            let mut steps = [1.0; ACTIVE.next_multiple_of(8)];
            for (&slot, step) in features.active.iter().zip(&mut steps) {
                let wear = &mut wear[slot as usize];
                wear.squares = wear.squares * fading + square;
                wear.uses = wear.uses.saturating_add(1);
                if !std::mem::replace(&mut wear.is_changed, true) {
                    changed.push(slot as usize);
                }
                *step = wear.squares;
            }
            for step in &mut steps {
                *step = row_rate / (*step + LEAST_SQUARES).sqrt();
            }
            for (&slot, step) in features.active.iter().zip(steps) {
                add(&mut rows[slot as usize], &gradient, step);
            }
        }
        let wholes = network.rows_mut();
        for (index, &slot) in changed.iter().enumerate() {
            if let Some(&next) = changed.get(index + 4 * AHEAD) {
                rows[next].chunks_exact(16).for_each(|line| prefetch(line.as_ptr()));
                wholes[next].chunks_exact(32).for_each(|line| prefetch(line.as_ptr()));
                prefetch(&wear[next]);
            }
            wear[slot].is_changed = false;
            for (whole, weight) in wholes[slot].iter_mut().zip(&rows[slot]) {
                // Adding 1.5 * 2^23 leaves the nearest whole number in the low bits.
                *whole = (weight * ROW_ONE + 12_582_912.0).to_bits() as i16;
            }
        }
        let layers = std::array::from_fn(|head| self.heads[head].layers);
        network.set_layers(&layers);
        layers.as_flattened().as_flattened().iter().all(|weight| weight.abs() < 100.0)
    }
}

impl Head {
    fn new(layers: &Layers) -> Self {
        let (gradient, adam) =
            ([[0.0; LANES]; HIDDEN + 2], Adam::new(layers.as_flattened().len(), 1.0, 1e-12));
        Self { layers: *layers, transposed: transposed(layers), gradient, adam, samples: 0 }
    }

    /// Learns one sample, and returns the way in which the sum of its rows should move.
    #[inline(always)]
    fn learn(&mut self, sum: &Lanes, target: f32, rate: f32) -> Lanes {
        let Self { layers, gradient, .. } = self;
        let (mut inputs, mut halves) = ([0.0; LANES], [[0.0; HIDDEN]; 4]);
        for (input, &lane) in inputs.iter_mut().zip(sum) {
            *input = if lane > 0.0 { lane } else { 0.0 };
        }
        for (inputs, weights) in inputs.chunks_exact(4).zip(self.transposed.chunks_exact(4)) {
            for part in 0..4 {
                add(&mut halves[part], &weights[part], inputs[part]);
            }
        }
        let (mut units, mut outputs) = ([0.0; HIDDEN], [0.0; HIDDEN]);
        for unit in 0..HIDDEN {
            let total = (halves[0][unit] + halves[1][unit]) + (halves[2][unit] + halves[3][unit]);
            units[unit] = (total + layers[REST][unit]).max(0.0);
            outputs[unit] = layers[REST][HIDDEN + unit];
        }
        let hazard =
            sigmoid(dot(&units, &outputs) + dot(&inputs, &layers[LINEAR]) + layers[REST][OUTPUT_BIAS]);
        // Cross-entropy alone would neglect the safe boards, on which nearly all moves are made.
        let error = ((target - hazard) / hazard.sqrt()).clamp(-MOST_ERROR, MOST_ERROR);

        let mut back = [0.0; LANES];
        add(&mut back, &layers[LINEAR], error);
        add(&mut gradient[LINEAR], &inputs, error);
        gradient[REST][OUTPUT_BIAS] += error;
        let mut alive = (0..HIDDEN).fold(0u32, |alive, unit| alive | u32::from(units[unit] > 0.0) << unit);
        while alive != 0 {
            let unit = alive.trailing_zeros() as usize % HIDDEN;
            alive &= alive - 1;
            let share = error * outputs[unit];
            add(&mut back, &layers[unit], share);
            add(&mut gradient[unit], &inputs, share);
            gradient[REST][unit] += share;
            gradient[REST][HIDDEN + unit] += error * units[unit];
        }
        for (back, &lane) in back.iter_mut().zip(sum) {
            *back = if lane > 0.0 { *back } else { 0.0 };
        }
        self.samples += 1;
        if self.samples == HEAD_BATCH {
            self.step(rate);
        }
        back
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        self.adam.step(self.layers.as_flattened_mut(), self.gradient.as_flattened_mut(), rate);
        (self.transposed, self.samples) = (transposed(&self.layers), 0);
    }
}

#[inline(always)]
fn transposed(layers: &Layers) -> [[f32; HIDDEN]; LANES] {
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
