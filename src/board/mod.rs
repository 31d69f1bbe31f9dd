//! Tiles, directions and boards, and how they are written.

mod batch;
mod cells;
mod compression;
mod direction;
mod fours;
pub mod game;
mod grid;
mod lines;
mod notation;
mod packed;
pub mod rules;
mod searchable;
mod size;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod tile;
pub(crate) mod words;

pub use batch::Batch;
pub use cells::Cells;
pub use compression::RankCompression;
pub use direction::Direction;
pub use fours::Fours;
pub use grid::{Grid, Slide, kinds_of_tile, tile_sum};
pub(crate) use lines::Lines;
pub use notation::{MAX_POSITION_BYTES, ParseError};
pub use packed::Packed;
pub use searchable::{Board, Cell};
pub use size::Size;
pub use symmetry::Symmetry;
pub(crate) use table::built_table;
#[cfg(target_family = "wasm")]
pub(crate) use table::filled;
pub use table::{RowTable, entry};
pub use tile::Tile;
pub use words::Words;

/// Stores a type as the text that its `Display` writes and its `FromStr` reads.
macro_rules! serde_as_text {
    ($type:ty, $parse:path) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $parse(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
            }
        }
    };
}

serde_as_text!(Direction, str::parse);
serde_as_text!(Grid, notation::stored);
serde_as_text!(Size, str::parse);
