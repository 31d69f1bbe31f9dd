//! The one way to keep a file: where it lives, how it is written, and how it says what it is.

pub mod built_in;
mod destination;
mod error;
mod folders;
mod format;
mod gate;
mod kind;
mod lock;
mod read;
pub mod weights;
mod write;

pub use destination::Destination;
pub use error::{StoreError, shown};
pub use folders::{cache_folder, data_folder};
pub use format::Format;
pub use gate::Gate;
pub use kind::{FileKind, Trainee};
pub use lock::Lock;
pub use read::read;
pub use write::{DRAFT_PREFIX, Survives, write};
