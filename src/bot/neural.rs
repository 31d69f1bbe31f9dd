//! Not built yet.

use super::Kind;

pub const DQN: Kind = Kind {
    name: "dqn",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};

pub const SARSA: Kind = Kind {
    name: "sarsa",
    summary: "not built yet",
    keys: &[],
    prepare: |settings, _| Err(settings.error("not built yet")),
};
