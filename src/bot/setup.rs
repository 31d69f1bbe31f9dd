//! What a bot is told before it is made.

use std::{fmt, sync::Arc};

use crate::{Fours, Size, Stop};

/// What a bot has to tell while it gets ready.
#[derive(Clone, Copy, Debug)]
pub enum News<'a> {
    /// Something that the user should know, such as that long work is about to begin.
    Notice(&'a str),
    /// How much of that work is done, from 0 to 1. It ends with 1, even if it was stopped.
    Progress(f32),
}

/// Where and how a bot will play.
#[derive(Clone)]
pub struct Setup {
    pub(crate) size: Size,
    pub(crate) fours: Fours,
    pub(crate) parallel: bool,
    pub(crate) stop: Stop,
    pub(crate) tell: Arc<dyn Fn(News) + Send + Sync>,
}

impl Setup {
    /// For a board of this size, thinking on one thread.
    pub fn new(size: Size) -> Self {
        Self { size, fours: Fours::CLASSIC, parallel: false, stop: Stop::new(), tell: Arc::new(|_| ()) }
    }

    /// For games with this chance of a 4, in place of the classic one.
    pub fn fours(self, fours: Fours) -> Self {
        Self { fours, ..self }
    }

    /// Lets each move use every thread of the rayon pool. Many games are quicker side by side.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// While `stop` is raised, the bot cuts its thinking short and answers with some legal move.
    pub fn stopped_by(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }
}

/// The setup, with a listener for the news of the bots that it prepares.
pub fn with_listener(setup: Setup, tell: impl Fn(News) + Send + Sync + 'static) -> Setup {
    Setup { tell: Arc::new(tell), ..setup }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup")
            .field("size", &self.size)
            .field("fours", &self.fours)
            .field("parallel", &self.parallel)
            .finish_non_exhaustive()
    }
}
