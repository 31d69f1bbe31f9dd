//! The engine with a row heuristic.

use super::engine::{self, SearchDefaults};
use super::shared::{Source, shared};
use super::{BotFactory, Kind, Method, Settings, Setup, SpecError};
use crate::Size;
use crate::engine::eval::heuristic::{Heuristic, Pattern};
use crate::engine::search::RowModel;
use crate::params::{Key, Params};

pub const KIND: Kind = Kind {
    name: "expectimax",
    summary: "search with a row heuristic, deepest where the board is crowded",
    method: Method::Expectimax,
    plays: |_| true,
    keys: |size| {
        let weights = [vec![heuristic_key(size)], usual_pattern(size).1.weights().keys()].concat();
        SearchDefaults::STOCK.keys(size, &[], &weights)
    },
    prepare,
};

const PATTERNS: [(&str, Pattern); 3] =
    [("monotonic", Pattern::Monotonic), ("snake", Pattern::Snake), ("corner", Pattern::Corner)];

/// The heuristic that suits a board, and its name.
pub(super) fn usual_pattern(size: Size) -> (&'static str, Pattern) {
    if size.cells() <= 16 { PATTERNS[0] } else { PATTERNS[2] }
}

fn heuristic_key(size: Size) -> Key {
    Key::text("heuristic", usual_pattern(size).0, "monotonic, snake or corner; each has its own weights")
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let pattern =
        settings.choice(&heuristic_key(setup.size), &PATTERNS)?.unwrap_or(usual_pattern(setup.size).1);
    let weights = settings.params(pattern.weights())?;
    let source = Source::Weights(format!("{pattern:?} {weights:?}"), setup.size);
    let model = shared(source, || RowModel::new(Heuristic::new(pattern, weights), setup.size))
        .map_err(|cause| settings.error(cause))?;
    Ok(engine::factory(settings, model, SearchDefaults::STOCK.read(settings, setup)?))
}
