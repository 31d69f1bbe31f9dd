//! The hazard network's steps of descent.

use rand::Rng;

use super::episode::Sample;
use crate::cpu::{Cpu, compiled_for};
use crate::engine::eval::hazard::{FEATURES, FIRST_DENSE, HEADS, HIDDEN, LANES, Network, QUADS};
use crate::lab::train::descent::{self, Rates};
use crate::memory::prefetch;

pub type Descent = descent::Descent<LANES, HIDDEN>;

/// The rates at the start of a run.
const ROW_RATE: f32 = 0.4;
const HEAD_RATE: f32 = 0.0006;
/// How many samples ahead rows are fetched.
const AHEAD: usize = 2;
/// Keeps one surprise from undoing much.
const MOST_ERROR: f32 = 3.0;

pub fn untrained(random: &mut impl Rng, cpu: Cpu) -> std::io::Result<Network> {
    let mut nnue = descent::untrained((FEATURES, HEADS), random)?;
    (FIRST_DENSE..FEATURES).for_each(|feature| descent::scatter(&mut nnue, feature as u32, random));
    Ok(Network::new(nnue, cpu))
}

/// Takes a step for each sample, at this share of the full rates, and copies the result to the network. Returns whether
/// the weights still mean something.
pub fn learn(
    descent: &mut Descent,
    network: &mut Network,
    samples: &[Sample],
    pace: f32,
    fading: f32,
) -> bool {
    let rates = Rates { rows: ROW_RATE * pace, heads: HEAD_RATE * pace, fading };
    let mut boards: Vec<_> = samples.iter().map(|sample| network.features(sample.after)).collect();
    let nnue = &mut network.nnue;
    for index in 0..boards.len() {
        for &feature in boards.get(index + 2 * AHEAD).map_or(&[][..], |next| &next.active[..QUADS]) {
            prefetch(&nnue.slots[feature as usize]);
        }
        for feature in &mut boards[index].active {
            *feature = nnue.slot(*feature);
        }
    }
    descent.adopt_new_rows(nnue);
    compiled_for!(
        Cpu::detect(),
        #[inline(always)]
        || {
            for (index, (features, sample)) in boards.iter().zip(samples).enumerate() {
                if let Some(next) = boards.get(index + AHEAD) {
                    descent.prefetch(&next.active);
                }
                // Cross-entropy alone would neglect the safe boards, on which nearly all moves are made.
                let error =
                    |hazard: f32| ((sample.target - hazard) / hazard.sqrt()).clamp(-MOST_ERROR, MOST_ERROR);
                descent.step(&features.active, features.head.into(), error, rates);
            }
            descent.publish(nnue)
        },
    )
}
