//! Bots that are prepared for each game, so that a sweep of hundreds needs no more memory than a few.

use std::sync::Arc;

use super::{Bot, BotError, BotFactory, BotSpec, Setup, SpecError};
use crate::{Direction, Grid};

impl BotFactory {
    /// The factory of `spec`, without its tables. Each of its bots builds its own, in a few milliseconds.
    pub(crate) fn on_demand(self, spec: BotSpec, setup: Setup) -> Self {
        let make = move |stop| match spec.prepare(&setup) {
            Ok(factory) => factory.make_stopped_by(stop),
            Err(error) => Box::new(Unprepared(error)),
        };
        Self { make: Arc::new(make), is_on_demand: true, ..self }
    }

    /// Whether its bots should be dropped after each game.
    pub(crate) fn is_on_demand(&self) -> bool {
        self.is_on_demand
    }
}

/// It forfeits with the reason, such as a lack of memory.
struct Unprepared(SpecError);

impl Bot for Unprepared {
    fn choose(&mut self, _: &Grid) -> Result<Option<Direction>, BotError> {
        Err(BotError::new(self.0.to_string()))
    }
}
