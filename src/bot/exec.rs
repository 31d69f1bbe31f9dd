//! Not built yet.

use super::Kind;

pub const KIND: Kind = Kind {
    name: "exec",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};
