//! The best reply to every new tile, which is where a search spends most of its time.
//!
//! A new tile changes one row and one column, so the four slides are made once and then patched. After
//! a slide along the changed line, that line's evaluation comes with its entry, the three beside it keep
//! theirs, and the four that cross it are looked up again. Vectors work out where; the lookups are plain
//! loads, which beat gather instructions on both AMD and Intel.
#![allow(unsafe_code, reason = "AVX2 needs a check at run time, and the patches are too many to clear")]

use std::arch::x86_64::*;
use std::mem::MaybeUninit;

use bytemuck::cast;

use crate::board::{Board, Packed, RowTable, entry};
use crate::cpu::Cpu;
use crate::rules::row::{self, ROWS};

/// Below any sum of evaluations, and far enough from overflow to have four more added.
const NO_MOVE: i32 = i32::MIN / 4 * 3;

/// What sliding a line toward its first cell gives, and then toward its last.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
struct Slid {
    /// Eight times the line's evaluation, plus 1 if it moved. A sum of four counts the moved lines too.
    evals: [i32; 2],
    ranks: [[u8; 4]; 2],
}

/// Proof that this CPU has AVX2, and a [`Slid`] for every line of each table.
#[derive(Debug)]
pub struct Kernel(Vec<Slid>);

impl Kernel {
    pub fn new(tables: &[RowTable], cpu: Cpu) -> Option<Self> {
        let slid = |table: &RowTable, line: u16| {
            let ways = Packed::slide_row(line);
            let evals = ways.map(|slid| 8 * entry(table, slid) + i32::from(slid != line));
            Slid { evals, ranks: ways.map(row::unpack) }
        };
        let entries = tables.iter().flat_map(|table| (0..ROWS).map(move |line| slid(table, line as u16)));
        cpu.has_avx2().then(|| Self(entries.collect()))
    }

    /// [`crate::eval::Evaluator::last_ply`], with the tables for even and for odd rows.
    #[inline(always)]
    pub fn last_ply<const N: usize>(
        &self,
        [even, odd]: [&RowTable; 2],
        after: Packed,
        ranks: [u8; N],
        lost: impl Fn(Packed) -> f32,
    ) -> [f32; N] {
        let (Some(first), Some(last)) = (self.0.first_chunk::<ROWS>(), self.0.last_chunk::<ROWS>()) else {
            unreachable!("there is an entry for every line")
        };
        let (rows, columns, row_tables) = (after.rows(), after.transposed().rows(), [first, last]);
        // SAFETY: a kernel exists only where AVX2 does, each read is from a live local or reference, and the second loop
        // reads just the patches that the first wrote.
        unsafe {
            // From here on, the low half of a vector is for a row and the high half for a column.
            let entries = |row: usize, row_line: u16, column_line: u16| {
                let address = |slid: &Slid| std::ptr::from_ref(slid).cast();
                let low = address(&row_tables[row % 2][usize::from(row_line)]);
                _mm256_loadu2_m128i(address(&first[usize::from(column_line)]), low)
            };
            let (mut lines, mut total, mut crossing) =
                ([cast([0_u8; 32]); 4], cast([0_u8; 32]), cast([0_u8; 32]));
            for at in (0..4).rev() {
                lines[at] = entries(at, rows[at], columns[at]);
                total = _mm256_add_epi32(total, lines[at]);
                crossing = _mm256_or_si256(_mm256_slli_epi16::<4>(crossing), wide_ranks(lines[at]));
            }

            // First every address, and then every lookup, so that neither waits for the other's loads.
            let mut patches = [[MaybeUninit::<Patch>::uninit(); N]; 16];
            let lines = lines.as_ptr().cast::<__m128i>();
            for (index, cell) in after.empty_cells().enumerate() {
                let (row, column) = (cell as usize / 16 % 4, cell as usize / 4 % 4);
                let (row_line, column_line) = (rows[row], columns[column]);
                let place = &PLACES[cell as usize / 4 % 16];
                let own = _mm256_loadu2_m128i(lines.add(2 * column + 1), lines.add(2 * row));
                let others = _mm256_sub_epi32(total, own);
                let kept = _mm256_andnot_si256(place.cell_bits, crossing);
                for (patch, rank) in patches[index % 16].iter_mut().zip(ranks) {
                    let ([in_row, in_column], tile) = (place.tile_bits, u16::from(rank));
                    let slid = entries(row, row_line | (in_row * tile), column_line | (in_column * tile));
                    let along = _mm256_add_epi32(others, slid);
                    let stays = _mm256_cmpeq_epi32(_mm256_slli_epi32::<29>(along), _mm256_setzero_si256());
                    let along =
                        _mm256_blendv_epi8(_mm256_srai_epi32::<3>(along), _mm256_set1_epi32(NO_MOVE), stays);
                    let across =
                        _mm256_or_si256(kept, _mm256_mullo_epi16(wide_ranks(slid), place.lowest_bits));
                    patch.write(Patch { along: cast(along), across: cast(across) });
                }
            }

            let mut sums = [0.0; N];
            for (index, cell) in after.empty_cells().enumerate() {
                for ((sum, rank), patch) in sums.iter_mut().zip(ranks).zip(&patches[index % 16]) {
                    let best = patch.assume_init_ref().best(even, odd);
                    *sum += if best < NO_MOVE / 2 { lost(after.with_tile(cell, rank)) } else { best as f32 };
                }
            }
            sums
        }
    }
}

/// The four slides after one new tile: two along its row, and two along its column.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Patch {
    /// The sum of the lines that slid, or `NO_MOVE`, in the first two lanes of each half.
    along: [[i32; 4]; 2],
    /// The lines that cross them.
    across: [[u16; 4]; 4],
}

impl Patch {
    #[inline(always)]
    fn best(&self, even: &RowTable, odd: &RowTable) -> i32 {
        let mut best = i32::MIN;
        for (way, odd) in [even, even, odd, odd].into_iter().enumerate() {
            let [a, b, c, d] = &self.across[way];
            let across = entry(even, *a) + entry(odd, *b) + entry(even, *c) + entry(odd, *d);
            best = best.max(self.along[way / 2][way % 2] + across);
        }
        best
    }
}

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
    /// In its row, and in its column.
    tile_bits: [u16; 2],
}

static PLACES: [Place; 16] = {
    const fn halves(low: u16, high: u16) -> __m256i {
        bytemuck::must_cast([[low; 8], [high; 8]])
    }
    let (mut places, mut cell) =
        ([Place { cell_bits: halves(0, 0), lowest_bits: halves(0, 0), tile_bits: [0; 2] }; 16], 0);
    while cell < 16 {
        let (in_row, in_column) = (1 << (4 * (cell % 4)), 1 << (4 * (cell / 4)));
        places[cell] = Place {
            cell_bits: halves(0xf * in_column, 0xf * in_row),
            lowest_bits: halves(in_column, in_row),
            tile_bits: [in_row, in_column],
        };
        cell += 1;
    }
    places
};
