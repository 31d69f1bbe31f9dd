//! All of a tuple's indices at once, on boards of up to 16 cells: byte shuffles pick the cells of all
//! eight images. The weights are then fetched one by one, because gather instructions are slower on
//! AMD, and three times slower on Intel chips whose microcode guards against Downfall.
#![allow(unsafe_code, reason = "the weights' bounds are checked once, and the indices are too many to clear")]

use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};

use bytemuck::cast;
use wide::{u8x16, u16x8};

use super::tuples::{IMAGES, MAX_TUPLES, table_length};
use super::{Indices, LARGE_UNITS, TupleImages};
use crate::cpu::Cpu;
use crate::memory::prefetch;
use crate::simd::{NO_BYTE, Simd, total_u8, with_vectors};

/// The most boards that wait for memory together.
pub const BOARDS: usize = 4;

/// How a board selects weights from some tables.
#[derive(Debug)]
pub struct Kernel {
    pairs: Vec<Pair>,
    tables: usize,
    /// Where the weights for the phases start, which is after all the tables.
    first_phase: usize,
    cpu: Cpu,
}

/// Two tuples, which fill the widest vector with a 32-bit lane for each image.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Pair {
    /// Cells 0, 2, 4 and 6 of each image, and then its other cells.
    cells: [[[[u8; 4]; IMAGES]; 2]; 2],
    /// What the symbols' high halves are multiplied by in an index.
    scales: [Indices; 2],
    starts: [Indices; 2],
}

/// Sixteen symbols, each under 16.
#[derive(Clone, Copy)]
pub struct Symbols(u8x16);

impl Symbols {
    #[inline(always)]
    pub fn new(ranks: u8x16) -> Self {
        Self(ranks.min(u8x16::splat(15)))
    }
}

impl Kernel {
    pub(super) fn new(tables: &[TupleImages], first_phase: usize, cpu: Cpu) -> Self {
        let empty = Pair { cells: [[[[NO_BYTE; 4]; _]; _]; _], scales: [[0; _]; _], starts: [[0; _]; _] };
        let mut pairs = vec![empty; tables.len().div_ceil(2)];
        for (number, table) in tables.iter().enumerate() {
            assert!(table.start as usize + table_length(&table.cells[0]) <= first_phase);
            let (pair, half) = (&mut pairs[number / 2], number % 2);
            for (image, cells) in table.cells.iter().enumerate() {
                for (at, &cell) in cells.iter().enumerate() {
                    pair.cells[at % 2][half][image][at / 2] = cell;
                }
            }
            pair.scales[half] = [1 << (2 * table.cells[0].len()); _];
            pair.starts[half] = [table.start; _];
        }
        Self { pairs, tables: tables.len(), first_phase, cpu }
    }

    /// For each of up to [`BOARDS`] boards, the sum of the weights that it selects.
    ///
    /// Most weights come from memory. A prefetch, unlike a load, does not hold up the instructions behind
    /// it, so asking for all of them first makes play a quarter faster.
    pub fn sums(&self, weights: &[AtomicI16], boards: &[Symbols], sums: &mut [i32]) {
        assert!(weights.len() >= self.first_phase && self.tables <= MAX_TUPLES);
        with_vectors!(self.cpu, |simd| {
            let mut selected = [[MaybeUninit::<[Indices; 2]>::uninit(); MAX_TUPLES / 2]; BOARDS];
            // Passing through memory is cheaper than taking the vectors apart in registers.
            // SAFETY: a board's indices are read only after they are written. Its symbols are under 16, so each index
            // is inside its table.
            let weight = |indices: &[MaybeUninit<[Indices; 2]>; _], at: usize| unsafe {
                weights.get_unchecked(indices.as_ptr().cast::<u32>().add(at).read_volatile() as usize)
            };
            for (selected, &symbols) in selected.iter_mut().zip(boards) {
                for (indices, pair) in selected.iter_mut().zip(&self.pairs) {
                    indices.write(pair.indices(simd, symbols));
                }
                for table in 0..self.tables {
                    (0..IMAGES).for_each(|image| prefetch(weight(selected, IMAGES * table + image)));
                }
            }
            for ((sum, selected), &symbols) in sums.iter_mut().zip(&selected).zip(boards) {
                let mut total = i32::from(weights[self.phase(simd, symbols)].load(Relaxed));
                for table in 0..self.tables {
                    for image in 0..IMAGES {
                        total += i32::from(weight(selected, IMAGES * table + image).load(Relaxed));
                    }
                }
                *sum = total;
            }
        });
    }

    /// Writes the indices that a board selects, and returns that of its phase.
    pub fn select(&self, symbols: Symbols, indices: &mut [Indices]) -> usize {
        with_vectors!(self.cpu, |simd| {
            for (indices, pair) in indices.chunks_mut(2).zip(&self.pairs) {
                indices.iter_mut().zip(pair.indices(simd, symbols)).for_each(|(own, found)| *own = found);
            }
            self.phase(simd, symbols)
        })
    }

    #[inline(always)]
    fn phase(&self, simd: impl Simd, Symbols(symbols): Symbols) -> usize {
        self.first_phase + usize::from(total_u8(simd.look_up(cast(LARGE_UNITS), symbols)))
    }
}

impl Pair {
    /// The same indices as [`TupleImages::indices`].
    #[inline(always)]
    fn indices<S: Simd>(&self, simd: S, Symbols(symbols): Symbols) -> [Indices; 2] {
        // Two bits of an even cell's symbol and two of the next make one hexadecimal digit.
        let symbols: u16x8 = cast(symbols);
        let (even, odd) = (u16x8::splat(0x0303), u16x8::splat(0x0c0c));
        let halves = [[symbols & even, symbols << 2 & odd], [symbols >> 2 & even, symbols & odd]];
        let mut indices = [[0; IMAGES]; 2];
        for part in 0..simd.parts::<[Indices; 2]>() {
            let mut joined = [simd.splat_i32(0); 2];
            for (joined, [even, odd]) in joined.iter_mut().zip(halves) {
                let even = simd.look_up_all(cast(even), simd.load(&self.cells[0], part));
                let odd = simd.look_up_all(cast(odd), simd.load(&self.cells[1], part));
                *joined = simd.join_digits(simd.add_i32(even, odd));
            }
            let low = simd.add_i32(joined[0], simd.load(&self.starts, part));
            simd.store(&mut indices, part, simd.add_products(low, joined[1], simd.load(&self.scales, part)));
        }
        indices
    }
}
