//! The hazard network: the chance that a 4x4 game is lost before its next 512 is made.
//!
//! A game is a chain of stages, each of which makes one 512, and its score is decided by which stage fails. So the
//! network is asked only about the stage at hand, where a risk of 1 in 10,000 still stands out. Each feature of an
//! afterstate has a row of numbers. The rows are added, and a small head turns the sum into log-odds.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod features;
mod file;
mod head;
mod outlook;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(test)]
mod tests;

use features::QUADS;
pub use features::{
    ACTIVE, FEATURES, FIRST_DENSE, Features, HEADS, LARGE, LAST_STAGE, STAGES, packed, stage,
};
pub use file::LEARNER;
use head::Head;
pub use head::{HIDDEN, LINEAR, Layers, OUTPUT_BIAS, REST, sigmoid};
pub use outlook::{Outlook, baseline, is_late};

use crate::board::Packed;
use crate::cpu::Cpu;
use crate::memory::{LargeArray, prefetch};

/// The numbers in a row.
pub const LANES: usize = 64;
/// What stands for 1 in a row.
pub const ROW_ONE: f32 = 1024.0;
/// A feature's weights.
pub type Row = [i16; LANES];

/// Boards whose waits for memory overlap.
const BATCH: usize = 32;

/// The weights, ready to play.
#[derive(Debug)]
pub struct Network {
    /// Each feature's place in `rows`. Most features never occur, and share row 0, which is all zeros.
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
        let slot = &mut self.slots[feature as usize];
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
            prefetch(self.slots.as_ptr().wrapping_add(feature as usize));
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

    /// How a board is read.
    #[inline(always)]
    pub fn features(&self, board: Packed) -> Features {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::of(self.cpu) {
            return avx2.features(board);
        }
        cfg_select! {
            target_feature = "simd128" => { simd128::features(board) }
            _ => { Features::portable(board) }
        }
    }

    /// Gives `found` the place, the stage and the hazard of each afterstate.
    #[inline(always)]
    pub fn hazards(&self, afters: &[Packed], found: impl FnMut(usize, usize, f32)) {
        self.read_off(afters, sigmoid, found);
    }

    /// The same, with what `scale` makes of the log-odds in place of the hazard.
    #[inline(always)]
    fn read_off(
        &self,
        afters: &[Packed],
        scale: impl Fn(f32) -> f32,
        mut found: impl FnMut(usize, usize, f32),
    ) {
        self.cpu.run(
            #[inline(always)]
            || {
                let (slots, rows) = (&self.slots[..FEATURES], &self.rows[..]);
                let mut batch = [Features::default(); BATCH];
                // Each step is taken for the whole batch, so that none waits for the one before it.
                for (chunk, afters) in afters.chunks(BATCH).enumerate() {
                    let (batch, mut logits) = (&mut batch[..afters.len()], [0.0; BATCH]);
                    for (features, &after) in batch.iter_mut().zip(afters) {
                        *features = self.features(after);
                        self.prefetch_slots(features);
                    }
                    for features in batch.iter_mut() {
                        for feature in &mut features.active {
                            *feature = slots[*feature as usize];
                            let row = rows.as_ptr().wrapping_add(*feature as usize);
                            prefetch(row);
                            prefetch(row.wrapping_byte_add(64));
                        }
                    }
                    let mut sums = [[0; LANES]; BATCH];
                    for (sum, features) in sums.iter_mut().zip(&*batch) {
                        *sum = self.sum(features.active.iter().map(|&slot| &rows[slot as usize]));
                    }
                    for ((logit, sum), features) in logits.iter_mut().zip(&sums).zip(&*batch) {
                        let head = &self.heads[usize::from(features.head)];
                        *logit = head.logit(self.output(head, sum));
                    }
                    for logit in &mut logits {
                        *logit = scale(*logit);
                    }
                    for (index, (features, number)) in batch.iter().zip(logits).enumerate() {
                        found(chunk * BATCH + index, features.stage.into(), number);
                    }
                }
            },
        );
    }

    /// The sum of the rows, with what is negative cut off.
    #[inline(always)]
    fn sum<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Row {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::of(self.cpu) {
            return avx2.sum(rows);
        }
        cfg_select! {
            target_feature = "simd128" => { simd128::sum(rows) }
            _ => {
                let add = |sum: Row, row: &Row| std::array::from_fn(|lane| sum[lane].wrapping_add(row[lane]));
                rows.fold([0; LANES], add).map(|lane| lane.max(0))
            }
        }
    }

    #[inline(always)]
    fn output(&self, head: &Head, inputs: &Row) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::of(self.cpu) {
            return avx2.output(head, inputs);
        }
        cfg_select! {
            target_feature = "simd128" => { simd128::output(head, inputs) }
            _ => { head.portable(inputs) }
        }
    }
}
