//! Presets that choose a good method for whatever board they get.

use super::{BotFactory, BotSpec, Kind, Settings, Setup, SpecError, expectimax, formation, ntuple, perfect};
use crate::Size;
use crate::solve::MOST_CELLS;

pub const FAST: Kind =
    Kind { name: "fast", summary: "strong play at tens of thousands of moves a second", keys: &[], prepare };
pub const STRONG: Kind = Kind {
    name: "strong",
    summary: "the default: thousands of moves a second, with no set-up",
    keys: &[],
    prepare,
};
pub const BEST: Kind =
    Kind { name: "best", summary: "the deepest search; solves 2x4 and 3x3 once", keys: &[], prepare };

enum Method {
    Exact,
    Formation { effort: u8 },
    Network { effort: u8 },
    Heuristic { effort: u8 },
}

fn method(preset: &str, size: Size) -> Option<Method> {
    let (most_cells_solved, formation_effort, network_effort, heuristic_effort) = match preset {
        "fast" => (perfect::MOST_CELLS_AT_ONCE, None, 5, 2),
        "strong" => (perfect::MOST_CELLS_AT_ONCE, Some(formation::USUAL_EFFORT), 9, expectimax::USUAL_EFFORT),
        "best" => (MOST_CELLS, Some(8), 12, 8),
        _ => return None,
    };
    Some(if size.cells() <= most_cells_solved {
        Method::Exact
    } else if let Some(effort) = formation_effort.filter(|_| size == Size::CLASSIC) {
        Method::Formation { effort }
    } else if ntuple::has_built_in_weights(size) {
        Method::Network { effort: network_effort }
    } else {
        Method::Heuristic { effort: heuristic_effort }
    })
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    match method(settings.spec.name(), setup.size).ok_or_else(|| settings.error("it is not a preset"))? {
        Method::Exact => perfect::prepare(settings, setup),
        Method::Formation { effort } => formation::with_effort(settings, setup, effort),
        Method::Network { effort } => ntuple::with_effort(settings, setup, Some(effort)),
        Method::Heuristic { effort } => expectimax::with_effort(settings, setup, effort),
    }
}

/// The name of what judges a bot's boards, if it is a searching bot with more than one way to.
pub fn judge(spec: &BotSpec, size: Size) -> Option<&str> {
    let heuristic = expectimax::usual_shape(size).0;
    if spec.name() == expectimax::KIND.name {
        return Some(
            spec.settings().find(|(key, _)| *key == "heuristic").map_or(heuristic, |(_, name)| name),
        );
    }
    Some(match method(spec.name(), size)? {
        Method::Exact => "exact",
        Method::Formation { .. } => "formation",
        Method::Network { .. } => "n-tuple",
        Method::Heuristic { .. } => heuristic,
    })
}
