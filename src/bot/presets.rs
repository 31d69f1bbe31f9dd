//! Presets that work on every board.

use super::{Kind, expectimax};

pub const FAST: Kind = Kind {
    name: "fast",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};

pub const STRONG: Kind = Kind {
    name: "strong",
    summary: "the strongest play that needs no set-up",
    keys: &[],
    prepare: expectimax::prepare,
};

pub const BEST: Kind = Kind {
    name: "best",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};
