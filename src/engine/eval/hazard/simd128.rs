//! The features and the head in WebAssembly's vectors. Each gives exactly what its `portable` twin gives.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::cast;

use super::features::{
    ACTIVE, ARMS, FIRST_STAGE, FIRSTS, Features, GROUPS, LABELS, LARGE, LAST_STAGE, PULLS, SOURCES, UNITS,
    head, upright,
};
use super::head::{HIDDEN, HIDDEN_SHIFT, Head};
use super::{LANES, Row};
use crate::board::Packed;

/// The vectors in a row.
const PARTS: usize = LANES / 8;

#[inline(always)]
fn total(lanes: v128) -> i32 {
    let halves = i32x4_add(lanes, i32x4_shuffle::<2, 3, 0, 1>(lanes, lanes));
    i32x4_extract_lane::<0>(halves).wrapping_add(i32x4_extract_lane::<1>(halves))
}

#[inline(always)]
pub fn features(Packed(board): Packed) -> Features {
    let (even, odd) = (u64x2_splat(board), u64x2_splat(board >> 4));
    let cells = i8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(even, odd);
    let ranks = v128_and(cells, u8x16_splat(15));
    let units = u16x8_extadd_pairwise_u8x16(u8x16_swizzle(cast(UNITS), ranks));
    let stage = (total(u32x4_extadd_pairwise_u16x8(units)) as usize).min(LAST_STAGE);
    let large = i8x16_bitmask(i8x16_gt(ranks, u8x16_splat(LARGE - 1)));

    let labels = u8x16_swizzle(cast(LABELS[stage]), ranks);
    let pulls = u8x16_swizzle(cast(PULLS), labels);
    let moment = |arms: v128| {
        let low = i32x4_dot_i16x8(u16x8_extend_low_u8x16(pulls), i16x8_extend_low_i8x16(arms));
        total(i32x4_add(low, i32x4_dot_i16x8(u16x8_extend_high_u8x16(pulls), i16x8_extend_high_i8x16(arms))))
    };
    let image = u8x16_swizzle(labels, cast(SOURCES[upright(moment(cast(ARMS[0])), moment(cast(ARMS[1])))]));

    let (groups, firsts): ([v128; 6], [v128; 6]) = (cast(GROUPS), cast(FIRSTS));
    let mut active = [(FIRST_STAGE + stage) as u32; ACTIVE];
    for part in 0..6 {
        let cells = u8x16_swizzle(image, groups[part]);
        let pairs = v128_and(v128_or(cells, u16x8_shr(cells, 4)), u16x8_splat(0xff));
        let indices = i32x4_dot_i16x8(pairs, u32x4_splat(0x0100_0001));
        active[4 * part..][..4].copy_from_slice(&cast::<_, [u32; 4]>(u32x4_add(indices, firsts[part])));
    }
    Features { active, stage: stage as u8, head: head(large.count_ones()) }
}

#[inline(always)]
pub fn sum<'a>(rows: impl Iterator<Item = &'a Row>) -> Row {
    let mut sum = [i16x8_splat(0); PARTS];
    for row in rows {
        let row: [v128; PARTS] = cast(*row);
        sum = from_fn(|part| i16x8_add(sum[part], row[part]));
    }
    cast(sum.map(|part| i16x8_max(part, i16x8_splat(0))))
}

#[inline(always)]
pub fn output(head: &Head, inputs: &Row) -> i32 {
    let ([parts, linear], zero): ([[v128; PARTS]; 2], _) =
        ([cast(*inputs), cast(head.linear)], i32x4_splat(0));
    let mut output =
        (0..PARTS).fold(zero, |sum, part| i32x4_add(sum, i32x4_dot_i16x8(parts[part], linear[part])));
    let mut units: [v128; HIDDEN / 4] = cast(head.biases);
    for (pair, weights) in inputs.as_chunks::<2>().0.iter().zip(&head.hidden) {
        let (pair, weights): (_, [v128; HIDDEN / 4]) = (i32x4_splat(cast(*pair)), cast(*weights));
        units = from_fn(|part| i32x4_add(units[part], i32x4_dot_i16x8(pair, weights[part])));
    }
    for (units, weights) in units.into_iter().zip(cast::<_, [v128; HIDDEN / 4]>(head.outputs)) {
        output =
            i32x4_add(output, i32x4_mul(i32x4_max(i32x4_shr(units, HIDDEN_SHIFT as u32), zero), weights));
    }
    total(output)
}
