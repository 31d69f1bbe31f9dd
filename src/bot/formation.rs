//! The engine on 4x4 with a heuristic that gathers the large tiles in a corner, and a tablebase for when
//! they are there.

use super::engine::{self, SearchDefaults};
use super::{BotFactory, Kind, Settings, Setup, SpecError};
use crate::Size;
use crate::eval::heuristic::{FormationWeights, Heuristic};
use crate::params::Params;
use crate::search::{Deepening, RowModel, TowardCorner};

pub const KIND: Kind = Kind {
    name: "formation",
    summary: "4x4 only: search toward one corner, and an exact book for the hardest phases",
    plays: |size| size == Size::CLASSIC,
    keys: |_| SEARCH.keys(&[], &FormationWeights::STOCK.keys()),
    prepare,
};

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
    books: "l-512+l-1024-six@0.02+l-1024",
    ..SearchDefaults::STOCK
};

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    if !(KIND.plays)(setup.size) {
        return Err(settings.error(format!("it plays only 4x4, not {}", setup.size)));
    }
    let heuristic = Heuristic::for_formation(settings.params(FormationWeights::STOCK)?);
    let model = TowardCorner(RowModel::new(heuristic, setup.size).map_err(|cause| settings.error(cause))?);
    Ok(engine::factory(settings, model.into(), SEARCH.read(settings, setup)?))
}
