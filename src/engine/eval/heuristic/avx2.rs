//! The best reply to every new tile, which is where a search spends most of its time.
//!
//! A new tile changes one row and one column, so the four slides are made once and then patched. After
//! a slide along the changed line, that line's evaluation comes with its entry, the three beside it keep
//! theirs, and the four that cross it are looked up again. Vectors work out where; the lookups are plain
//! loads, which beat gather instructions on both AMD and Intel.
//!
//! A board has only about three empty cells, so a loop over them would mispredict its end every time. Each step
//! therefore runs over the cells of many boards, as one list.
#![allow(unsafe_code, reason = "AVX2 needs a check at run time, and the patches are too many to clear")]

use std::arch::x86_64::*;
use std::mem::MaybeUninit;

use bytemuck::cast;

use crate::board::rules::row::{self, ROWS};
use crate::board::{Packed, RowTable, entry};
use crate::cpu::Cpu;
use crate::memory::LargeArray;

/// Taken off the evaluation of a slide that changes nothing. It is over twice the size of any evaluation.
const ILLEGAL: i32 = 1 << 30;
/// The most afterstates in one pass, and the most empty cells. Their lists then stay in the nearest cache.
const BOARDS: usize = 32;
const CELLS: usize = 96;

/// What sliding a line toward its first cell gives, and then toward its last. Two numbers are eight times its
/// evaluation, plus 1 if it moved, so a sum of four counts the moved lines too. Two hold its ranks, a byte each.
type Slid = [i32; 4];

/// Proof that this CPU has AVX2, and the tables. They are read at random, so they share a huge page.
#[derive(Debug)]
pub struct Kernel {
    /// A [`Slid`] for every line of each table, and then the tables themselves.
    memory: LargeArray<i32>,
    tables: usize,
    /// Where the entries for each row start, in bytes, and then those for each column.
    starts: [u32; 8],
}

impl Kernel {
    /// From the table for columns and even rows, and that for odd rows if it is another.
    pub fn new(tables: &[RowTable], cpu: Cpu) -> Option<Self> {
        let mut memory = cpu.has_avx2().then(|| LargeArray::zeroed(5 * ROWS * tables.len()).ok())??;
        let (slids, evals) = memory.split_at_mut(4 * ROWS * tables.len());
        for (index, (slid, eval)) in slids.as_chunks_mut().0.iter_mut().zip(evals).enumerate() {
            let (table, line) = (&tables[index / ROWS], index as u16);
            let ways = Packed::slide_row(line);
            let evals = ways.map(|slid| 8 * entry(table, slid) + i32::from(slid != line));
            *slid = cast::<_, Slid>([evals, ways.map(|slid| i32::from_le_bytes(row::unpack(slid)))]);
            *eval = entry(table, line);
        }
        let odd = ((tables.len() - 1) * size_of::<[Slid; ROWS]>()) as u32;
        Some(Self { memory, tables: tables.len(), starts: [0, odd, 0, odd, 0, 0, 0, 0] })
    }

    /// [`crate::engine::eval::Evaluator::last_ply`].
    #[inline(always)]
    pub fn last_ply<const N: usize>(
        &self,
        afterstates: &[Packed],
        lost: f32,
        mut found: impl FnMut(usize, [f32; N]),
    ) {
        let evals = self.memory[4 * ROWS * self.tables..].as_chunks::<ROWS>().0;
        let (slids, even, odd) = (Slids(&self.memory), &evals[0], &evals[self.tables - 1]);
        let mut bases = [MaybeUninit::<Base>::uninit(); BOARDS];
        let mut patches = [MaybeUninit::<[Patch; N]>::uninit(); CELLS];
        // Sixteen times a board's number in the pass, plus that of one of its empty cells.
        let mut cells = [0_u16; CELLS];
        let (mut offsets, mut bests, mut values) = ([[0; 8]; BOARDS], [[0; N]; CELLS], [[0.0; N]; CELLS]);
        let mut done = 0;
        while done < afterstates.len() {
            // SAFETY: a kernel exists only where AVX2 does. Each offset is that of a 16-bit line in one of the tables.
            // Every listed cell is of a base that was written, and has a patch that was written.
            unsafe {
                let (mut boards, mut count) = (0, 0);
                for (offsets, &afterstate) in offsets.iter_mut().zip(&afterstates[done..]) {
                    let Some(list) = cells.get_mut(count..count + 16) else { break };
                    count += list_empty_cells(afterstate, 16 * boards as u16, list);
                    *offsets = line_offsets(afterstate, self.starts);
                    boards += 1;
                }
                for (base, offsets) in bases.iter_mut().zip(&offsets[..boards]) {
                    base.write(Base::new(slids, offsets));
                }
                let cells = &cells[..count];
                for (patches, &cell) in patches.iter_mut().zip(cells) {
                    let base = bases.get_unchecked(usize::from(cell / 16)).assume_init_ref();
                    patches.write(base.patched(slids, &PLACES[usize::from(cell % 16)]));
                }
                for (bests, patches) in bests.iter_mut().zip(&patches[..count]) {
                    for (best, patch) in bests.iter_mut().zip(patches.assume_init_ref()) {
                        *best = patch.best(even, odd);
                    }
                }
                for (value, &best) in values.as_flattened_mut().iter_mut().zip(bests[..count].as_flattened())
                {
                    // With no legal move, every slide has the penalty.
                    *value = if best < -ILLEGAL / 2 { lost } else { best as f32 };
                }
                let mut sums = [[0.0; N]; BOARDS];
                for (&cell, values) in cells.iter().zip(&values) {
                    for (sum, value) in sums[usize::from(cell / 16) % BOARDS].iter_mut().zip(values) {
                        *sum += value;
                    }
                }
                for &sums in &sums[..boards] {
                    found(done, sums);
                    done += 1;
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Slids<'a>(&'a [i32]);

impl Slids<'_> {
    /// A row's entry in the low half, and a column's in the high. All the vectors here are split that way.
    ///
    /// # Safety
    /// Both must be the offsets of entries, in bytes.
    #[target_feature(enable = "avx2")]
    #[inline]
    unsafe fn at(self, row: u32, column: u32) -> __m256i {
        let start = self.0.as_ptr().cast::<__m128i>();
        // SAFETY: the caller's promise.
        unsafe { _mm256_loadu2_m128i(start.byte_add(column as usize), start.byte_add(row as usize)) }
    }
}

/// The offsets of the entries of a board's four rows and four columns.
#[target_feature(enable = "avx2")]
#[inline]
fn line_offsets(board: Packed, starts: [u32; 8]) -> [u32; 8] {
    let lines = _mm256_cvtepu16_epi32(cast([board.0, board.transposed().0]));
    cast(_mm256_add_epi32(_mm256_slli_epi32::<4>(lines), cast(starts)))
}

/// The four slides of an afterstate, before any new tile.
#[derive(Clone, Copy)]
#[repr(align(256))]
struct Base {
    /// The entries of row and column 0, of row and column 1, and so on; and their sum.
    entries: [__m256i; 4],
    total: __m256i,
    /// After each slide, the four lines that cross those that slid.
    crossing: __m256i,
    offsets: [u32; 8],
}

impl Base {
    /// # Safety
    /// The offsets must be from [`line_offsets`].
    #[target_feature(enable = "avx2")]
    #[inline]
    unsafe fn new(slids: Slids, offsets: &[u32; 8]) -> Self {
        let zero = _mm256_setzero_si256();
        let (mut entries, mut total, mut crossing) = ([zero; 4], zero, zero);
        for at in (0..4).rev() {
            // SAFETY: the caller's promise.
            entries[at] = unsafe { slids.at(offsets[at], offsets[4 + at]) };
            total = _mm256_add_epi32(total, entries[at]);
            crossing = _mm256_or_si256(_mm256_slli_epi16::<4>(crossing), wide_ranks(entries[at]));
        }
        Self { entries, total, crossing, offsets: *offsets }
    }

    /// The slides with each of the last `N` kinds of new tile in one cell.
    ///
    /// # Safety
    /// The cell must be empty.
    #[target_feature(enable = "avx2")]
    #[inline]
    unsafe fn patched<const N: usize>(&self, slids: Slids, place: &Place) -> [Patch; N] {
        let (row, column) = (place.row as usize, place.column as usize);
        // SAFETY: see `PLACES`.
        unsafe { std::hint::assert_unchecked(row < 4 && column < 4) };
        let own = _mm256_blend_epi32::<0xf0>(self.entries[row], self.entries[column]);
        let (others, kept) =
            (_mm256_sub_epi32(self.total, own), _mm256_andnot_si256(place.cell_bits, self.crossing));
        let mut patches = [Patch { along: [[0; 4]; 2], across: [[0; 2]; 4] }; N];
        for (patch, rank) in patches.iter_mut().zip(3 - N as u32..) {
            let (in_row, in_column) = (place.steps[0] * rank, place.steps[1] * rank);
            // SAFETY: a tile in an empty cell gives another line of the same table.
            let slid = unsafe { slids.at(self.offsets[row] + in_row, self.offsets[4 + column] + in_column) };
            let along = _mm256_add_epi32(others, slid);
            let stays = _mm256_cmpeq_epi32(_mm256_slli_epi32::<29>(along), _mm256_setzero_si256());
            let penalty = _mm256_and_si256(stays, _mm256_set1_epi32(ILLEGAL));
            patch.along = cast(_mm256_sub_epi32(_mm256_srai_epi32::<3>(along), penalty));
            patch.across =
                cast(_mm256_or_si256(kept, _mm256_mullo_epi16(wide_ranks(slid), place.lowest_bits)));
        }
        patches
    }
}

/// The four slides after one new tile: two along its row, and two along its column.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Patch {
    /// The sum of the lines that slid, less [`ILLEGAL`] if none moved, in the first two lanes of each half.
    along: [[i32; 4]; 2],
    /// The lines that cross them.
    across: [[u32; 2]; 4],
}

impl Patch {
    #[inline(always)]
    fn best(&self, even: &[i32; ROWS], odd: &[i32; ROWS]) -> i32 {
        let mut best = i32::MIN;
        for (way, odd) in [even, even, odd, odd].into_iter().enumerate() {
            let ([a, b], [c, d]) = (two_lines(&self.across[way][0]), two_lines(&self.across[way][1]));
            best = best.max(self.along[way / 2][way % 2] + even[a] + odd[b] + even[c] + odd[d]);
        }
        best
    }
}

/// The lookups are bound by the number of loads, so two lines come in one. The compiler would split a plain read.
#[inline(always)]
fn two_lines(pair: &u32) -> [usize; 2] {
    // SAFETY: it is a reference.
    let pair = unsafe { std::ptr::read_volatile(pair) };
    [(pair & 0xffff) as usize, (pair >> 16) as usize]
}

/// Writes `first` plus the number of each empty cell into the 16 places of `list`, and returns how many there are.
#[target_feature(enable = "avx2,popcnt")]
#[inline]
fn list_empty_cells(board: Packed, first: u16, list: &mut [u16]) -> usize {
    let pairs = _mm_cvtsi64_si128(board.0 as i64);
    let ranks = _mm_and_si128(_mm_unpacklo_epi8(pairs, _mm_srli_epi16::<4>(pairs)), _mm_set1_epi8(0xf));
    let [top, bottom, ..] = _mm_movemask_epi8(_mm_cmpeq_epi8(ranks, _mm_setzero_si128())).to_le_bytes();
    let mut count = 0;
    for (half, first) in [(top, first), (bottom, first + 8)] {
        let cells = _mm_add_epi16(cast(SET_BITS[usize::from(half)]), _mm_set1_epi16(first as i16));
        list[count..count + 8].copy_from_slice(&cast::<_, [u16; 8]>(cells));
        count += half.count_ones() as usize;
    }
    count
}

/// The positions of each byte's set bits, and then zeros.
static SET_BITS: [[u16; 8]; 256] = {
    let (mut lists, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let (mut left, mut count) = (byte, 0);
        while left != 0 {
            lists[byte][count] = usize::trailing_zeros(left) as u16;
            (left, count) = (left & (left - 1), count + 1);
        }
        byte += 1;
    }
    lists
};

/// The ranks of two entries, in 16 bits each.
#[target_feature(enable = "avx2")]
#[inline]
fn wide_ranks(entries: __m256i) -> __m256i {
    _mm256_unpackhi_epi8(entries, _mm256_setzero_si256())
}

/// Where one cell is.
#[derive(Clone, Copy)]
struct Place {
    /// In the lines that cross its row, and in those that cross its column.
    cell_bits: __m256i,
    lowest_bits: __m256i,
    /// What one rank more in it adds to the offset of its row, and to that of its column.
    steps: [u32; 2],
    row: u8,
    column: u8,
}

static PLACES: [Place; 16] = {
    const fn halves(low: u16, high: u16) -> __m256i {
        bytemuck::must_cast([[low; 8], [high; 8]])
    }
    let (mut places, mut cell) = (
        [Place { cell_bits: halves(0, 0), lowest_bits: halves(0, 0), steps: [0; 2], row: 0, column: 0 }; 16],
        0,
    );
    while cell < 16 {
        let (in_row, in_column) = (1 << (4 * (cell % 4)), 1 << (4 * (cell / 4)));
        places[cell] = Place {
            cell_bits: halves(0xf * in_column, 0xf * in_row),
            lowest_bits: halves(in_column, in_row),
            steps: [16 * in_row as u32, 16 * in_column as u32],
            row: cell as u8 / 4,
            column: cell as u8 % 4,
        };
        cell += 1;
    }
    places
};
