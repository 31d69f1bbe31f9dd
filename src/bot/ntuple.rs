//! The engine with an n-tuple network.

use std::path::Path;
use std::sync::Arc;

use super::engine::{self, SearchDefaults};
use super::shared::{Source, shared, shared_built_in};
use super::{BotFactory, Kind, Method, Settings, Setup, SpecError};
use crate::Size;
use crate::cpu::Cpu;
use crate::engine::eval::ntuple::{LEARNER, Network};
use crate::engine::search::Deepening;
use crate::formats::store::weights::WeightFile;
use crate::formats::store::{StoreError, built_in};
use crate::params::Key;

pub const KIND: Kind = Kind {
    name: "ntuple",
    summary: "a learned n-tuple network, alone or with search",
    method: Method::Other,
    plays: |size| built_in::for_board(LEARNER, size).is_some(),
    keys: |size| SEARCH.keys(size, &[WEIGHTS], &[]),
    prepare,
};

const WEIGHTS: Key = Key::text("weights", "built in, for 4x4 and 3x5", "a file of trained weights");

const SEARCH: SearchDefaults = SearchDefaults {
    effort: None,
    most_effort: 16,
    gives_chances: true,
    deepening: Deepening {
        base: 8.4,
        most_room: 9.0,
        per_empty: 0.4,
        per_danger: 0.4,
        margin: 0.25,
        first_gap: 1.0,
        gap: 0.1,
        most_gaps: 3.0,
        ..Deepening::STOCK
    },
    ..SearchDefaults::STOCK
};

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let (params, size) = (SEARCH.read(settings, setup)?, setup.size);
    let network = match settings.text(&WEIGHTS) {
        Some(path) => shared(Source::file(path, size), || load(Path::new(path), size)),
        None => built_in(size).ok_or_else(|| SpecError::no_weights(LEARNER, size))?,
    };
    Ok(engine::factory(settings, network.map_err(|error| settings.error(error))?, params))
}

/// The built-in network for a board, if there is one.
pub(super) fn built_in(size: Size) -> Option<Result<Arc<Network>, StoreError>> {
    let name = built_in::for_board(LEARNER, size)?;
    Some(shared_built_in(name, LEARNER, |file| Network::read(file, Cpu::detect())))
}

fn load(path: &Path, size: Size) -> Result<Network, StoreError> {
    let mut file = WeightFile::load_only(path, LEARNER, Network::needs)?;
    file.check_size(size)?;
    Network::read(&mut file, Cpu::detect())
}
