//! A row of four 4-bit cells in a `u16`, with its first cell in the lowest bits.

/// How many different rows there are.
pub const ROWS: usize = 1 << 16;

/// The ranks of a row's cells.
pub fn unpack(row: u16) -> [u8; 4] {
    [0, 4, 8, 12].map(|shift| (row >> shift) as u8 & 0xf)
}
