//! A Python function as a bot.

use std::sync::Arc;
use std::sync::mpsc::sync_channel;

use pyo3::prelude::*;
use slide2048::{Bot, BotError, BotFactory, Direction, Grid};

use crate::boards::exponents;
use crate::convert;
use crate::supervisor::Caller;

/// It is called on the user's own thread, where settings such as PyTorch's `no_grad` hold.
#[derive(Clone)]
struct Policy {
    function: Arc<Py<PyAny>>,
    caller: Caller,
}

pub fn factory(name: String, function: Py<PyAny>, caller: Caller) -> BotFactory {
    let policy = Policy { function: Arc::new(function), caller };
    BotFactory::new(name, move || policy.clone())
}

impl Bot for Policy {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        let (function, grid, (answer, answered)) =
            (Arc::clone(&self.function), grid.clone(), sync_channel(1));
        self.caller.ask(move |py| {
            _ = answer.send(convert::action(&function.bind(py).call1((exponents(py, &grid)?,))?)?);
            Ok(())
        });
        answered.recv().map(Some).map_err(|_| BotError::new("an exception was raised"))
    }
}
