//! The features and the head in AVX2. Each gives exactly what its `portable` twin gives.
#![allow(unsafe_code, reason = "the compiler does not find byte shuffles and paired multiplies by itself")]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::features::{
    ACTIVE, ARMS, FIRST_STAGE, FIRSTS, Features, GROUPS, LABELS, LARGE, LAST_STAGE, PULLS, SOURCES, UNITS,
    head, upright,
};
use super::head::{HIDDEN_SHIFT, Head};
use super::{LANES, Row};
use crate::board::Packed;
use crate::cpu::Cpu;

/// The vectors in a row.
const PARTS: usize = LANES / 16;

/// Proof that the CPU has AVX2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn of(cpu: Cpu) -> Option<Self> {
        cpu.has_avx2().then_some(Self(()))
    }

    #[inline(always)]
    pub fn features(self, Packed(board): Packed) -> Features {
        // SAFETY: `self` proves that the instructions exist, and none of them touches memory.
        unsafe {
            let bytes = _mm_cvtsi64_si128(board as i64);
            let ranks =
                _mm_and_si128(_mm_unpacklo_epi8(bytes, _mm_srli_epi64::<4>(bytes)), _mm_set1_epi8(15));
            let halves: [u64; 2] =
                cast(_mm_sad_epu8(_mm_shuffle_epi8(cast(UNITS), ranks), _mm_setzero_si128()));
            let stage = ((halves[0] + halves[1]) as usize).min(LAST_STAGE);
            let large = _mm_movemask_epi8(_mm_cmpgt_epi8(ranks, _mm_set1_epi8(LARGE as i8 - 1)));

            let labels = _mm_shuffle_epi8(cast(LABELS[stage]), ranks);
            let pulls = _mm_shuffle_epi8(cast(PULLS), labels);
            let moments = _mm_hadd_epi16(
                _mm_maddubs_epi16(pulls, cast(ARMS[0])),
                _mm_maddubs_epi16(pulls, cast(ARMS[1])),
            );
            let moments: [i32; 4] = cast(_mm_madd_epi16(moments, _mm_set1_epi16(1)));
            let sources = SOURCES[upright(moments[0] + moments[1], moments[2] + moments[3])];
            let image = _mm256_broadcastsi128_si256(_mm_shuffle_epi8(labels, cast(sources)));

            let (groups, firsts): ([__m256i; 3], [__m256i; 3]) = (cast(GROUPS), cast(FIRSTS));
            let mut active = [(FIRST_STAGE + stage) as u32; ACTIVE];
            for part in 0..3 {
                let pairs =
                    _mm256_maddubs_epi16(_mm256_shuffle_epi8(image, groups[part]), _mm256_set1_epi16(0x1001));
                let indices = _mm256_madd_epi16(pairs, _mm256_set1_epi32(0x0100_0001));
                let features: [u32; 8] = cast(_mm256_add_epi32(indices, firsts[part]));
                active[8 * part..][..8].copy_from_slice(&features);
            }
            Features { active, stage: stage as u8, head: head(large.count_ones()) }
        }
    }

    #[inline(always)]
    pub fn sum<'a>(self, rows: impl Iterator<Item = &'a Row>) -> Row {
        // SAFETY: as above.
        unsafe {
            let mut sum = [_mm256_setzero_si256(); PARTS];
            for row in rows {
                let row: [__m256i; PARTS] = cast(*row);
                for part in 0..PARTS {
                    sum[part] = _mm256_add_epi16(sum[part], row[part]);
                }
            }
            for part in &mut sum {
                *part = _mm256_max_epi16(*part, _mm256_setzero_si256());
            }
            cast(sum)
        }
    }

    #[inline(always)]
    pub fn output(self, head: &Head, inputs: &Row) -> i32 {
        // SAFETY: as above.
        unsafe {
            let zero = _mm256_setzero_si256();
            let ([parts, linear], mut output): ([[__m256i; PARTS]; 2], _) =
                ([cast(*inputs), cast(head.linear)], zero);
            for part in 0..PARTS {
                output = _mm256_add_epi32(output, _mm256_madd_epi16(parts[part], linear[part]));
            }
            // From memory a broadcast is a mere load; from a register it would take two shuffles.
            let pairs = std::hint::black_box(inputs).as_chunks::<2>().0;
            // The even and the odd pairs have sums of their own, which halves the chain of additions.
            let mut sums: [[__m256i; 2]; 2] = [cast(head.biases), [zero; 2]];
            for (pairs, weights) in pairs.chunks_exact(2).zip(head.hidden.chunks_exact(2)) {
                for (odd, units) in sums.iter_mut().enumerate() {
                    let (pair, weights): (_, [__m256i; 2]) =
                        (_mm256_set1_epi32(cast(pairs[odd])), cast(weights[odd]));
                    units[0] = _mm256_add_epi32(units[0], _mm256_madd_epi16(pair, weights[0]));
                    units[1] = _mm256_add_epi32(units[1], _mm256_madd_epi16(pair, weights[1]));
                }
            }
            let units = [_mm256_add_epi32(sums[0][0], sums[1][0]), _mm256_add_epi32(sums[0][1], sums[1][1])];
            let weights: [__m256i; 2] = cast(head.outputs);
            for half in 0..2 {
                let units = _mm256_max_epi32(_mm256_srai_epi32::<HIDDEN_SHIFT>(units[half]), zero);
                output = _mm256_add_epi32(output, _mm256_mullo_epi32(units, weights[half]));
            }
            cast::<_, [i32; 8]>(output).into_iter().fold(0, i32::wrapping_add)
        }
    }
}
