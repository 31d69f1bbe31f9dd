//! Long work of the coach's, on a thread of its own: a review, or the bot's tries at a practice position.

use std::sync::mpsc::{self, Receiver};

use super::Wake;
use crate::session::coach::Coach;
use crate::{BotError, BotSpec, Setup, Stop};

/// The work stops when this is dropped.
pub struct Errand<T> {
    stop: Stop,
    updates: Receiver<Result<T, String>>,
    /// The last that was heard of it.
    pub state: T,
}

impl<T: Send + 'static> Errand<T> {
    /// `work` gets a coach, and a way to tell its progress. It returns the last state.
    pub fn start(
        state: T,
        (spec, setup): (BotSpec, Setup),
        wake: Wake,
        work: impl FnOnce(&mut Coach, &(dyn Fn(T) + Sync)) -> Result<T, BotError> + Send + 'static,
    ) -> Self {
        let (stop, (sender, updates)) = (Stop::new(), mpsc::channel());
        let (setup, failures) = (setup.stopped_by(stop.clone()), sender.clone());
        let run = move || {
            // Nobody listens once the errand is dropped.
            let send = |update| _ = (sender.send(update), wake());
            send(Coach::new(&spec, &setup).map_err(|error| error.to_string()).and_then(|mut coach| {
                work(&mut coach, &|state| send(Ok(state))).map_err(|error| format!("the bot failed: {error}"))
            }));
        };
        if let Err(error) = std::thread::Builder::new().stack_size(super::worker::STACK_BYTES).spawn(run) {
            let _ = failures.send(Err(format!("cannot start a thread: {error}")));
        }
        Self { stop, updates, state }
    }

    /// Brings the state up to date, or says why the work has failed.
    pub fn poll(&mut self) -> Result<(), String> {
        self.updates.try_iter().try_for_each(|update| update.map(|state| self.state = state))
    }
}

impl<T> Drop for Errand<T> {
    fn drop(&mut self) {
        self.stop.request();
    }
}
