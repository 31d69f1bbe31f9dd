//! The one way to keep a file: where it lives, how it is written, and how it says what it is.

mod error;
mod folders;
mod format;
mod read;
pub mod weights;
mod write;

pub use error::{StoreError, shown};
pub use folders::{cache_folder, data_folder};
pub use format::Format;
pub use read::read;
pub use write::{DRAFT_PREFIX, Survives, check_writable, write};
