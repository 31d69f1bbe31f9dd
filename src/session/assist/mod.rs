//! The keys of `assist`: a board once, and then the cell of each new tile.

mod editor;
mod entry;

pub use editor::Editor;
pub use entry::Entry;
