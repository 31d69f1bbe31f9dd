//! The container of weights, checkpoints, tables and tablebases: safetensors with a version and a
//! checksum, plain or in zstd.
//!
//! Both directions stream, so a file of a gigabyte is never in memory twice.
//! `docs/formats/weights.md` gives the layout.

mod checksum;
mod read;
#[cfg(test)]
mod tests;
mod write;
mod zstd;

use safetensors::Dtype;

use super::Format;
pub use read::WeightFile;
pub(super) use read::unwrapped;
pub use write::{Contents, Packing};

const FORMAT: Format = Format { name: "slide2048-weights", version: 1 };
/// The name of the last tensor: the CRC-32 of every byte before it.
const CHECKSUM: &str = "checksum";
/// The key of a note that says that the header ended in a space when this program wrote it.
const PADDED: &str = "padded";
/// Small enough to be still in the cache when its checksum is taken.
const CHUNK_BYTES: usize = 1 << 18;

const _: () = assert!(cfg!(target_endian = "little"), "tensors are used as they are stored");

/// A type of number that a tensor can hold.
pub trait Element: bytemuck::Pod {
    /// Its name in safetensors.
    const DTYPE: Dtype;
}

macro_rules! elements {
    ($($type:ty: $dtype:ident),*) => { $(impl Element for $type { const DTYPE: Dtype = Dtype::$dtype; })* };
}
elements!(u8: U8, i8: I8, u16: U16, i16: I16, u32: U32, i32: I32, u64: U64, f32: F32);
