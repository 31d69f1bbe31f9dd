//! Presets: for each board, another bot with its settings.

use super::{Kind, Method, beam, chain, expectimax, hazard, perfect};
use crate::Size;
use crate::engine::solve::MOST_CELLS;
use crate::params::Key;

/// Which of the three presets a kind is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Fast,
    Strong,
    Best,
}

pub const FAST: Kind = Kind {
    name: "fast",
    summary: "strong play at the highest speed",
    method: Method::Preset(Level::Fast),
    plays: |_| true,
    // A preset has the keys of whatever plays for it, and that is what is prepared.
    keys: |_| Vec::new(),
    prepare: |settings, _| Err(settings.error("a preset plays only as another bot")),
};
pub const STRONG: Kind = Kind {
    name: "strong",
    summary: "the default: stronger, and it needs no set-up",
    method: Method::Preset(Level::Strong),
    ..FAST
};
pub const BEST: Kind = Kind {
    name: "best",
    summary: "the deepest search; solves 2x4 and 3x3 once",
    method: Method::Preset(Level::Best),
    ..FAST
};

/// The values that a preset gives to some keys.
pub type Numbers = &'static [(&'static str, f64)];

/// The bots that play for the presets, on one board or another.
pub(super) const PLAYERS: [&Kind; 5] =
    [&hazard::KIND, &chain::KIND, &expectimax::KIND, &beam::KIND, &perfect::KIND];

/// The bot that a preset is on a board, and its settings.
pub(super) fn on_board(level: Level, size: Size) -> (&'static Kind, Numbers) {
    let (cells, is_best) = (size.cells(), level == Level::Best);
    let (kind, numbers): (_, [Numbers; 3]) = if cells <= perfect::MOST_CELLS_AT_ONCE {
        (&perfect::KIND, [&[]; 3])
    } else if cells <= MOST_CELLS {
        (if is_best { &perfect::KIND } else { &beam::KIND }, [&[]; 3])
    } else if size == Size::CLASSIC {
        let fast = &[("effort", 5.0), ("bridge", 30.0)];
        (&hazard::KIND, [fast, &[("effort", 8.0)], &[("effort", 11.0), ("bridge", 6000.0)]])
    } else if (chain::KIND.plays)(size) {
        (&chain::KIND, [&[("effort", 4.0)], &[("effort", 7.0)], &[("effort", 10.0)]])
    } else {
        (&expectimax::KIND, [&[("effort", 2.0)], &[("effort", 5.0)], &[("effort", 8.0)]])
    };
    (kind, numbers[level as usize])
}

/// The keys that a kind has on any board. Every bot has all of its own on 4x4.
pub(super) fn keys_on_any_board(kind: &'static Kind) -> impl Iterator<Item = Key> {
    let kinds = if matches!(kind.method, Method::Preset(_)) { PLAYERS.to_vec() } else { vec![kind] };
    kinds.into_iter().flat_map(|kind| (kind.keys)(Size::CLASSIC))
}
