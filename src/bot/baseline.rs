//! Not built yet.

use super::Kind;

pub const GREEDY: Kind = Kind {
    name: "greedy",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};

pub const CORNER: Kind = Kind {
    name: "corner",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};

pub const RANDOM: Kind = Kind {
    name: "random",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};
