//! The books that the first two releases made, by valuing every board of a formation. They are read, and never written.

mod bridge;
mod file;
mod fixed;
mod pattern_map;
mod risk;
mod table;

pub use file::read;
pub use fixed::FixedBook;
pub use table::Table;
