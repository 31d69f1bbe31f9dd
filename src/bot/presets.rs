//! Presets: for each board, another bot with its settings.

use super::{
    BotFactory, BotSpec, Kind, Settings, Setup, SpecError, expectimax, ntuple, perfect, rows, snake,
};
use crate::Size;
use crate::params::{Key, Stock};
use crate::solve::MOST_CELLS;

pub const FAST: Kind = Kind {
    name: "fast",
    summary: "strong play at tens of thousands of moves a second",
    plays: |_| true,
    keys: |size| keys(&FAST, size),
    prepare,
};
pub const STRONG: Kind = Kind {
    name: "strong",
    summary: "the default: thousands of moves a second, with no set-up",
    keys: |size| keys(&STRONG, size),
    ..FAST
};
pub const BEST: Kind = Kind {
    name: "best",
    summary: "the deepest search; solves 2x4 and 3x3 once",
    keys: |size| keys(&BEST, size),
    ..FAST
};

/// What `fast`, `strong` and `best` are on a board.
fn specs(size: Size) -> [&'static str; 3] {
    if size.cells() <= perfect::MOST_CELLS_AT_ONCE {
        ["perfect"; 3]
    } else if size.cells() <= MOST_CELLS {
        ["beam", "beam", "perfect"]
    } else if size == Size::CLASSIC {
        ["hazard:effort=5,bridge=30", "hazard:effort=8", "hazard:effort=11,bridge=6000"]
    } else if (ntuple::KIND.plays)(size) {
        // 4x3 is more crowded, so the same effort costs twice as much there.
        let strong = if size.cells() <= 12 { "ntuple:effort=9" } else { "ntuple:effort=10" };
        ["ntuple:effort=5", strong, "ntuple:effort=12"]
    } else if (snake::KIND.plays)(size) && size.cells() <= 25 {
        // A chain breaks as often on a larger board, where the heuristics gain from the room.
        ["snake:effort=4", "snake:effort=7", "snake:effort=10"]
    } else if size.rows().min(size.columns()) >= 6 && (rows::KIND.plays)(size) {
        ["rows:effort=2", "rows:effort=5", "rows:effort=8"]
    } else {
        ["expectimax:effort=2", "expectimax:effort=5", "expectimax:effort=8"]
    }
}

/// Boards on which, between them, the presets use every bot that has keys.
pub(super) fn sample_sizes() -> impl Iterator<Item = Size> {
    [(4, 4), (4, 3), (5, 5), (3, 3), (8, 8), (9, 9)]
        .into_iter()
        .filter_map(|(rows, columns)| Size::new(rows, columns).ok())
}

/// The bot that the preset of this name is on a board; `None` if it is no preset.
pub fn plays_as(name: &str, size: Size) -> Option<BotSpec> {
    let place = [FAST.name, STRONG.name, BEST.name].iter().position(|preset| *preset == name)?;
    specs(size)[place].parse().ok()
}

fn keys(preset: &Kind, size: Size) -> Vec<Key> {
    let Some(spec) = plays_as(preset.name, size) else { return Vec::new() };
    let own_default = |key: Key| match spec.setting(key.name).and_then(|text| text.parse().ok()) {
        Some(number) => Key { default: Stock::Number(number), ..key },
        None if key.name == "depth" && spec.setting("effort").is_some() => {
            Key { default: Stock::Text("by effort"), ..key }
        }
        None => key,
    };
    (spec.kind().keys)(size).into_iter().map(own_default).collect()
}

fn prepare(settings: &Settings, setup: &Setup) -> Result<BotFactory, SpecError> {
    let spec =
        plays_as(settings.spec.name(), setup.size).ok_or_else(|| settings.error("it is not a preset"))?;
    let kind = spec.kind();
    settings.fall_back_on(spec);
    (kind.prepare)(settings, setup)
}

/// The name of what evaluates a bot's boards, if it is a searching bot with more than one way to.
pub fn judge(spec: &BotSpec, size: Size) -> Option<&str> {
    let heuristic = spec.setting("heuristic").unwrap_or(expectimax::usual_pattern(size).0);
    match plays_as(spec.name(), size).map(|spec| spec.name()) {
        None => (spec.name() == expectimax::KIND.name).then_some(heuristic),
        Some("expectimax") => Some(heuristic),
        Some("perfect") => Some("exact"),
        Some("ntuple") => Some("n-tuple"),
        other => other,
    }
}
