//! What the player presses or types, and what it means.

mod key;
mod keyboard;
pub mod legend;
mod stroke;
mod typed;

pub use key::Key;
pub use keyboard::Keyboard;
pub use stroke::stroke;
pub use typed::{Input, Typed};
