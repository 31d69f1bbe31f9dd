//! The tuner's state, and its file. `docs/tuning.md` describes it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::strategy::Strategy;
use crate::formats::store::{self, Format, StoreError, Survives};
use crate::lab::arena::Conditions;
use crate::text;

const FORMAT: Format = Format { name: "slide2048-tuning", version: 1 };
const MAX_FILE_BYTES: u64 = 4 << 20;
/// The fewest and the most games for each candidate.
pub const GAMES_EACH: [u64; 2] = [2, 1 << 20];

/// All that is needed to go on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    /// The spec that tuning began with.
    pub from: String,
    /// The best guess so far.
    pub bot: String,
    pub keys: Vec<String>,
    pub conditions: Conditions,
    /// The path of the list of starts, as it was typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_file: Option<String>,
    pub seed: u64,
    pub generations: u64,
    /// Of all candidates together.
    pub games: u64,
    /// The index of the next generation's first game, and how many each candidate will play.
    pub next_index: u64,
    pub games_each: u64,
    /// A running average of the strategy's mean, which takes out most of its jitter.
    pub average: Vec<f64>,
    pub strategy: Strategy,
}

impl Checkpoint {
    pub fn load(path: &Path) -> Result<Self, StoreError> {
        let bytes = store::read(path, MAX_FILE_BYTES)?;
        let text = text::decode(&bytes);
        let fault = |cause| StoreError::content(path, cause);
        let damaged = |error| fault(format!("this is not a whole {} file: {error}", FORMAT.name));
        let state: Self = FORMAT.parse_json(&text).map_err(fault)?.map_err(damaged)?;
        let is_sound = !state.keys.is_empty()
            && state.strategy.is_sound(state.keys.len())
            && state.average.len() == state.keys.len()
            && (GAMES_EACH[0]..=GAMES_EACH[1]).contains(&state.games_each)
            && state.generations.max(state.games).max(state.next_index) < 1 << 60;
        if is_sound { Ok(state) } else { Err(fault("the tuner's state is damaged".to_owned())) }
    }

    pub fn save(&self, path: &Path) -> Result<(), StoreError> {
        store::write(path, Survives::PowerCut, |out| {
            serde_json::to_writer(&mut *out, &FORMAT.around(self))?;
            writeln!(out)
        })
    }
}
