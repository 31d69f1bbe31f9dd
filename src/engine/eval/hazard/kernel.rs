//! From boards to log-odds, which is where the default bot spends most of its time.
#![allow(
    unsafe_code,
    reason = "a batch is too large to clear, and its many indices are in bounds by their making"
)]

use std::mem::MaybeUninit;

use super::features::{self, ACTIVE, Features, PADDED, QUADS};
use super::{LANES, Network, Row};
use crate::board::Packed;
use crate::engine::eval::nnue::sigmoid;
use crate::memory::prefetch;
use crate::simd::{Simd, with_vectors};

/// Boards whose waits for memory overlap.
pub(super) const BATCH: usize = 32;

impl Network {
    /// How a board is read.
    pub fn features(&self, board: Packed) -> Features {
        let (lanes, stage, head) = with_vectors!(self.cpu, |simd| features::read(simd, board));
        Features { active: std::array::from_fn(|at| lanes[at]), stage, head }
    }

    /// Gives `found` the place, the stage and the hazard of each afterstate.
    #[inline(always)]
    pub fn hazards(&self, afters: &[Packed], mut found: impl FnMut(usize, usize, f32)) {
        for (chunk, afters) in afters.chunks(BATCH).enumerate() {
            let (mut hazards, mut stages) = ([0.0; BATCH], [0; BATCH]);
            self.logits(afters, &mut hazards, &mut stages);
            for four in hazards.as_chunks_mut::<4>().0.iter_mut().take(afters.len().div_ceil(4)) {
                *four = [sigmoid(four[0]), sigmoid(four[1]), sigmoid(four[2]), sigmoid(four[3])];
            }
            for at in 0..afters.len() {
                found(chunk * BATCH + at, stages[at].into(), hazards[at]);
            }
        }
    }

    /// Writes the log-odds and the stages of up to [`BATCH`] afterstates.
    pub(super) fn logits(&self, afters: &[Packed], logits: &mut [f32], stages: &mut [u8; BATCH]) {
        with_vectors!(self.cpu, |simd| self.read_off(simd, afters, logits, stages));
    }

    /// Each step is taken for the whole batch, so that none waits for the one before it.
    #[inline(always)]
    fn read_off<S: Simd>(&self, simd: S, afters: &[Packed], logits: &mut [f32], stages: &mut [u8; BATCH]) {
        let (slots, rows) = (self.nnue.slots.as_ptr(), self.nnue.rows.as_ptr());
        let (mut boards, mut heads) = ([MaybeUninit::<Aligned<[u32; PADDED]>>::uninit(); BATCH], [0; BATCH]);
        let boards = &mut boards[..afters.len()];
        for (at, (board, &after)) in boards.iter_mut().zip(afters).enumerate() {
            let places;
            (places, stages[at], heads[at]) = features::read(simd, after);
            board.write(Aligned(places));
        }
        // SAFETY: all of them have just been written.
        let boards = unsafe { boards.assume_init_mut() };
        for Aligned(features) in &mut *boards {
            // SAFETY: each feature has a slot.
            let offset =
                |place: &u32| unsafe { *slots.add(from_memory(place) as usize) } * size_of::<Row>() as u32;
            let (quads, dense) = features[..ACTIVE].split_at_mut(QUADS);
            for feature in quads {
                *feature = offset(feature);
                prefetch(rows.wrapping_byte_add(*feature as usize));
                prefetch(rows.wrapping_byte_add(*feature as usize + 64));
            }
            // These rows are few, and stay in the cache.
            for feature in dense {
                *feature = offset(feature);
            }
        }
        let mut sums = [MaybeUninit::<Aligned<Row>>::uninit(); BATCH];
        let sums = &mut sums[..afters.len()];
        for (sum, Aligned(offsets)) in sums.iter_mut().zip(&*boards) {
            let (zero, mut row_sum) = (simd.splat_i32(0), [0; LANES]);
            let parts = &mut [zero; size_of::<Row>() / 16][..simd.parts::<Row>()];
            for &offset in &offsets[..ACTIVE] {
                // SAFETY: each slot is that of a row. The rows start on a page, and so each is aligned.
                let Aligned(row) = unsafe { &*rows.byte_add(offset as usize).cast::<Aligned<Row>>() };
                for (at, part) in parts.iter_mut().enumerate() {
                    *part = simd.add_i16(*part, simd.load(row, at));
                }
            }
            for (at, &part) in parts.iter().enumerate() {
                simd.store(&mut row_sum, at, simd.max_i16(part, zero));
            }
            sum.write(Aligned(row_sum));
        }
        // SAFETY: as above.
        for ((logit, Aligned(sum)), head) in
            logits.iter_mut().zip(unsafe { sums.assume_init_ref() }).zip(heads)
        {
            *logit = self.nnue.heads[usize::from(head)].logit(simd, sum);
        }
    }
}

/// On a cache line, so that no vector straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Passing through memory is cheaper than taking a vector apart in registers, or than a gather.
#[inline(always)]
fn from_memory(number: &u32) -> u32 {
    // SAFETY: it is a reference.
    unsafe { std::ptr::read_volatile(number) }
}
