//! The few operations on whole-number vectors that the networks need, at each width.
//!
//! A kernel is written once against [`Simd`], and [`with_vectors`] compiles it for each level of CPU. [`Narrow`] is NEON,
//! SSE and WebAssembly alike. Sums wrap, so they are the same in any order and at any width.

mod narrow;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Pod, cast};
pub use narrow::Narrow;
use wide::{i16x8, u8x16, u64x2};
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

/// As an index, it makes [`Simd::look_up`] give 0.
pub const NO_BYTE: u8 = 0x80;

/// A width of vector. A value is proof that the CPU has its instructions.
pub trait Simd: Copy {
    /// 16, 32 or 64 bytes.
    type Vector: Pod;

    /// The bytes of `table` at these indices. Each is under 16, or [`NO_BYTE`].
    fn look_up(self, table: u8x16, indices: u8x16) -> u8x16;
    /// The same for a whole vector of indices.
    fn look_up_all(self, table: u8x16, indices: Self::Vector) -> Self::Vector;
    /// In each 32-bit lane, the number whose four hexadecimal digits are the lane's bytes.
    fn join_digits(self, digits: Self::Vector) -> Self::Vector;

    fn add_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max_i16(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Adds to each 32-bit lane the products of the two 16-bit lanes of `a` and `b` that lie in it.
    fn add_products(self, sums: Self::Vector, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn splat_i32(self, number: i32) -> Self::Vector;
    fn add_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_i32(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Keeps the sign.
    fn shift_right_i32(self, lanes: Self::Vector, bits: i32) -> Self::Vector;
    fn total_i32(self, lanes: Self::Vector) -> i32;

    /// How many vectors a value fills.
    #[inline(always)]
    fn parts<T>(self) -> usize {
        size_of::<T>() / size_of::<Self::Vector>()
    }

    /// One of them.
    #[inline(always)]
    fn load<T: Pod>(self, value: &T, part: usize) -> Self::Vector {
        let width = size_of::<Self::Vector>();
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(value)[part * width..][..width])
    }

    /// Replaces one of them.
    #[inline(always)]
    fn store<T: Pod>(self, value: &mut T, part: usize, vector: Self::Vector) {
        let width = size_of::<Self::Vector>();
        bytemuck::bytes_of_mut(value)[part * width..][..width].copy_from_slice(bytemuck::bytes_of(&vector));
    }
}

/// The sixteen hexadecimal digits of a word, from the lowest, a byte each.
#[inline(always)]
pub fn digits(word: u64) -> u8x16 {
    let low = u64x2::new([word, 0]);
    u8x16::unpack_low(cast(low), cast(low >> 4)) & u8x16::splat(15)
}

/// The sum of sixteen bytes.
#[inline(always)]
pub fn total_u8(bytes: u8x16) -> u16 {
    (i16x8::from_u8x16_low(bytes) + i16x8::from_u8x16_high(bytes)).reduce_add().cast_unsigned()
}

/// `with_vectors!(cpu, |simd| work)` does the work in a function of its own, with the widest [`Simd`] that the CPU has.
/// What it calls must be `#[inline(always)]`. It is compiled four times on x86-64, so keep it out of generic functions.
macro_rules! with_vectors {
    ($cpu:expr, |$simd:ident| $work:expr $(,)?) => {{
        use $crate::cpu::Level;
        use $crate::simd::{self, with_vectors};
        match $cpu.level() {
            #[cfg(not(target_arch = "x86_64"))]
            Level::Baseline => with_vectors!(@ baseline, simd::Narrow<true>, $simd, $work),
            #[cfg(target_arch = "x86_64")]
            Level::Sse2 => with_vectors!(@ sse2, simd::Narrow<false>, $simd, $work),
            #[cfg(target_arch = "x86_64")]
            Level::Baseline => with_vectors!(@ baseline, simd::Narrow<true>, $simd, $work, "ssse3"),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => with_vectors!(@ avx2, simd::Avx2, $simd, $work, "avx2,bmi1,bmi2,popcnt,lzcnt"),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => with_vectors!(
                @ avx512, simd::Avx512, $simd, $work, "avx512f,avx512bw,avx512vl,avx512vnni,bmi1,bmi2,popcnt,lzcnt"
            ),
        }
    }};
    (@ $name:ident, $vectors:ty, $simd:ident, $work:expr $(, $features:literal)?) => {{
        $(#[target_feature(enable = $features)])?
        #[inline(never)]
        #[allow(unsafe_code, reason = "only a CPU that has these vectors may run it")]
        unsafe fn $name<T>(work: impl FnOnce($vectors) -> T) -> T {
            // SAFETY: the caller's promise.
            work(unsafe { <$vectors>::new() })
        }
        #[inline(always)]
        #[allow(unsafe_code, reason = "the level was checked")]
        fn call<T>(work: impl FnOnce($vectors) -> T) -> T {
            // SAFETY: a level exists only where its features were found.
            unsafe { $name(work) }
        }
        call(
            #[inline(always)]
            |$simd| $work,
        )
    }};
}
pub(crate) use with_vectors;
