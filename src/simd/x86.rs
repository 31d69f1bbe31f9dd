//! The wider vectors of x86-64.
#![allow(unsafe_code, reason = "these instructions need a check at run time")]

use std::arch::x86_64::*;

use bytemuck::cast;
use wide::u8x16;

use super::Simd;

/// Declares a width, with the instructions for each operation.
macro_rules! vectors {
    ($name:ident: $vector:ty; $(fn $operation:ident($($argument:ident: $kind:ty),+) -> $result:ty = $body:expr;)+) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            /// # Safety
            /// The CPU must have the [level](crate::cpu::Level) of this name.
            #[inline(always)]
            pub unsafe fn new() -> Self {
                Self(())
            }
        }

        impl Simd for $name {
            type Vector = $vector;

            #[inline(always)]
            fn look_up(self, table: u8x16, indices: u8x16) -> u8x16 {
                // SAFETY: `self` proves that the instruction exists.
                cast(unsafe { _mm_shuffle_epi8(cast(table), cast(indices)) })
            }

            $(#[inline(always)]
            fn $operation(self, $($argument: $kind),+) -> $result {
                // SAFETY: as above, and none of them touches memory.
                unsafe { $body }
            })+
        }
    };
}

vectors! {
    Avx2: __m256i;
    fn look_up_all(table: u8x16, indices: __m256i) -> __m256i =
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(table)), indices);
    fn join_digits(digits: __m256i) -> __m256i =
        _mm256_madd_epi16(_mm256_maddubs_epi16(digits, _mm256_set1_epi16(0x1001)), _mm256_set1_epi32(0x0100_0001));
    fn add_i16(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi16(a, b);
    fn max_i16(a: __m256i, b: __m256i) -> __m256i = _mm256_max_epi16(a, b);
    fn add_products(sums: __m256i, a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi32(sums, _mm256_madd_epi16(a, b));
    fn splat_i32(number: i32) -> __m256i = _mm256_set1_epi32(number);
    fn add_i32(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi32(a, b);
    fn max_i32(a: __m256i, b: __m256i) -> __m256i = _mm256_max_epi32(a, b);
    fn mul_i32(a: __m256i, b: __m256i) -> __m256i = _mm256_mullo_epi32(a, b);
    fn shift_right_i32(lanes: __m256i, bits: i32) -> __m256i = _mm256_sra_epi32(lanes, _mm_cvtsi32_si128(bits));
    fn total_i32(lanes: __m256i) -> i32 = {
        let halves = _mm_add_epi32(_mm256_castsi256_si128(lanes), _mm256_extracti128_si256::<1>(lanes));
        cast::<_, wide::i32x4>(halves).reduce_add()
    };
}

vectors! {
    Avx512: __m512i;
    fn look_up_all(table: u8x16, indices: __m512i) -> __m512i =
        _mm512_shuffle_epi8(_mm512_broadcast_i32x4(cast(table)), indices);
    fn join_digits(digits: __m512i) -> __m512i =
        _mm512_madd_epi16(_mm512_maddubs_epi16(digits, _mm512_set1_epi16(0x1001)), _mm512_set1_epi32(0x0100_0001));
    fn add_i16(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi16(a, b);
    fn max_i16(a: __m512i, b: __m512i) -> __m512i = _mm512_max_epi16(a, b);
    fn add_products(sums: __m512i, a: __m512i, b: __m512i) -> __m512i = _mm512_dpwssd_epi32(sums, a, b);
    fn splat_i32(number: i32) -> __m512i = _mm512_set1_epi32(number);
    fn add_i32(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi32(a, b);
    fn max_i32(a: __m512i, b: __m512i) -> __m512i = _mm512_max_epi32(a, b);
    fn mul_i32(a: __m512i, b: __m512i) -> __m512i = _mm512_mullo_epi32(a, b);
    fn shift_right_i32(lanes: __m512i, bits: i32) -> __m512i = _mm512_sra_epi32(lanes, _mm_cvtsi32_si128(bits));
    fn total_i32(lanes: __m512i) -> i32 = _mm512_reduce_add_epi32(lanes);
}
