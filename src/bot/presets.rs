//! Not built yet.

use super::Kind;

pub const FAST: Kind = Kind {
    name: "fast",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};

pub const STRONG: Kind = Kind {
    name: "strong",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};

pub const BEST: Kind = Kind {
    name: "best",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};
