//! What is stored, and how it gets to the disk whole. `docs/formats/` describes the files.

#[cfg(feature = "cli")]
pub(crate) mod home;
pub(crate) mod replay;
pub(crate) mod store;

#[cfg(feature = "cli")]
pub use home::Document;
pub use replay::{History, Marks, Recorder, Replay, SaveFile, Saved};
#[cfg(target_family = "wasm")]
pub use store::built_in::{supply, take_missing};
pub use store::weights::WeightFile;
pub use store::{FileKind, Gate, StoreError, read, shown};
