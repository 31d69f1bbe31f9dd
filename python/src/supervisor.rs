//! Long work without the GIL. The calling thread stays behind to see Ctrl-C, and to run whatever needs Python.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use pyo3::prelude::*;
use slide2048::internal::bot::{News, with_listener};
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

/// Ends the wait even if the work panics.
struct Done<'a>(&'a Caller);

impl Drop for Done<'_> {
    fn drop(&mut self) {
        _ = self.0.0.send(None);
    }
}

pub struct Supervisor {
    /// Raised by an exception. The work must watch it.
    pub stop: Stop,
    pub caller: Caller,
    errands: Receiver<Option<Errand>>,
}

impl Supervisor {
    pub fn new() -> Self {
        let (sender, errands) = channel();
        Self { stop: Stop::new(), caller: Caller(sender), errands }
    }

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

    /// Runs `work` on a pool of this many threads.
    pub fn run<T: Send>(
        &mut self,
        py: Python,
        threads: usize,
        work: impl FnOnce() -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let Self { stop, caller, errands } = self;
        let mut result = None;
        stop.reset();
        with_pool(py, threads, |pool| {
            pool.in_place_scope(|scope| {
                scope.spawn(|_| {
                    let _done = Done(caller);
                    result = Some(work());
                });
                serve(py, errands, stop)
            })
        })??;
        result.expect("the scope has waited for the work")
    }
}

/// Runs errands until the work is done. After an exception it drops them, which ends any wait for an answer.
fn serve(py: Python, errands: &mut Receiver<Option<Errand>>, stop: &Stop) -> PyResult<()> {
    let mut outcome = Ok(());
    loop {
        let errands = &mut *errands;
        let errand = match py.detach(move || errands.recv_timeout(SIGNAL_GAP)) {
            Ok(None) => return outcome,
            waited => waited.ok().flatten(),
        };
        outcome = outcome
            .and_then(|()| py.check_signals())
            .and_then(|()| errand.map_or(Ok(()), |errand| errand(py)))
            .inspect_err(|_| stop.request());
    }
}

/// Tells the user something, as a warning of the package's logger.
pub fn log(py: Python, text: &str) -> PyResult<()> {
    let logger = py.import("logging")?.call_method1("getLogger", ("slide2048",))?;
    logger.call_method1("warning", (text,)).map(drop)
}
