//! The bots of a comparison.

use super::file::MAX_BOTS;
use super::origin::{FILE_KEYS, files_of};
use super::roster::default_roster;
use super::sweep::sweep;
use crate::bot::params_in_effect;
use crate::{BotFactory, BotSpec, Setup, SpecError};

/// A row heuristic's tables take 2 MB. Only this many bots keep theirs between games.
const MOST_KEPT: usize = 32;

/// The bots that the specs stand for, with their sweeps. With no spec, the default roster.
pub fn lineup(specs: &[BotSpec], setup: &Setup) -> Result<Vec<BotFactory>, SpecError> {
    if specs.is_empty() {
        return Ok(default_roster(setup));
    }
    let specs = specs.iter().map(sweep).collect::<Result<Vec<_>, _>>()?.concat();
    if specs.len() > MAX_BOTS {
        return Err(SpecError::new(format!("a run has at most {MAX_BOTS} bots, not {}", specs.len())));
    }
    let mut bots: Vec<BotFactory> = Vec::new();
    for (place, spec) in specs.iter().enumerate() {
        let earlier = &specs[..place];
        if let Some(twin) = bots.iter().find(|bot| bot.name() == spec.to_string()) {
            bots.push(twin.clone());
            continue;
        }
        let bot = spec.prepare(setup)?;
        // The first of its family keeps the built-in weights loaded. A file could change during the run.
        let is_family = |other: &BotSpec| {
            other.name() == spec.name() && FILE_KEYS.iter().all(|key| other.setting(key) == spec.setting(key))
        };
        let can_wait =
            !params_in_effect(&bot).is_empty() && earlier.iter().any(is_family) && files_of(spec).is_empty();
        bots.push(if place >= MOST_KEPT && can_wait {
            bot.on_demand(spec.clone(), setup.clone())
        } else {
            bot
        });
    }
    Ok(bots)
}
