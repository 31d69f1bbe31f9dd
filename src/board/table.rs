//! A table with one entry for each row of four 4-bit cells.

use crate::board::rules::row::ROWS;

/// 65,536 little-endian 32-bit entries. Indexed by a `u16`, so a lookup needs no bounds check.
pub type RowTable = [[u8; 4]; ROWS];

/// A row's entry, as a signed number.
#[inline(always)]
pub fn entry(table: &RowTable, row: u16) -> i32 {
    i32::from_le_bytes(table[usize::from(row)])
}

/// Declares the table of a function of a row's ranks. It is the file that `build.rs` wrote, on a boundary that no
/// entry straddles. A web page can fill the table far sooner than download it, so there the first use does that.
macro_rules! built_table {
    (static $table:ident = $file:literal or $entry:expr) => {
        #[cfg(not(target_family = "wasm"))]
        static $table: &$crate::board::RowTable = {
            #[repr(align(64))]
            struct Aligned([u8; 4 * $crate::board::rules::row::ROWS]);
            static BYTES: Aligned = Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/", $file)));
            match BYTES.0.as_chunks::<4>().0.first_chunk() {
                Some(table) => table,
                None => unreachable!(),
            }
        };
        #[cfg(target_family = "wasm")]
        static $table: std::sync::LazyLock<&$crate::board::RowTable> =
            std::sync::LazyLock::new(|| $crate::board::filled($entry));
    };
}
pub(crate) use built_table;

/// The table of this function, for as long as the program runs.
#[cfg(target_family = "wasm")]
pub fn filled(entry: fn([u8; 4]) -> u32) -> &'static RowTable {
    let entries = (0..=u16::MAX).map(|row| entry(crate::board::rules::row::unpack(row)).to_le_bytes());
    &Vec::from_iter(entries).leak().as_chunks().0[0]
}
