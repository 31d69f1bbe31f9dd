//! What the hazard and the chain networks are made of. Each feature of a board has a row of whole numbers. The rows are
//! added, and a small head turns the sum into log-odds.

mod file;
mod head;

pub use file::needs;
pub use head::{Head, logit, sigmoid};

use crate::memory::LargeArray;

/// What stands for 1 in a row.
pub const ROW_ONE: f32 = 1024.0;

/// The weights, with `LANES` numbers in a row and `HIDDEN` units in each head.
#[derive(Debug)]
pub struct Nnue<const LANES: usize, const HIDDEN: usize> {
    /// For each feature, the number of its row. Most features never occur, and share row 0, which is all zeros.
    pub slots: LargeArray<u32>,
    pub rows: LargeArray<[i16; LANES]>,
    /// The feature of each row after row 0.
    owners: Vec<u32>,
    layers: Vec<[f32; LANES]>,
    pub heads: Vec<Head<LANES, HIDDEN>>,
}

impl<const LANES: usize, const HIDDEN: usize> Nnue<LANES, HIDDEN> {
    /// The rows of a head as it is learned and stored: the weights of each hidden unit, those of the linear path, and
    /// then one row with the units' biases, their weights in the output, and the output's bias.
    pub const LAYERS: usize = HIDDEN + 2;

    /// With no rows yet, and `room` for so many. Memory is taken only as rows are added.
    pub fn new(features: usize, room: usize, layers: Vec<[f32; LANES]>) -> std::io::Result<Self> {
        let (slots, rows) = (LargeArray::zeroed(features)?, LargeArray::zeroed(room + 1)?);
        let mut nnue = Self { slots, rows, owners: Vec::new(), layers: Vec::new(), heads: Vec::new() };
        nnue.set_layers(layers);
        Ok(nnue)
    }

    /// The same weights in memory of their own, with room for every feature.
    pub fn copy(&self) -> std::io::Result<Self> {
        let mut copy = Self::new(self.slots.len(), self.slots.len(), self.layers.clone())?;
        self.owners.iter().for_each(|&feature| _ = copy.slot(feature));
        copy.rows_mut().copy_from_slice(&self.rows[..=self.owners.len()]);
        Ok(copy)
    }

    /// The number of a feature's row, which is added if it has none.
    #[inline(always)]
    pub fn slot(&mut self, feature: u32) -> u32 {
        let slot = &mut self.slots[feature as usize];
        if *slot == 0 {
            self.owners.push(feature);
            *slot = self.owners.len() as u32;
        }
        *slot
    }

    /// The feature of each row after row 0.
    pub fn owners(&self) -> &[u32] {
        &self.owners
    }

    /// Row 0, and then each feature's row in the order in which they were added.
    pub fn rows_mut(&mut self) -> &mut [[i16; LANES]] {
        &mut self.rows[..=self.owners.len()]
    }

    /// The [layers](Self::LAYERS) of each head in turn.
    pub fn layers(&self) -> &[[f32; LANES]] {
        &self.layers
    }

    /// Replaces the heads.
    pub fn set_layers(&mut self, layers: Vec<[f32; LANES]>) {
        self.heads = layers.chunks_exact(Self::LAYERS).map(Head::new).collect();
        self.layers = layers;
    }
}
