//! A row of four 4-bit cells in a `u16`, with its first cell in the lowest bits.

use super::slide_line;

/// How many different rows there are.
pub const ROWS: usize = 1 << 16;

/// The ranks of a row's cells.
pub fn unpack(row: u16) -> [u8; 4] {
    [0, 4, 8, 12].map(|shift| (row >> shift) as u8 & 0xf)
}

/// Rank 16 does not fit. No caller slides a packed board that could make it.
fn pack(ranks: [u8; 4]) -> u32 {
    ranks.iter().rev().fold(0, |row, &rank| row << 4 | u32::from(rank.min(15)))
}

/// The row slid toward its first cell in the low half, and toward its last in the high half.
#[allow(dead_code, reason = "only `build.rs` calls it, except on WebAssembly")]
pub fn slides(ranks: [u8; 4]) -> u32 {
    let (mut toward_first, mut toward_last) = (ranks, ranks);
    slide_line(&mut toward_first);
    toward_last.reverse();
    slide_line(&mut toward_last);
    toward_last.reverse();
    pack(toward_first) | pack(toward_last) << 16
}

/// The points of a slide. A row makes the same merges whichever way it slides.
#[allow(dead_code, reason = "only `build.rs` calls it, except on WebAssembly")]
pub fn gain(mut ranks: [u8; 4]) -> u32 {
    slide_line(&mut ranks) as u32
}
