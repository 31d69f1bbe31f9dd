//! The layers after the sum of rows: a small hidden layer, with a linear path beside it.

use bytemuck::must_cast_ref;

use super::{LANES, ROW_ONE, Row};
use crate::simd::Simd;

/// The width of the hidden layer.
pub const HIDDEN: usize = 16;

/// A head as it is learned and stored: the weights of each hidden unit, those of the linear path, and then one row
/// with the units' biases, their weights in the output, and the output's bias.
pub type Layers = [[f32; LANES]; HIDDEN + 2];
/// The row of [`Layers`] with the linear path.
pub const LINEAR: usize = HIDDEN;
/// The last row of [`Layers`].
pub const REST: usize = HIDDEN + 1;
/// Where the output's bias is in the last row.
pub const OUTPUT_BIAS: usize = 2 * HIDDEN;

const HIDDEN_ONE: f32 = 2048.0;
/// Brings a hidden unit to the scale of [`LINEAR_ONE`], so that both paths add up in one scale.
const HIDDEN_SHIFT: i32 = 9;
const LINEAR_ONE: f32 = 4096.0;

/// A head in whole numbers, whose sums are the same in any order and so on any CPU.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Head {
    /// For each two lanes, their weights in each hidden unit.
    pub hidden: [[[i16; 2]; HIDDEN]; LANES / 2],
    pub linear: Row,
    pub biases: [i32; HIDDEN],
    pub outputs: [i32; HIDDEN],
    pub output_bias: f32,
}

impl Head {
    pub fn new(layers: &Layers) -> Self {
        use std::array::from_fn;
        let whole = |weight: f32, one: f32| (weight * one).round();
        Self {
            hidden: from_fn(|pair| {
                from_fn(|unit| from_fn(|lane| whole(layers[unit][2 * pair + lane], HIDDEN_ONE) as i16))
            }),
            linear: layers[LINEAR].map(|weight| whole(weight, LINEAR_ONE) as i16),
            biases: from_fn(|unit| whole(layers[REST][unit], ROW_ONE * HIDDEN_ONE) as i32),
            outputs: from_fn(|unit| whole(layers[REST][HIDDEN + unit], ROW_ONE) as i32),
            output_bias: layers[REST][OUTPUT_BIAS],
        }
    }

    /// The log-odds for a sum of rows, of which what is negative has been cut off.
    #[inline(always)]
    pub fn logit<S: Simd>(&self, simd: S, inputs: &Row) -> f32 {
        // Each sum waits for its last addition, so four are kept going: with wide vectors, by taking pairs in turn.
        const SUMS: usize = 4;
        let (zero, parts) = (simd.splat_i32(0), simd.parts::<[i32; HIDDEN]>());
        let mut sums = [zero; SUMS];
        for (part, sum) in sums[..parts].iter_mut().enumerate() {
            *sum = simd.load(&self.biases, part);
        }
        let pairs: &[[i16; 2]; LANES / 2] = must_cast_ref(inputs);
        let turns = SUMS / parts;
        for (pairs, weights) in pairs.chunks_exact(turns).zip(self.hidden.chunks_exact(turns)) {
            for (at, sum) in sums.iter_mut().enumerate() {
                let pair = simd.splat_i32(bytemuck::cast(pairs[at / parts]));
                *sum = simd.add_products(*sum, pair, simd.load(&weights[at / parts], at % parts));
            }
        }
        let mut output = zero;
        for part in 0..simd.parts::<Row>() {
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
pub(super) fn logit(chance: f32) -> f32 {
    let odds = (chance / (1.0 - chance)).clamp(1e-12, 1e12).to_bits();
    let (power, fraction) = ((odds >> 23) as f32 - 127.0, f32::from_bits(odds & 0x7f_ffff | 0x3f80_0000));
    let x = (fraction - 1.0) / (fraction + 1.0);
    let square = x * x;
    power * std::f32::consts::LN_2 + 2.0 * x * (1.0 + square * (1.0 / 3.0 + square * (0.2 + square / 7.0)))
}
