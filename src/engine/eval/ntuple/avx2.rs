//! A tuple's eight indices at once, on boards of up to 16 cells: two byte shuffles pick the cells of all
//! eight images. The weights are then fetched one by one, because gather instructions are slower on
//! AMD, and three times slower on Intel chips whose microcode guards against Downfall.
#![allow(unsafe_code, reason = "AVX2 needs a check at run time, and the weights' bounds are checked once")]

use std::arch::x86_64::*;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use super::tuples::{IMAGES, MAX_TUPLES};
use super::{Indices, TupleImages};
use crate::cpu::Cpu;
use crate::memory::prefetch;

/// Proof that this CPU has AVX2, and that every index of these tables is inside the weights.
#[derive(Debug)]
pub struct Kernel {
    tables: Vec<Shuffles>,
    /// The number of weights that the tables reach into.
    reach: usize,
}

#[derive(Debug)]
struct Shuffles {
    cells: [__m256i; 2],
    start: __m256i,
    /// Where the symbols' high halves start in an index.
    high_shift: __m256i,
}

impl Kernel {
    pub(super) fn new(tables: &[TupleImages], cpu: Cpu) -> Option<Self> {
        let shuffles = |table: &TupleImages| {
            // A set top bit shuffles in a zero. The order is the one that packing two vectors undoes.
            let mut bytes = [[0x80_u8; 8]; IMAGES];
            for (bytes, image) in bytes.iter_mut().zip([0, 1, 4, 5, 2, 3, 6, 7]) {
                bytes[..table.cells[image].len()].copy_from_slice(&table.cells[image]);
            }
            Shuffles {
                cells: bytemuck::cast(bytes),
                start: bytemuck::cast([table.start; 8]),
                high_shift: bytemuck::cast([2 * table.cells[0].len() as u32; 8]),
            }
        };
        let end = |table: &TupleImages| table.start as usize + super::tuples::table_length(&table.cells[0]);
        let reach = tables.iter().map(end).max()?;
        cpu.has_avx2().then(|| Self { tables: tables.iter().map(shuffles).collect(), reach })
    }

    /// For each board, the sum of the weights that it selects.
    ///
    /// Most weights come from memory. A prefetch, unlike a load, does not hold up the instructions behind
    /// it, so asking for all of them first makes play a quarter faster.
    #[inline(always)]
    pub fn sums<const N: usize>(&self, weights: &[AtomicI16], boards: [Ranks; N]) -> [i32; N] {
        assert!(weights.len() >= self.reach && self.tables.len() <= MAX_TUPLES);
        let mut selected = [MaybeUninit::<[__m256i; N]>::uninit(); MAX_TUPLES];
        let selected = &mut selected[..self.tables.len()];
        // SAFETY: a kernel exists only where AVX2 does. `Ranks` holds only symbols under 16, so each
        // index is inside its table. An index is read only after it is written.
        unsafe {
            // Passing through memory is cheaper than taking the vectors apart in registers.
            let weight = |indices: &MaybeUninit<[__m256i; N]>, at: usize| {
                weights.as_ptr().add(indices.as_ptr().cast::<u32>().add(at).read_volatile() as usize)
            };
            for (table, indices) in self.tables.iter().zip(&mut *selected) {
                for (board, ranks) in boards.iter().enumerate() {
                    indices.as_mut_ptr().cast::<__m256i>().add(board).write(table.indices(halves(ranks.0)));
                }
                for at in 0..N * IMAGES {
                    prefetch(weight(indices, at));
                }
            }
            let mut sums = [0; N];
            for indices in &*selected {
                for at in 0..N * IMAGES {
                    sums[at / IMAGES] += i32::from((*weight(indices, at)).load(Relaxed));
                }
            }
            sums
        }
    }

    /// The sum of a board's large tiles, in units of 256.
    #[inline(always)]
    pub fn phase(&self, ranks: Ranks) -> usize {
        // SAFETY: a kernel exists only where AVX2 does.
        unsafe { large_units(ranks.0) }
    }

    /// Writes the indices that a board selects, and returns its large tiles' sum.
    #[inline(always)]
    pub fn indices(&self, ranks: Ranks, indices: &mut [Indices]) -> usize {
        for (table, indices) in self.tables.iter().zip(indices) {
            // SAFETY: a kernel exists only where AVX2 does.
            *indices = bytemuck::cast(unsafe { table.indices(halves(ranks.0)) });
        }
        self.phase(ranks)
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn large_units(ranks: __m128i) -> usize {
    let sums = _mm_sad_epu8(_mm_shuffle_epi8(bytemuck::cast(super::LARGE_UNITS), ranks), _mm_setzero_si128());
    (_mm_cvtsi128_si32(sums) + _mm_extract_epi16::<4>(sums)) as usize
}

/// In both lanes, each symbol with its low two bits in the low nibble and its high two in the high.
#[target_feature(enable = "avx2")]
#[inline]
fn halves(ranks: __m128i) -> __m256i {
    const SPREAD: [u8; 16] = [0, 1, 2, 3, 16, 17, 18, 19, 32, 33, 34, 35, 48, 49, 50, 51];
    _mm256_broadcastsi128_si256(_mm_shuffle_epi8(bytemuck::cast(SPREAD), ranks))
}

impl Shuffles {
    /// The same indices as [`TupleImages::indices`].
    #[target_feature(enable = "avx2")]
    #[inline]
    fn indices(&self, halves: __m256i) -> __m256i {
        let pairs =
            |cells| _mm256_maddubs_epi16(_mm256_shuffle_epi8(halves, cells), _mm256_set1_epi16(0x0401));
        let pairs = _mm256_packus_epi16(pairs(self.cells[0]), pairs(self.cells[1]));
        let join_low_nibbles = |bytes| {
            let nibbles = _mm256_and_si256(bytes, _mm256_set1_epi8(0xf));
            _mm256_madd_epi16(
                _mm256_maddubs_epi16(nibbles, _mm256_set1_epi16(0x1001)),
                _mm256_set1_epi32(0x0100_0001),
            )
        };
        let high = _mm256_sllv_epi32(join_low_nibbles(_mm256_srli_epi16::<4>(pairs)), self.high_shift);
        _mm256_add_epi32(_mm256_add_epi32(join_low_nibbles(pairs), high), self.start)
    }
}

/// Sixteen symbols, each under 16.
#[derive(Clone, Copy)]
pub struct Ranks(__m128i);

impl Ranks {
    #[inline(always)]
    pub fn from_packed(board: u64) -> Self {
        // SAFETY: every x86-64 has SSE2.
        Self(unsafe {
            let nibbles = _mm_cvtsi64_si128(board as i64);
            _mm_and_si128(_mm_unpacklo_epi8(nibbles, _mm_srli_epi16::<4>(nibbles)), _mm_set1_epi8(0xf))
        })
    }

    #[inline(always)]
    pub fn from_cells(ranks: [u8; 16]) -> Self {
        // SAFETY: every x86-64 has SSE2.
        Self(unsafe { _mm_min_epu8(bytemuck::cast(ranks), _mm_set1_epi8(15)) })
    }
}
