//! The weights and tablebases that are part of the program.
//!
//! A native program has them linked in. They would be most of what a web page has to download, so there the
//! page [supplies](supply) each once a bot has [asked](take_missing) for it.

use super::StoreError;
use crate::Size;

macro_rules! files {
    ($($name:literal,)*) => {
        const NAMES: &[&str] = &[$($name),*];
        #[cfg(not(target_family = "wasm"))]
        static LINKED: &[&[u8]] = &[$(include_bytes!(concat!("../../../weights/", $name, ".safetensors.zst"))),*];
    };
}

// Each is `weights/NAME.safetensors.zst`. One named `LEARNER-SIZE` is that learner's network for that board.
files! {
    "chain-4x3",
    "chain-8x3",
    "chain-8x4",
    "chain-8x5",
    "chain-8x6",
    "dqn",
    "hazard-4x4",
    "ntuple-4x4",
    "ntuple-5x3",
    "phases",
    "sarsa",
    "snake",
}

/// The name of a learner's network for a board. Each serves the transposed board too.
pub fn for_board(learner: &str, size: Size) -> Option<&'static str> {
    let wanted = [size, size.transposed()].map(|size| format!("{learner}-{size}"));
    wanted.iter().find_map(|wanted| NAMES.iter().copied().find(|name| name == wanted))
}

/// The error for a name that no file has.
fn absent(name: &str) -> StoreError {
    StoreError::content(name.as_ref(), "this file is not built in")
}

/// The content of a file.
#[cfg(not(target_family = "wasm"))]
pub fn bytes(name: &str) -> Result<&'static [u8], StoreError> {
    NAMES.iter().position(|own| *own == name).map(|place| LINKED[place]).ok_or_else(|| absent(name))
}

#[cfg(target_family = "wasm")]
pub use supplied::{bytes, supply, take_missing};

#[cfg(target_family = "wasm")]
mod supplied {
    use std::cell::RefCell;
    use std::collections::{BTreeMap, BTreeSet};

    use super::{NAMES, StoreError, absent};

    thread_local! {
        static SUPPLIED: RefCell<BTreeMap<String, &'static [u8]>> = RefCell::default();
        static MISSING: RefCell<BTreeSet<&'static str>> = RefCell::default();
    }

    /// The content of a file, if it has been supplied.
    pub fn bytes(name: &str) -> Result<&'static [u8], StoreError> {
        SUPPLIED.with_borrow(|files| files.get(name).copied()).ok_or_else(|| {
            MISSING.with_borrow_mut(|missing| missing.extend(NAMES.iter().find(|own| **own == name)));
            absent(name)
        })
    }

    /// The files that were asked for in vain since the last call. Supply them, and prepare the bot again.
    pub fn take_missing() -> Vec<&'static str> {
        MISSING.take().into_iter().collect()
    }

    /// Hands over a file, for as long as the program runs.
    pub fn supply(name: String, bytes: Vec<u8>) {
        SUPPLIED.with_borrow_mut(|files| files.insert(name, bytes.leak()));
    }
}
