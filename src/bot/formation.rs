//! The engine on 4x4 with a heuristic that gathers the large tiles in a corner, and a tablebase for when
//! they are there.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::engine::{self, SearchDefaults};
use super::shared::{Source, shared};
use super::{BotFactory, Kind, Settings, Setup, SpecError};
use crate::Size;
use crate::eval::heuristic::{FormationWeights, Heuristic};
use crate::params::{Key, Params};
use crate::search::{Deepening, RowModel, TowardCorner, Trust};
use crate::tablebase::Tablebase;

pub const KIND: Kind = Kind {
    name: "formation",
    summary: "4x4 only: search toward one corner, and an exact book for the hardest phases",
    plays: |size| size == Size::CLASSIC,
    keys: |_| SEARCH.keys(&[BOOK], &[FormationWeights::STOCK.keys(), Trust::STOCK.keys()].concat()),
    prepare,
};

const BOOK: Key = Key::text("book", "built in", "a file made by `slide2048 book`, or none");

const SEARCH: SearchDefaults = SearchDefaults {
    deepening: Deepening {
        base: 9.8,
        per_room: 0.6,
        extend: 0.02,
        extend_again: 0.1,
        margin: 0.35,
        gap: 0.38,
        ..Deepening::STOCK
    },
    schedule: "2/3@5/4@7/5@8/6@9/7@10/8@11/9@12",
    ..SearchDefaults::STOCK
};

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    if !(KIND.plays)(setup.size) {
        return Err(settings.error(format!("it plays only 4x4, not {}", setup.size)));
    }
    let heuristic = Heuristic::for_formation(settings.params(FormationWeights::STOCK)?);
    let model = TowardCorner(RowModel::new(heuristic, setup.size).map_err(|cause| settings.error(cause))?);
    let mut params = SEARCH.read(settings, setup)?;
    params.tablebases = tablebases(settings).map_err(|cause| settings.error(cause))?;
    if !params.tablebases.is_empty() {
        params.trust = settings.params(Trust::STOCK)?;
    }
    Ok(engine::factory(settings, model.into(), params))
}

fn tablebases(settings: &Settings) -> Result<Vec<Arc<Tablebase>>, String> {
    // It takes 15 MB, so it is unpacked once and kept.
    static BUILT_IN: OnceLock<Result<Arc<Tablebase>, String>> = OnceLock::new();
    let unpack = || Tablebase::built_in().map(Arc::new).map_err(|error| error.to_string());
    Ok(match settings.text(&BOOK) {
        None => vec![BUILT_IN.get_or_init(unpack).clone()?],
        Some(name) if name.eq_ignore_ascii_case("none") => Vec::new(),
        Some(path) => {
            let load = || Tablebase::load(Path::new(path)).map_err(|error| error.to_string());
            vec![shared(Source::file(path, Size::CLASSIC), load)?]
        }
    })
}
