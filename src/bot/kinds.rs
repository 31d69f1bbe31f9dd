//! The list of built-in bots.

use super::presets::Level;
use super::{BotFactory, Settings, Setup, SpecError};
use super::{
    baseline, beam, chain, expectimax, hazard, mcts, montecarlo, ntuple, perfect, presets, rows, sampled,
    snake,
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
    chain::KIND,
    snake::KIND,
    hazard::KIND,
    ntuple::KIND,
    #[cfg(not(target_family = "wasm"))]
    super::neural::DQN,
    #[cfg(not(target_family = "wasm"))]
    super::neural::SARSA,
    perfect::KIND,
    beam::KIND,
    montecarlo::KIND,
    mcts::KIND,
    sampled::KIND,
    baseline::GREEDY,
    baseline::CORNER,
    baseline::RANDOM,
    #[cfg(not(target_family = "wasm"))]
    super::exec::KIND,
];

/// How a kind of bot chooses its moves, as far as other parts need to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// By another bot, which depends on the board.
    Preset(Level),
    Hazard,
    Chain,
    Expectimax,
    Perfect,
    /// By another program. Its spec ends in a command, which is one value whatever commas it holds.
    Exec,
    Other,
}

/// One kind of bot.
#[derive(Debug)]
pub struct Kind {
    /// The name that starts its spec.
    pub name: &'static str,
    /// What it is, in one short line.
    pub summary: &'static str,
    /// How it chooses its moves.
    pub method: Method,
    /// Whether its name alone, with no settings, plays this board.
    pub plays: fn(Size) -> bool,
    /// The settings that its spec takes, with their defaults on this board.
    pub(super) keys: fn(Size) -> Vec<Key>,
    /// Checks the settings and loads what all bots of the spec share.
    pub(super) prepare: fn(&Settings, &Setup) -> Result<BotFactory, SpecError>,
}
