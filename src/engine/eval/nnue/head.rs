//! The layers after the sum of rows: a small hidden layer, with a linear path beside it.

use bytemuck::cast_slice;

use super::ROW_ONE;
use crate::simd::Simd;

const HIDDEN_ONE: f32 = 2048.0;
/// Brings a hidden unit to the scale of [`LINEAR_ONE`], so that both paths add up in one scale.
const HIDDEN_SHIFT: i32 = 9;
const LINEAR_ONE: f32 = 4096.0;

/// A head in whole numbers, whose sums are the same in any order and so on any CPU.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Head<const LANES: usize, const HIDDEN: usize> {
    /// For each two lanes in turn, the two weights of each hidden unit.
    hidden: [[i16; HIDDEN]; LANES],
    linear: [i16; LANES],
    biases: [i32; HIDDEN],
    outputs: [i32; HIDDEN],
    output_bias: f32,
}

impl<const LANES: usize, const HIDDEN: usize> Head<LANES, HIDDEN> {
    /// From its [layers](super::Nnue::LAYERS).
    pub(super) fn new(layers: &[[f32; LANES]]) -> Self {
        use std::array::from_fn;
        let (whole, rest) = (|weight: f32, one: f32| (weight * one).round(), &layers[HIDDEN + 1]);
        let weight = |at: usize| layers[at / 2 % HIDDEN][at / (2 * HIDDEN) * 2 + at % 2];
        Self {
            hidden: from_fn(|row| from_fn(|at| whole(weight(row * HIDDEN + at), HIDDEN_ONE) as i16)),
            linear: layers[HIDDEN].map(|weight| whole(weight, LINEAR_ONE) as i16),
            biases: from_fn(|unit| whole(rest[unit], ROW_ONE * HIDDEN_ONE) as i32),
            outputs: from_fn(|unit| whole(rest[HIDDEN + unit], ROW_ONE) as i32),
            output_bias: rest[2 * HIDDEN],
        }
    }

    /// The log-odds for a sum of rows, of which what is negative has been cut off.
    #[inline(always)]
    pub fn logit<S: Simd>(&self, simd: S, inputs: &[i16; LANES]) -> f32 {
        // Each sum waits for its last addition, so several are kept going: with wide vectors, by taking pairs in turn.
        let (zero, parts) = (simd.splat_i32(0), simd.parts::<[i32; HIDDEN]>());
        let sums = &mut [zero; HIDDEN][..HIDDEN / 4];
        for (part, sum) in sums[..parts].iter_mut().enumerate() {
            *sum = simd.load(&self.biases, part);
        }
        let (pairs, turns) = (cast_slice::<_, [i16; 2]>(inputs), sums.len() / parts);
        for (round, pairs) in pairs.chunks_exact(turns).enumerate() {
            for (at, sum) in sums.iter_mut().enumerate() {
                let pair = simd.splat_i32(bytemuck::cast(pairs[at / parts]));
                *sum = simd.add_products(*sum, pair, simd.load(&self.hidden, round * turns * parts + at));
            }
        }
        let mut output = zero;
        for part in 0..simd.parts::<[i16; LANES]>() {
            output = simd.add_products(output, simd.load(inputs, part), simd.load(&self.linear, part));
        }
        for part in 0..parts {
            let mut units = sums[part];
            for turn in 1..turns {
                units = simd.add_i32(units, sums[turn * parts + part]);
            }
            let units = simd.max_i32(simd.shift_right_i32(units, HIDDEN_SHIFT), zero);
            output = simd.add_i32(output, simd.mul_i32(units, simd.load(&self.outputs, part)));
        }
        simd.total_i32(output) as f32 * (1.0 / (ROW_ONE * LINEAR_ONE)) + self.output_bias
    }
}

/// The logistic function, to five digits. The system's `exp` differs between platforms, and games would too.
#[inline(always)]
pub fn sigmoid(logit: f32) -> f32 {
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let power = (-logit * std::f32::consts::LOG2_E).clamp(-30.0, 30.0);
    let rounded = power + ROUNDER;
    let x = (power - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    1.0 / (1.0 + f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23)))
}

/// The inverse of [`sigmoid`], and as much the same on every platform.
pub fn logit(chance: f32) -> f32 {
    let odds = (chance / (1.0 - chance)).clamp(1e-12, 1e12).to_bits();
    let (power, fraction) = ((odds >> 23) as f32 - 127.0, f32::from_bits(odds & 0x7f_ffff | 0x3f80_0000));
    let x = (fraction - 1.0) / (fraction + 1.0);
    let square = x * x;
    power * std::f32::consts::LN_2 + 2.0 * x * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}
