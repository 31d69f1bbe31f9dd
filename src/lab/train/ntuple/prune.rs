//! Making an export smaller, with no checkpoint at hand.

use std::path::Path;

use rand::{Rng, RngExt};

use crate::board::Packed;
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::ntuple::{IMAGES, LEARNER, Network};
use crate::engine::eval::sparse::{Stored, WEIGHT_SCALE};
use crate::formats::store::StoreError;
use crate::formats::store::weights::{Packing, WeightFile};
use crate::lab::train::coherence::round_to_step;
use crate::{Size, seed};

/// Copies a 4x4 network, with each weight rounded by how seldom it is read in this many games without search.
/// More `detail` is larger and stronger.
pub fn prune(from: &Path, to: &Path, games: u64, detail: f32) -> Result<(), StoreError> {
    let file = &mut WeightFile::load(from, LEARNER)?;
    file.check_size(Size::CLASSIC)?;
    let (network, _) = Network::read_with_presence(file, Cpu::detect())?;
    let mut uses = vec![0; network.weights().len()];
    for game in 0..games {
        compiled_for!(
            Cpu::detect(),
            #[inline(always)]
            || count_uses(&network, &mut uses, &mut seed::generator(game)),
        );
    }
    let weight = |index: usize| {
        let per_game = (uses[index] as f32 + 0.5) / games as f32;
        round_to_step(network.weight(index) as f32, WEIGHT_SCALE / 100.0 / (detail * per_game.sqrt()))
    };
    Stored::new(uses.len(), weight).add_to(network.header()).save(to, Packing::Zstd)
}

/// Plays one game. The moves that are not made count too: their weights are what keeps them from being made.
#[inline(always)]
fn count_uses(network: &Network, uses: &mut [u32], random: &mut impl Rng) {
    let mut indices = vec![[0; IMAGES]; network.tuples().iter().count()];
    let mut chosen = Some((Packed(1), 0.0));
    while let Some((after, _)) = chosen.take() {
        let rank = if random.random_ratio(1, 10) { 2 } else { 1 };
        let board = Packed(after.0 | (after.pick_empty(random.next_u32()) * rank));
        for after in board.slides().into_iter().filter(|&after| after != board) {
            let phase = network.select(&after, &mut indices);
            for index in indices.as_flattened().iter().map(|&index| index as usize).chain([phase]) {
                uses[index] = uses[index].saturating_add(1);
            }
            let eval = network.evaluate_selected(&indices, phase);
            chosen = chosen.filter(|&(_, best)| best >= eval).or(Some((after, eval)));
        }
    }
}
