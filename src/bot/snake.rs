//! The engine with the snake network.

use std::path::Path;
use std::sync::Arc;

use super::engine::{self, SearchDefaults};
use super::shared::{Source, shared};
use super::{BotFactory, Kind, Method, Settings, Setup, SpecError};
use crate::Size;
use crate::engine::eval::snake::{Design, LEARNER, Network, Prices};
use crate::engine::eval::sparse;
use crate::engine::search::{Deepening, Snake, StrictSnake};
use crate::formats::store::built_in;
use crate::formats::store::weights::WeightFile;
use crate::params::{Key, Params};

pub const KIND: Kind = Kind {
    name: "snake",
    summary: "a network that keeps the large tiles in one chain; 3x5 to 6x8",
    method: Method::Other,
    plays: |size| Design::CURRENT.suits(size),
    keys: |size| {
        let prices = if is_tight(size) { Vec::new() } else { Prices::STOCK.keys() };
        search(size).keys(size, &[WEIGHTS], &prices)
    },
    prepare,
};

const WEIGHTS: Key = Key::text("weights", "built in", "a file of trained weights");

const SEARCH: SearchDefaults = SearchDefaults {
    effort: Some(5),
    most_effort: 16,
    gives_chances: true,
    deepening: Deepening {
        base: 11.4,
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

/// With so little room, the network that seldom makes a fault beats the one that plays on through them.
fn is_tight(size: Size) -> bool {
    Design::FIRST.suits(size) && size.cells() <= 25
}

fn search(size: Size) -> SearchDefaults {
    let base = if is_tight(size) { 10.4 } else { SEARCH.deepening.base };
    SearchDefaults { deepening: Deepening { base, ..SEARCH.deepening }, ..SEARCH }
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let size = setup.size;
    let check =
        |design: Design| design.suits(size).then_some(()).ok_or_else(|| settings.error(design.refusal(size)));
    check(Design::CURRENT)?;
    let params = search(size).read(settings, setup)?;
    let name = if is_tight(size) { "snake-tight" } else { LEARNER };
    let network = match settings.text(&WEIGHTS) {
        Some(path) => shared(Source::file(path, size), || {
            Network::read(&mut WeightFile::load_only(Path::new(path), LEARNER, sparse::needs)?)
        }),
        None => shared(Source::BuiltIn(name), || {
            Network::read(&mut WeightFile::built_in(built_in::bytes(name)?, LEARNER)?)
        }),
    };
    let network = network.map_err(|error| settings.error(error))?;
    check(network.design())?;
    if network.design() != Design::FIRST {
        let prices = settings.params(Prices::STOCK)?;
        return Ok(engine::factory(settings, Arc::new(Snake { network, prices }), params));
    }
    if let Some(key) = Prices::STOCK.keys().iter().find(|key| settings.is_typed(key)) {
        return Err(settings.error(format!("{} has no effect with these weights", key.name)));
    }
    Ok(engine::factory(settings, Arc::new(StrictSnake::new(network)), params))
}
