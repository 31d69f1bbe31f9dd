//! The engine with the snake network.

use std::path::Path;
use std::sync::Arc;

use super::engine::{self, SearchDefaults};
use super::shared::{Source, shared, shared_built_in};
use super::{BotFactory, Kind, Method, Settings, Setup, SpecError};
use crate::engine::eval::snake::{LEARNER, Network, refusal, suits};
use crate::engine::eval::sparse;
use crate::engine::search::{Deepening, Snake};
use crate::formats::store::weights::WeightFile;
use crate::params::Key;

pub const KIND: Kind = Kind {
    name: "snake",
    summary: "an n-tuple network for such a chain, and weaker; 4x5 to 5x8",
    method: Method::Other,
    plays: suits,
    keys: |size| SEARCH.keys(size, &[WEIGHTS], &[]),
    prepare,
};

const WEIGHTS: Key = Key::text("weights", "built in", "a file of trained weights");

const SEARCH: SearchDefaults = SearchDefaults {
    effort: Some(5),
    most_effort: 16,
    gives_chances: true,
    deepening: Deepening {
        base: 10.4,
        per_room: 0.4,
        most_room: 14.0,
        per_empty: 0.0,
        per_danger: 0.25,
        extend: 0.7,
        gap: 0.3,
        ..Deepening::STOCK
    },
    schedule: "2/3@3/3@5/4@7/5@9/6@11/8@13",
    books: None,
    ..SearchDefaults::STOCK
};

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    if !suits(setup.size) {
        return Err(settings.error(refusal(setup.size)));
    }
    let params = SEARCH.read(settings, setup)?;
    let network = match settings.text(&WEIGHTS) {
        Some(path) => shared(Source::file(path, setup.size), || {
            Network::read(&mut WeightFile::load_only(Path::new(path), LEARNER, sparse::needs)?)
        }),
        None => shared_built_in(LEARNER, LEARNER, Network::read),
    };
    let network = network.map_err(|error| settings.error(error))?;
    Ok(engine::factory(settings, Arc::new(Snake::new(network)), params))
}
