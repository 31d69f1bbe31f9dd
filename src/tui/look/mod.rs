//! What a frame is made of: cells, colours and the places of the parts. None of it knows the app.

pub mod canvas;
pub mod layout;
mod options;
pub mod theme;

pub use options::LookOptions;
