//! The chain network, for 4x3 and for boards from 3x5 to 8x8.
//!
//! On a roomy board a game is lost thousands of moves after the mistake, too late for a network to learn from. So the
//! large tiles are kept in one [chain](Chain), and the network estimates only the risk of a fault in it. It sees the
//! board from the chain's head, so one network serves every length of chain and every height of board.

mod muddle;
mod outlook;
mod spawns;
#[cfg(test)]
mod tests;
mod walls;
mod window;

pub use muddle::Muddle;
pub use outlook::{Outlook, Prices};
pub use spawns::{Spawn, Spawns};
pub use walls::{CELL, Chain, LEAST_WALL, has_walls, is_anchored};
pub use window::{FEATURES, Window};

use super::nnue::Nnue;
use crate::Size;
use crate::cpu::Cpu;
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::simd::{Simd, with_vectors};

/// The learner's name in its files.
pub const LEARNER: &str = "chain";
/// The numbers in a row.
pub const LANES: usize = 128;
/// The width of the hidden layer.
pub const HIDDEN: usize = 32;
/// The columns of the widest network, which also plays rows of 7 and 8.
pub const WIDEST: usize = 6;
/// Boards that take each step together, so that none waits for the step before.
pub const BATCH: usize = 16;

/// The boards that share a network, named by the tallest of them; or why a board has none.
pub fn family(size: Size) -> Result<Size, String> {
    let (height, width) = (size.rows().max(size.columns()), size.rows().min(size.columns()));
    let tallest = match (height, width) {
        (4, 3) => Size::new(4, 3).ok(),
        (5..=8, 3..) => Size::new(8, width.min(WIDEST)).ok(),
        _ => None,
    };
    tallest.ok_or_else(|| format!("it plays 4x3, and boards from 5x3 to 8x8, either way round, not {size}"))
}

/// The weights for one [`family`], ready to play.
#[derive(Debug)]
pub struct Network {
    pub nnue: Nnue<LANES, HIDDEN>,
    pub family: Size,
    pub cpu: Cpu,
}

impl Network {
    /// From a checkpoint or an export, with room for more rows if it `learns`.
    pub fn read(file: &mut WeightFile, learns: bool) -> Result<Self, StoreError> {
        let family = family(file.size()?).map_err(|cause| file.error(cause))?;
        Ok(Self { nnue: Nnue::read(file, (FEATURES, 1), |same| same, learns)?, family, cpu: Cpu::detect() })
    }

    /// Says why it cannot play a board.
    pub fn check(&self, size: Size) -> Result<(), String> {
        let boards = || match has_walls(self.family) {
            true if self.family.columns() == WIDEST => format!("boards with sides of {WIDEST} to 8"),
            true => {
                format!("boards with a short side of {} and a long one of 5 or more", self.family.columns())
            }
            false => self.family.to_string(),
        };
        (family(size)? == self.family)
            .then_some(())
            .ok_or_else(|| format!("its weights are for {}, not {size}", boards()))
    }

    /// Writes the log-odds of each window's risk.
    pub fn logits(&self, windows: &[Window], logits: &mut [f32]) {
        with_vectors!(self.cpu, |simd| {
            for (windows, logits) in windows.chunks(BATCH).zip(logits.chunks_mut(BATCH)) {
                self.read_off(simd, windows, logits);
            }
        });
    }

    #[inline(always)]
    fn read_off<S: Simd>(&self, simd: S, windows: &[Window], logits: &mut [f32]) {
        let (slots, rows, zero) = (&self.nnue.slots[..FEATURES], &self.nnue.rows[..], simd.splat_i32(0));
        let mut sums = [[0; LANES]; BATCH];
        for (sum, window) in sums.iter_mut().zip(windows) {
            let parts = &mut [zero; LANES / 8][..simd.parts::<[i16; LANES]>()];
            window.features(
                #[inline(always)]
                |feature| {
                    let row = &rows[slots[feature as usize] as usize];
                    for (at, part) in parts.iter_mut().enumerate() {
                        *part = simd.add_i16(*part, simd.load(row, at));
                    }
                },
            );
            for (at, &part) in parts.iter().enumerate() {
                simd.store(sum, at, simd.max_i16(part, zero));
            }
        }
        for (logit, sum) in logits.iter_mut().zip(&sums[..windows.len()]) {
            *logit = self.nnue.heads[0].logit(simd, sum);
        }
    }
}
