//! What is stored, and how it gets to the disk whole. `docs/formats/` describes the files.

#[cfg(feature = "cli")]
pub mod home;
pub mod replay;
pub mod store;
