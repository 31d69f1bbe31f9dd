//! The engine with the hazard network.

use std::path::Path;

use super::engine::{self, SearchDefaults};
use super::shared::{Source, shared};
use super::{BotFactory, Kind, Method, Settings, Setup, SpecError, books};
use crate::Size;
use crate::cpu::Cpu;
use crate::engine::eval::hazard::{LEARNER, Network};
use crate::engine::eval::nnue;
use crate::engine::search::{Deepening, Trust};
use crate::engine::tablebase::Solved;
use crate::formats::store::weights::WeightFile;
use crate::params::Key;

pub const KIND: Kind = Kind {
    name: "hazard",
    summary: "a small neural network that knows the risk of each stage; 4x4 only",
    method: Method::Hazard,
    plays: |size| size == Size::CLASSIC,
    keys: |_| SEARCH.keys(Size::CLASSIC, &[WEIGHTS], &[]),
    prepare,
};

const WEIGHTS: Key = Key::text("weights", "built in", "a file of trained weights");

const SEARCH: SearchDefaults = SearchDefaults {
    effort: Some(5),
    most_effort: 16,
    gives_chances: true,
    deepening: Deepening {
        base: 4.0,
        // The network's hazard says more of the danger than the count of different tiles does.
        per_room: 0.0,
        per_empty: 0.6,
        per_danger: 0.35,
        extend: 0.1,
        margin: 0.25,
        // In an easy phase it may misjudge a tiny risk several times over, and only a search shows that.
        first_gap: 3.0,
        gap: 0.06,
        most_gaps: 3.0,
        ..Deepening::STOCK
    },
    schedule: "2/3@3/4@5/5@6/6@8/7@9/8@11/9@12/10@14",
    books: Some(Solved::BUILT_IN),
    // Only a formation's book needs trust. With fewer large tiles the network is safer, since the book keeps small walls from merging.
    trust: Trust { least_large: 4.0, ..Trust::STOCK },
};

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let (params, size) = (SEARCH.read(settings, setup)?, setup.size);
    if size != Size::CLASSIC {
        return Err(settings.error(format!("it plays only 4x4, not {size}")));
    }
    let network = match settings.text(&WEIGHTS) {
        Some(path) => shared(Source::file(path, size), || {
            Network::read(&mut WeightFile::load_only(Path::new(path), LEARNER, nnue::needs)?, Cpu::detect())
        }),
        None => books::network(),
    };
    Ok(engine::factory(settings, network.map_err(|error| settings.error(error))?, params))
}
