//! What the network sees: the head's row and those below it, turned so that the chain runs from the left.
//!
//! Each tile has three features: its rank with how it compares to the tile on its right; the same with the tile below;
//! and how it compares to all three others of their square. A few *summaries* say what no tile can see.

use bytemuck::cast;
use wide::{CmpEq, i8x16, u16x8, u64x2};

use super::WIDEST;
use super::walls::{Chain, LEAST_WALL, has_walls};
use crate::Size;
use crate::board::Words;
use crate::board::words::{LOWS, TOPS, along, first};

/// The label of a wall that is too large to merge soon.
const WALL: u8 = LEAST_WALL + 2;
/// The largest label.
const LARGEST: u8 = 15;
/// A tile's features are three runs of this many.
const CODES: u32 = 256;
/// Each summary has this many.
const SUMMARY: u32 = 1024;
const FIRST_SUMMARY: u32 = 7 * 8 * 3 * CODES;
/// How many features there are in all.
pub const FEATURES: usize = (FIRST_SUMMARY + 6 * SUMMARY) as usize;

/// The network's column for a place in a row, or for its end. The widest network has six, so the middle places of a longer
/// row share theirs.
#[inline(always)]
fn column(place: u32, width: u8) -> u32 {
    let digits: u64 = match width {
        ..=6 => 0x654_3210,
        7 => 0x6543_2210,
        _ => 0x6_5433_2210,
    };
    (digits >> (4 * place)) as u32 & 0xf
}

/// One afterstate, as the network reads it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    /// The labels, in the layout of [`Words`].
    rows: [u64; 8],
    height: u8,
    width: u8,
    /// The walls in the first row.
    head: u8,
    /// What lies behind the head; or with no chain, how far the game has come.
    stage: u16,
}

/// A number from its digits, each with its base. A digit counts up to the most that its base allows.
#[inline(always)]
fn pack<const N: usize>(digits: [(u32, u32); N]) -> u32 {
    digits.iter().fold(0, |number, &(digit, base)| number * base + digit.min(base - 1))
}

impl Window {
    /// The board from the head of its chain on.
    #[inline(always)]
    pub fn of<const N: usize>(board: &Words<N>, chain: Chain) -> Self {
        let (size, (top, head)) = (board.size(), chain.head);
        if !has_walls(size) {
            return Self::whole(board.rows(), size);
        }
        let (width, mut rows) = (size.columns(), [0; 8]);
        for (at, row) in rows.iter_mut().enumerate().take(N) {
            *row = along(board.rows().get(top + at).copied().unwrap_or(0), chain.is_reversed, width);
        }
        // Only the last wall keeps its rank, and only if the head may soon merge with it.
        let last = (rows[0] << 8 >> (8 * head)) as u8;
        let last = if (LEAST_WALL..WALL).contains(&last) { last } else { WALL };
        let walls = ((u64::from(WALL) * LOWS) & first(head)) - (u64::from(WALL - last) << (8 * head) >> 8);
        rows[0] = rows[0] & !first(head) | walls;
        let stage = pack([
            (column(head as u32, width as u8), 6),
            (cascade(board, chain), 80),
            ((top == 0).into(), 2),
        ]) as u16;
        Self { rows, height: (size.rows() - top) as u8, width: width as u8, head: head as u8, stage }
    }

    /// A board with no chain, mirrored so that its large tiles lie toward the top left.
    #[inline(always)]
    fn whole(ranks: &[u64], size: Size) -> Self {
        let (height, width, mut rows) = (size.rows(), size.columns(), [0; 8]);
        let (mut left, mut up, mut sum) = (0, 0, 0);
        for (number, (row, ranks)) in rows.iter_mut().zip(&ranks[..height]).enumerate() {
            let labels = ranks.to_le_bytes().map(|rank| rank.min(LARGEST));
            for (place, &label) in labels[..width].iter().enumerate() {
                // Small tiles do not pull, so the image seldom changes.
                let tile = 1 << label >> 4;
                left += tile * (width as i32 - 1 - 2 * place as i32);
                up += tile * (height as i32 - 1 - 2 * number as i32);
                sum += tile;
            }
            *row = u64::from_le_bytes(labels);
        }
        if up < 0 {
            rows[..height].reverse();
        }
        let (rows, stage) = (rows.map(|row| along(row, left < 0, width)), (sum >> 2).min(255) as u16);
        Self { rows, height: height as u8, width: width as u8, head: 0, stage }
    }

    /// Calls `visit` with each of its features.
    #[inline(always)]
    pub fn features(&self, mut visit: impl FnMut(u32)) {
        let (mut codes, [mut tiles, mut flat_pairs, mut upright_pairs]) = ([[[0; 16]; 4]; 3], [0; 3]);
        let lanes =
            |row: usize| u64x2::new([row, row + 1].map(|row| self.rows.get(row).copied().unwrap_or(0)));
        for (part, row) in (0..8).step_by(2).enumerate() {
            let (upper, lower) = (lanes(row), lanes(row + 1));
            let [own, right, below, across]: [i8x16; 4] = cast([upper, upper >> 8, lower, lower >> 8]);
            // 0 for no tile, and then from a quarter of this one or less to four times it or more.
            let compared = |other: i8x16| {
                let ratio = (other - own + 3).max(i8x16::splat(1)).min(i8x16::splat(5));
                cast::<_, u16x8>(ratio & !other.cmp_eq(i8x16::ZERO))
            };
            let (label, [to_right, to_below, to_across]) =
                (cast::<_, u16x8>(own), [compared(right), compared(below), compared(across)]);
            let square = (to_right * 6 + to_below) * 6 + to_across;
            [codes[0][part], codes[1][part], codes[2][part]] =
                cast::<_, [[u8; 16]; 3]>([label * 6 + to_right, label * 6 + to_below, square]);
            let bits = |marks: i8x16| u64::from(marks.move_mask() as u16) << (16 * part);
            tiles |= bits(!own.cmp_eq(i8x16::ZERO));
            (flat_pairs, upright_pairs) =
                (flat_pairs | bits(own.cmp_eq(right)), upright_pairs | bits(own.cmp_eq(below)));
        }
        let loose = tiles >> self.head << self.head;
        let summaries = self.summaries(tiles, [flat_pairs & loose, upright_pairs & loose]);
        for (number, summary) in (0..).zip(summaries) {
            visit(FIRST_SUMMARY + number * SUMMARY + summary);
        }
        // A wider row shares columns, so one more summary has its exact places.
        if usize::from(self.width) > WIDEST {
            let holes = |row: u32| u32::from(self.width) - (tiles >> (8 * row) & 0xff).count_ones();
            let digits =
                [(u32::from(self.width) % 2, 2), (self.head.into(), 8), (holes(0), 8), (holes(1), 8)];
            visit(FIRST_SUMMARY + 5 * SUMMARY + pack(digits));
        }
        // The rows from this one down share their weights, since little but new tiles ever gets there.
        let deepest = 9 - u32::from(self.width.clamp(3, 5));
        let (codes, last_wall) = (cast::<_, [[u8; 64]; 3]>(codes), self.head.saturating_sub(1));
        let mut cells = tiles >> last_wall << last_wall;
        while cells != 0 {
            let cell = cells.trailing_zeros() % 64;
            cells &= cells - 1;
            let start = ((cell / 8).min(deepest) * 8 + column(cell % 8, self.width)) * 3 * CODES;
            for (run, codes) in (0..).zip(&codes) {
                visit(start + run * CODES + u32::from(codes[cell as usize]));
            }
        }
    }

    /// The stage, the room, the moves that keep the walls in place, the crowding, and the outline of the tiles. Each
    /// argument has a bit for each cell.
    #[inline(always)]
    fn summaries(&self, tiles: u64, pairs: [u64; 2]) -> [u32; 5] {
        let (head, height) = (column(self.head.into(), self.width), u32::from(self.height));
        let all = LOWS.checked_shr(64 - 8 * height).unwrap_or(0) * ((1 << self.width) - 1);
        let (empty, [flat, upright]) = (all & !tiles, pairs.map(u64::count_ones));
        let holes = (empty & 0xff).count_ones();
        let length = |row: u32| column((tiles >> (8 * row) & 0xff).count_ones(), self.width);
        let (leftward, upward) =
            ((empty & tiles >> 1 & !TOPS).count_ones(), (empty & tiles >> 8).count_ones());
        [
            self.stage.into(),
            pack([(head, 6), (height, 8), (holes, 4)]),
            pack([(flat, 3), (upright, 3), (leftward, 4), (upward, 4), ((holes > 0 && head > 0).into(), 2)]),
            pack([(empty.count_ones(), 13), (flat, 3), (upright, 3)]),
            pack([(holes, 4), (length(1), 7), (length(2), 7), (length(3), 3)]),
        ]
    }
}

/// What the last wall is, whether it is about to merge, and how many walls would then merge in a row. Each merge leaves
/// a hole, which is when faults are made. It is under 80.
#[inline(always)]
fn cascade<const N: usize>(board: &Words<N>, Chain { head: (top, head), is_reversed, .. }: Chain) -> u32 {
    let width = board.size().columns();
    let row = |up: usize| {
        let ranks = board.rows().get(top.wrapping_sub(up)).copied().unwrap_or(0);
        along(ranks, is_reversed != (up % 2 == 1), width)
    };
    // The walls from the last one backward, a byte each.
    let behind = (row(0) << 8 << (56 - 8 * head)) | row(1) << (64 - 8 * width) >> (8 * head);
    let behind = (behind | row(2) << (64 - 8 * width) >> (8 * head) >> 8 >> (8 * width - 8)).swap_bytes();
    let (last, is_ripe) = (behind as u8, behind as u8 == (behind >> 8) as u8);
    let counted = u64::from(last) * LOWS + (0x0706_0504_0302_0100 << (8 * u8::from(is_ripe)));
    let run = if last < WALL || is_ripe { (behind ^ counted).trailing_zeros() / 8 } else { 0 };
    pack([(last.saturating_sub(LEAST_WALL - 1).into(), 5), (is_ripe.into(), 2), (run, 8)])
}
