//! The best reply to every new tile, which is where a search spends most of its time.
//!
//! Two things make it quick. A new tile changes one row and one column, so the four slides are made once
//! and then patched. And a line slides to the same result wherever in a run of empty cells the tile
//! appears, so each such *gap* is worked out once, for its first cell.

use std::hint::black_box;

use bytemuck::cast;
use wide::{CmpEq, i32x4, u16x8, u64x2};

use super::tables::worth;
use crate::board::{Board, FIRST_COLUMN, Packed, RowTable};

const NO_MOVE: i32 = i32::MIN;

/// The sums, over the empty cells, of the best reply to a new 2 there, and to a new 4.
#[inline(always)]
pub fn sums([even, odd]: [&RowTable; 2], after: Packed, lost: impl Fn(Packed) -> f32) -> [f32; 2] {
    let mut gaps = [[Gap::default(); MOST_GAPS]; 2];
    let rows = Axis::new(after, [even, odd], [even, even], &mut gaps[0]);
    let columns = Axis::new(after.transposed(), [even, even], [even, odd], &mut gaps[1]);

    let mut sums = [0.0; 2];
    for cell in after.empty_cells() {
        let mirrored = (cell * 4 + cell / 16 * 4) % 64;
        let either = rows.legal_worths(&gaps[0], cell).max(columns.legal_worths(&gaps[1], mirrored));
        let [a, b, c, d] = either.to_array();
        for ((sum, rank), best) in sums.iter_mut().zip([1, 2]).zip([a.max(b), c.max(d)]) {
            *sum += if best == NO_MOVE { lost(after.with_tile(cell, rank)) } else { best as f32 };
        }
    }
    sums
}

/// Two in each of four lines.
const MOST_GAPS: usize = 8;

/// The lanes are the slides of one line: toward its start and toward its end after a new 2, and then
/// the same after a new 4.
#[derive(Clone, Copy, Default)]
struct Gap {
    /// The worth of the whole board after the slide.
    worths: i32x4,
    /// The line after the slide, with a higher bit set if any other line moves too.
    lines: i32x4,
}

/// The four lines of one axis, as the rows of a board.
#[derive(Clone, Copy)]
struct Axis {
    board: Packed,
    /// The lowest bit of each gap's first cell.
    starts: u64,
}

impl Axis {
    /// Works out the gaps, in order. `along` rates the even and the odd lines of this axis, and `across`
    /// those that cross them.
    #[inline(always)]
    fn new(
        board: Packed,
        along: [&RowTable; 2],
        across: [&RowTable; 2],
        gaps: &mut [Gap; MOST_GAPS],
    ) -> Self {
        // Each line's worth, and whether it moves, in the lanes of a gap.
        let slid = board.slide_rows();
        let mut lines = [(i32x4::ZERO, i32x4::ZERO); 4];
        for (index, (entry, line)) in lines.iter_mut().zip(board.rows()).enumerate() {
            let [first, second] = Packed::slide_row(line);
            let table = along[index % 2];
            let stays = twice([first.into(), second.into()]).cmp_eq(i32x4::splat(line.into()));
            *entry = (twice([worth(table, first), worth(table, second)]), stays);
        }
        let total = lines[0].0 + lines[1].0 + lines[2].0 + lines[3].0;
        let staying = lines[0].1 + lines[1].1 + lines[2].1 + lines[3].1;
        // The two slid boards, transposed: their rows are the lines that cross ours.
        let crossing: u16x8 = cast(transposed(cast([slid[0].0, slid[1].0])));

        let empty = board.empty_bits();
        let starts = empty & !(empty << 4 & !FIRST_COLUMN);
        let (mut left, mut number) = (starts, 0);
        while left != 0 {
            let (two, index) = (left & left.wrapping_neg(), left.trailing_zeros() / 16 % 4);
            left &= left - 1;
            let table = if index % 2 == 0 { along[0] } else { along[1] };
            let kept = crossing & u16x8::splat(!(0xf << (4 * index)));
            let (mut worths, mut slid) = ([[0; 2]; 2], [[0; 2]; 2]);
            for tile in 0..2 {
                let ways = Packed::slide_row(((board.0 | two << tile) >> (16 * index)) as u16);
                // Each lane moves another cell of the line to its top, and then down to where it crosses.
                let cells = cast::<_, u16x8>(ways.map(|line| [line; 4]))
                    * cast::<_, u16x8>([[4096_u16, 256, 16, 1]; 2]);
                let crossed: [[u16; 4]; 2] = cast(kept | (cells & u16x8::splat(0xf000)) >> (12 - 4 * index));
                // Reading the lanes back from memory is cheaper than taking the vector apart.
                for (way, &[a, b, c, d]) in black_box(&crossed).iter().enumerate() {
                    let [even, odd] = across;
                    let across = worth(even, a) + worth(odd, b) + worth(even, c) + worth(odd, d);
                    worths[tile][way] = across + worth(table, ways[way]);
                }
                slid[tile] = ways;
            }
            let (own_worth, own_stays) = lines[index as usize];
            let others_move = !(staying - own_stays).cmp_eq(i32x4::splat(-3)) & i32x4::splat(1 << 16);
            let slid = i32x4::from(cast::<_, [u16; 4]>(slid).map(i32::from));
            gaps[number % MOST_GAPS] =
                Gap { worths: cast::<_, i32x4>(worths) + total - own_worth, lines: slid | others_move };
            number += 1;
        }
        Self { board, starts }
    }

    /// The worth of each slide after a new tile in `cell`, or `NO_MOVE` where it changes nothing.
    #[inline(always)]
    fn legal_worths(self, gaps: &[Gap; MOST_GAPS], cell: u32) -> i32x4 {
        const TILES: [[i32; 4]; 4] =
            [[1, 1, 2, 2], [16, 16, 32, 32], [256, 256, 512, 512], [4096, 4096, 8192, 8192]];
        let gap = &gaps[((self.starts << (63 - cell)).count_ones() as usize).wrapping_sub(1) % MOST_GAPS];
        let line = i32x4::splat(((self.board.0 >> (cell & 48)) as u16).into())
            | i32x4::from(TILES[cell as usize / 4 % 4]);
        gap.lines.cmp_eq(line).blend(i32x4::splat(NO_MOVE), gap.worths)
    }
}

#[inline(always)]
fn twice(pair: [i32; 2]) -> i32x4 {
    cast([pair; 2])
}

/// [`Packed::transposed`] on two boards at once.
#[inline(always)]
fn transposed(boards: u64x2) -> u64x2 {
    let cells = (boards ^ boards >> 12) & u64x2::splat(0x0000_f0f0_0000_f0f0);
    let boards: u64x2 = boards ^ cells ^ cells << 12;
    let blocks = (boards ^ boards >> 24) & u64x2::splat(0x0000_0000_ff00_ff00);
    boards ^ blocks ^ blocks << 24
}
