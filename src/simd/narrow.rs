//! 128-bit vectors, which `wide` turns into NEON, SSE or WebAssembly.
#![allow(unsafe_code, reason = "on x86-64 a byte shuffle needs a check at run time")]

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16, u16x8};

use super::Simd;

/// `SHUFFLES` is false only on the oldest x86-64, which looks bytes up one by one.
#[derive(Clone, Copy, Debug)]
pub struct Narrow<const SHUFFLES: bool>(());

impl<const SHUFFLES: bool> Narrow<SHUFFLES> {
    /// # Safety
    /// On x86-64, `SHUFFLES` needs SSSE3.
    #[inline(always)]
    pub unsafe fn new() -> Self {
        Self(())
    }
}

impl<const SHUFFLES: bool> Simd for Narrow<SHUFFLES> {
    type Vector = i32x4;

    #[inline(always)]
    fn look_up(self, table: u8x16, indices: u8x16) -> u8x16 {
        #[cfg(target_arch = "x86_64")]
        if SHUFFLES {
            // SAFETY: see `new`.
            return cast(unsafe { std::arch::x86_64::_mm_shuffle_epi8(cast(table), cast(indices)) });
        }
        table.swizzle_relaxed(indices)
    }

    #[inline(always)]
    fn look_up_all(self, table: u8x16, indices: i32x4) -> i32x4 {
        cast(self.look_up(table, cast(indices)))
    }

    #[inline(always)]
    fn join_digits(self, digits: i32x4) -> i32x4 {
        let digits: u16x8 = cast(digits);
        let pairs: i16x8 = cast((digits | digits >> 4) & u16x8::splat(0xff));
        pairs.dot(cast(i32x4::splat(0x0100_0001)))
    }

    #[inline(always)]
    fn add_i16(self, a: i32x4, b: i32x4) -> i32x4 {
        cast(halves(a) + halves(b))
    }

    #[inline(always)]
    fn max_i16(self, a: i32x4, b: i32x4) -> i32x4 {
        cast(halves(a).max(halves(b)))
    }

    #[inline(always)]
    fn add_products(self, sums: i32x4, a: i32x4, b: i32x4) -> i32x4 {
        sums + halves(a).dot(halves(b))
    }

    #[inline(always)]
    fn splat_i32(self, number: i32) -> i32x4 {
        i32x4::splat(number)
    }

    #[inline(always)]
    fn add_i32(self, a: i32x4, b: i32x4) -> i32x4 {
        a + b
    }

    #[inline(always)]
    fn max_i32(self, a: i32x4, b: i32x4) -> i32x4 {
        a.max(b)
    }

    #[inline(always)]
    fn mul_i32(self, a: i32x4, b: i32x4) -> i32x4 {
        a * b
    }

    #[inline(always)]
    fn shift_right_i32(self, lanes: i32x4, bits: i32) -> i32x4 {
        lanes >> bits
    }

    #[inline(always)]
    fn total_i32(self, lanes: i32x4) -> i32 {
        lanes.to_array().into_iter().fold(0, i32::wrapping_add)
    }
}

#[inline(always)]
fn halves(lanes: i32x4) -> i16x8 {
    cast(lanes)
}
