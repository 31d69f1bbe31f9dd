//! The hazard network: the chance that a 4x4 game is lost before its next 512 is made.
//!
//! A game is a chain of stages, each of which makes one 512, and its score is decided by which stage fails. So the
//! network is asked only about the stage at hand, where a risk of 1 in 10,000 still stands out. Each feature of an
//! afterstate has a row of numbers. The rows are added, and a small head turns the sum into log-odds.

mod features;
mod file;
mod head;
mod kernel;
mod outlook;
#[cfg(test)]
mod tests;

pub use features::{
    ACTIVE, FEATURES, FIRST_DENSE, Features, HEADS, LARGE, LAST_STAGE, STAGES, packed, stage,
};
use features::{QUADS, place};
pub use file::LEARNER;
use head::Head;
pub use head::{HIDDEN, LINEAR, Layers, OUTPUT_BIAS, REST, sigmoid};
pub use outlook::{Outlook, baseline, is_late};

use crate::cpu::Cpu;
use crate::memory::{LargeArray, prefetch};

/// The numbers in a row.
pub const LANES: usize = 64;
/// What stands for 1 in a row.
pub const ROW_ONE: f32 = 1024.0;
/// A feature's weights.
pub type Row = [i16; LANES];

/// The weights, ready to play.
#[derive(Debug)]
pub struct Network {
    /// At each feature's [`place`], the number of its row. Most features never occur, and share row 0, which is all zeros.
    slots: LargeArray<u32>,
    rows: LargeArray<Row>,
    /// The feature of each row after row 0.
    owners: Vec<u32>,
    layers: [Layers; HEADS],
    heads: Box<[Head; HEADS]>,
    /// For each stage, the hazard with which it is entered at best.
    pub baselines: [f32; STAGES],
    cpu: Cpu,
}

impl Network {
    /// With no rows yet. Memory is taken only as rows are added.
    pub fn new(layers: &[Layers; HEADS], cpu: Cpu) -> std::io::Result<Self> {
        Self::with_room(FEATURES, layers, cpu)
    }

    /// The same, with room for only so many rows.
    fn with_room(rows: usize, layers: &[Layers; HEADS], cpu: Cpu) -> std::io::Result<Self> {
        Ok(Self {
            slots: LargeArray::zeroed(FEATURES)?,
            rows: LargeArray::zeroed(rows + 1)?,
            owners: Vec::new(),
            layers: *layers,
            heads: Box::new(layers.each_ref().map(Head::new)),
            baselines: [0.0; STAGES],
            cpu,
        })
    }

    /// The same network in memory of its own.
    pub fn copy(&self) -> std::io::Result<Self> {
        let mut copy = Self { baselines: self.baselines, ..Self::new(&self.layers, self.cpu)? };
        self.owners.iter().for_each(|&feature| _ = copy.slot(feature));
        copy.rows_mut().copy_from_slice(&self.rows[..=self.owners.len()]);
        Ok(copy)
    }

    /// The place of a feature's row, which is added if it has none.
    #[inline(always)]
    pub fn slot(&mut self, feature: u32) -> u32 {
        let slot = &mut self.slots[place(feature) as usize];
        if *slot == 0 {
            self.owners.push(feature);
            *slot = self.owners.len() as u32;
        }
        *slot
    }

    /// Starts to fetch what [`Network::slot`] will read for this board.
    #[inline(always)]
    pub fn prefetch_slots(&self, features: &Features) {
        for &feature in &features.active[..QUADS] {
            prefetch(self.slots.as_ptr().wrapping_add(place(feature) as usize));
        }
    }

    /// Row 0, and then each feature's row in the order in which they were added.
    pub fn rows_mut(&mut self) -> &mut [Row] {
        &mut self.rows[..=self.owners.len()]
    }

    /// The heads, as they were given.
    pub fn layers(&self) -> &[Layers; HEADS] {
        &self.layers
    }

    /// Replaces the heads.
    pub fn set_layers(&mut self, layers: &[Layers; HEADS]) {
        (self.layers, *self.heads) = (*layers, layers.each_ref().map(Head::new));
    }
}
