//! The list of built-in bots.

use super::{BotFactory, Settings, Setup, SpecError};
use super::{
    baseline, exec, expectimax, formation, mcts, montecarlo, neural, ntuple, perfect, presets, sampled,
};

/// Every kind of bot, in the order in which `slide2048 bots` lists them.
pub const KINDS: &[Kind] = &[
    presets::FAST,
    presets::STRONG,
    presets::BEST,
    formation::KIND,
    expectimax::KIND,
    ntuple::KIND,
    neural::DQN,
    neural::SARSA,
    perfect::KIND,
    montecarlo::KIND,
    mcts::KIND,
    sampled::KIND,
    baseline::GREEDY,
    baseline::CORNER,
    baseline::RANDOM,
    exec::KIND,
];

/// One kind of bot.
#[derive(Debug)]
pub struct Kind {
    /// The name that starts its spec.
    pub name: &'static str,
    /// What it is, in one short line.
    pub summary: &'static str,
    /// The settings that its spec takes.
    pub keys: &'static [Key],
    /// Checks the settings and loads what all bots of the spec share.
    pub(super) prepare: fn(&Settings, &Setup) -> Result<BotFactory, SpecError>,
}

/// One setting of a bot.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Its name in a spec.
    pub name: &'static str,
    /// What holds when it is left out, as shown to the user.
    pub default: &'static str,
    /// What it does, in one short line.
    pub help: &'static str,
}

impl Key {
    pub(super) const fn new(name: &'static str, default: &'static str, help: &'static str) -> Self {
        Self { name, default, help }
    }
}
