//! What the coach's commands and the web page still take from here. `lib.rs` lists the modules that hold it.

pub mod board {
    pub use crate::board::MAX_POSITION_BYTES;
}

pub mod coach {
    pub use crate::session::coach::has_odds;
}

pub use crate::{bot, formats as store, text};
