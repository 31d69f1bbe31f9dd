//! Where all randomness comes from.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

/// Names one game: the seed of a run, and the game's index in that run.
///
/// The same seed and the same moves give the same game on every machine, and in every release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Seed {
    run: u64,
    index: u64,
}

/// Each use of randomness has a stream of its own. These numbers are part of what a seed means.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    Spawns = 1,
    Bot = 2,
}

impl Seed {
    /// The first game of the run with this seed.
    pub const fn new(run: u64) -> Self {
        Self { run, index: 0 }
    }

    /// A fresh seed, short enough to type and to survive a spreadsheet or JavaScript.
    pub fn random() -> Self {
        Self::new(from_system().unwrap_or_else(from_clock) % 1_000_000_000_000)
    }

    /// Another game of the same run.
    pub const fn game(self, index: u64) -> Self {
        Self { index, ..self }
    }

    /// The seed of the run, as `--seed` takes it.
    pub const fn run(self) -> u64 {
        self.run
    }

    /// The game's index in its run, from 0.
    pub const fn index(self) -> u64 {
        self.index
    }

    pub(crate) fn stream(self, purpose: Purpose) -> u64 {
        draw(draw(draw(0, self.run), self.index), purpose as u64)
    }
}

#[cfg(not(target_family = "wasm"))]
fn from_system() -> Option<u64> {
    rand::TryRng::try_next_u64(&mut rand::rngs::SysRng).ok()
}

#[cfg(target_family = "wasm")]
fn from_system() -> Option<u64> {
    None
}

/// A browser's clock counts whole milliseconds, so the calls are counted too.
fn from_clock() -> u64 {
    static CALLS: AtomicU64 = AtomicU64::new(0);
    let now = web_time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_nanos() as u64);
    draw(now, CALLS.fetch_add(1, Relaxed))
}

/// The generator for a bot or a learner, from the number that it was started with.
pub(crate) fn generator(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// The `position`th number of a SplitMix64 stream. It needs no state, so undo cannot reroll it.
#[inline]
pub(crate) fn draw(stream: u64, position: u64) -> u64 {
    mix(stream.wrapping_add(position.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}

#[inline]
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
