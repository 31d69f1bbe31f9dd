//! The engine with the heuristic for large boards.

use super::engine::{self, SearchDefaults};
use super::shared::{Source, shared};
use super::{BotFactory, Kind, Method, Settings, Setup, SpecError};
use crate::Size;
use crate::engine::eval::heuristic::{Rows, RowsWeights};
use crate::engine::search::Deepening;
use crate::params::Params;

pub const KIND: Kind = Kind {
    name: "rows",
    summary: "search that fills a large board row by row; up to 8x8",
    method: Method::Other,
    plays,
    keys: |size| SEARCH.keys(size, &[], &RowsWeights::STOCK.keys()),
    prepare,
};

const SEARCH: SearchDefaults =
    SearchDefaults { effort: Some(2), deepening: Deepening::ROWS, ..SearchDefaults::STOCK };

fn plays(size: Size) -> bool {
    size.rows().max(size.columns()) <= 8
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    if !plays(setup.size) {
        return Err(settings.error(format!("it plays boards of up to 8x8, not {}", setup.size)));
    }
    let weights = settings.params(RowsWeights::STOCK)?;
    let source = Source::Weights(format!("{weights:?}"), setup.size);
    let model = shared(source, || Ok::<_, SpecError>(Rows::new(weights)))?;
    Ok(engine::factory(settings, model, SEARCH.read(settings, setup)?))
}
