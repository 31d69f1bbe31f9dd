//! The engine with a chain network.

use std::path::Path;
use std::sync::Arc;

use super::engine::{self, SearchDefaults};
use super::shared::{Source, shared, shared_built_in};
use super::{BotFactory, Kind, Method, Settings, Setup, SpecError, ntuple};
use crate::Size;
use crate::engine::eval::chain::{LEARNER, Network, Prices, WIDEST, family, has_walls};
use crate::engine::eval::nnue;
use crate::engine::search::{ChainModel, Deepening};
use crate::formats::store::StoreError;
use crate::formats::store::weights::WeightFile;
use crate::params::{Key, Params};

pub const KIND: Kind = Kind {
    name: "chain",
    summary: "a neural network that keeps the large tiles in a chain; 4x3 to 8x8",
    method: Method::Chain,
    plays: |size| family(size).is_ok(),
    keys: |size| {
        let prices = if has_walls(size) { Prices::STOCK.keys() } else { Vec::new() };
        search(size).keys(size, &[WEIGHTS], &prices)
    },
    prepare,
};

const WEIGHTS: Key = Key::text("weights", "built in", "a file of trained weights");

/// On fewer cells, a chain along the long side has too little room below it to be kept.
const LEAST_LENGTHWISE_CELLS: usize = 20;

fn search(size: Size) -> SearchDefaults {
    let common = Deepening {
        per_room: 0.0,
        per_empty: 0.0,
        per_danger: 0.2,
        extend: 0.3,
        margin: 0.25,
        first_gap: 0.3,
        gap: 0.1,
        most_gaps: 3.0,
        ..Deepening::STOCK
    };
    // Each network has its own usual risk. With these bases, `fast` searches as much as 50,000 moves a second allow.
    let deepening = match size.rows().min(size.columns()) {
        // Risks are large on 4x3, so small shares of them count.
        _ if !has_walls(size) => Deepening { base: 0.2, extend: 0.1, margin: 0.15, gap: 0.03, ..common },
        3 => Deepening { base: 1.4, ..common },
        4 => Deepening { base: 2.3, ..common },
        // Each empty cell makes a search dearer.
        5 => Deepening { base: 2.25, per_empty: 0.03, ..common },
        _ => Deepening { base: 1.6, per_empty: 0.07, ..common },
    };
    let schedule = "2/3@3/4@5/5@6/6@8/7@9/8@11/9@12/10@14";
    SearchDefaults {
        most_effort: 16,
        gives_chances: true,
        deepening,
        schedule,
        books: None,
        ..SearchDefaults::STOCK
    }
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let size = setup.size;
    let family = family(size).map_err(|cause| settings.error(cause))?;
    let params = search(size).read(settings, setup)?;
    let prices = if has_walls(size) { settings.params(Prices::STOCK)? } else { Prices::STOCK };
    let model = match settings.text(&WEIGHTS) {
        Some(path) => shared(Source::file(path, family), || load(Path::new(path), size))
            .map(|network| ChainModel::new(network, prices)),
        None => built_in_model(size, family, prices),
    };
    Ok(engine::factory(settings, Arc::new(model.map_err(|error| settings.error(error))?), params))
}

fn built_in_model(size: Size, family: Size, prices: Prices) -> Result<ChainModel, StoreError> {
    let read =
        |family| shared_built_in(&format!("{LEARNER}-{family}"), LEARNER, |file| Network::read(file, false));
    let long = size.rows().max(size.columns());
    let has_lengthwise = size.rows() != size.columns() && size.cells() >= LEAST_LENGTHWISE_CELLS;
    // All are asked for before any can fail, so that a web page fetches them together.
    let network = read(family);
    let lengthwise = Size::new(8, long.min(WIDEST)).ok().filter(|_| has_lengthwise).map(read);
    let rescuer = ntuple::built_in(size);
    let model = ChainModel::new(network?, prices);
    Ok(ChainModel { lengthwise: lengthwise.transpose()?, rescuer: rescuer.transpose()?, ..model })
}

fn load(path: &Path, size: Size) -> Result<Network, StoreError> {
    let mut file = WeightFile::load_only(path, LEARNER, nnue::needs)?;
    let network = Network::read(&mut file, false)?;
    network.check(size).map_err(|cause| file.error(cause))?;
    Ok(network)
}
