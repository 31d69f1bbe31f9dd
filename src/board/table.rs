//! A table with one entry for each row of four 4-bit cells.

use crate::rules::row::ROWS;

/// 65,536 little-endian 32-bit entries. Indexed by a `u16`, so a lookup needs no bounds check.
pub type RowTable = [[u8; 4]; ROWS];

/// A row's entry, as a signed number.
#[inline(always)]
pub fn entry(table: &RowTable, row: u16) -> i32 {
    i32::from_le_bytes(table[usize::from(row)])
}

/// Mounts a table that `build.rs` wrote, on a boundary that no entry straddles.
macro_rules! built_table {
    ($name:literal) => {{
        #[repr(align(64))]
        struct Aligned([u8; 4 * $crate::rules::row::ROWS]);
        static BYTES: Aligned = Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/", $name)));
        match BYTES.0.as_chunks::<4>().0.first_chunk() {
            Some(table) => table,
            None => unreachable!(),
        }
    }};
}
pub(crate) use built_table;
