//! The list of built-in bots.

use super::{BotFactory, Settings, Setup, SpecError};
use super::{
    baseline, beam, expectimax, hazard, mcts, montecarlo, ntuple, perfect, presets, rows, sampled, snake,
};
use crate::Size;
use crate::params::Key;

/// Every kind of bot, in the order in which `slide2048 bots` lists them.
pub const KINDS: &[Kind] = &[
    presets::FAST,
    presets::STRONG,
    presets::BEST,
    expectimax::KIND,
    rows::KIND,
    snake::KIND,
    hazard::KIND,
    ntuple::KIND,
    #[cfg(not(target_family = "wasm"))]
    super::neural::DQN,
    #[cfg(not(target_family = "wasm"))]
    super::neural::SARSA,
    perfect::KIND,
    beam::KIND,
    #[cfg(not(web_page))]
    montecarlo::KIND,
    #[cfg(not(web_page))]
    mcts::KIND,
    #[cfg(not(web_page))]
    sampled::KIND,
    baseline::GREEDY,
    baseline::CORNER,
    baseline::RANDOM,
    #[cfg(not(target_family = "wasm"))]
    super::exec::KIND,
];

/// One kind of bot.
#[derive(Debug)]
pub struct Kind {
    /// The name that starts its spec.
    pub name: &'static str,
    /// What it is, in one short line.
    pub summary: &'static str,
    /// Whether its name alone, with no settings, plays this board.
    pub plays: fn(Size) -> bool,
    /// The settings that its spec takes, with their defaults on this board.
    pub keys: fn(Size) -> Vec<Key>,
    /// Checks the settings and loads what all bots of the spec share.
    pub(super) prepare: fn(&Settings, &Setup) -> Result<BotFactory, SpecError>,
}
