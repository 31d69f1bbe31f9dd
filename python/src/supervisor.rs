//! Long work without the GIL. The calling thread stays behind to see Ctrl-C, and to run whatever needs Python.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use slide2048::bot::{News, with_listener};
use slide2048::{Setup, Size, Stop};

use crate::pool::with_pool;

const SIGNAL_GAP: Duration = Duration::from_millis(50);

type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// How the work reaches the calling thread. `None` says that it is done.
#[derive(Clone)]
pub struct Caller(Sender<Option<Errand>>);

impl Caller {
    /// Has the calling thread run this. An exception stops the work, and is raised in place of its result.
    pub fn ask(&self, errand: impl FnOnce(Python) -> PyResult<()> + Send + 'static) {
        _ = self.0.send(Some(Box::new(errand)));
    }
}

pub struct Supervisor {
    /// Raised by an exception. The work must watch it.
    pub stop: Stop,
    pub caller: Caller,
    errands: Receiver<Option<Errand>>,
}

impl Default for Supervisor {
    fn default() -> Self {
        let (sender, errands) = channel();
        Self { stop: Stop::new(), caller: Caller(sender), errands }
    }
}

impl Supervisor {
    /// For bots that watch the stop, and log what they have to tell.
    pub fn setup(&self, size: Size) -> Setup {
        let caller = self.caller.clone();
        with_listener(Setup::new(size).stopped_by(self.stop.clone()), move |news| {
            if let News::Notice(text) = news {
                let text = text.to_owned();
                caller.ask(move |py| log(py, &text));
            }
        })
    }

    /// Runs `work` on a pool of this many threads. It may borrow nothing, since a process that an errand forks
    /// has to leave without waiting for it.
    pub fn run<T: Send + 'static>(
        &mut self,
        py: Python,
        threads: usize,
        work: impl FnOnce() -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (caller, (finished, result)) = (self.caller.clone(), sync_channel(1));
        let process = std::process::id();
        self.stop.reset();
        with_pool(py, threads, |pool| {
            pool.spawn(move || {
                let outcome = catch_unwind(AssertUnwindSafe(work));
                _ = caller.0.send(None);
                _ = finished.send(outcome);
            });
            // After an exception the errands are dropped, which ends any wait for an answer.
            let mut served = Ok(());
            while let Some(errand) = self.next_errand(py) {
                served = served
                    .and_then(|()| py.check_signals())
                    .and_then(|()| errand(py))
                    .inspect_err(|_| self.stop.request());
                if process != std::process::id() {
                    let cause = "this process was forked during the call, which goes on only in its parent";
                    return served.and(Err(PyRuntimeError::new_err(cause)));
                }
            }
            let outcome = result.recv().expect("the work always sends its outcome");
            served.and(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
        })?
    }

    /// `None` once the work is done. A long wait gives an empty errand, so that signals are still seen.
    fn next_errand(&mut self, py: Python) -> Option<Errand> {
        let errands = &mut self.errands;
        py.detach(move || errands.recv_timeout(SIGNAL_GAP)).unwrap_or_else(|_| Some(Box::new(|_| Ok(()))))
    }
}

/// Tells the user something, as a warning of the package's logger.
pub fn log(py: Python, text: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("slide2048",))?;
    logger.call_method1("warning", (text,)).map(drop)
}
