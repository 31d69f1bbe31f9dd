//! How a command fails, and the exit status of each way.

use std::fmt::Display;
use std::io::{self, Write};

use slide2048::formats::StoreError;
use slide2048::lab::job::JobError;
use slide2048::text::printable;
use slide2048::{BotError, ParseError, SpecError};

#[derive(Debug)]
pub enum Failure {
    /// Bad arguments or input: status 2.
    Input(String),
    /// Anything else that went wrong: status 1.
    Other(String),
    /// Ctrl-C: status 130.
    Interrupted,
    /// The reader of our output has all that it wants: status 0, and no message.
    ClosedPipe,
}

impl Failure {
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    pub fn other(cause: impl Display) -> Self {
        Self::Other(cause.to_string())
    }

    pub fn report(self) -> u8 {
        let (status, cause) = match self {
            Self::Input(cause) => (2, cause),
            Self::Other(cause) => (1, cause),
            Self::Interrupted => return 130,
            Self::ClosedPipe => return 0,
        };
        // With standard error gone too, the status is all that is left to tell.
        let _ = writeln!(io::stderr(), "error: {}", printable(&cause));
        status
    }
}

/// For the standard streams. Errors about files go through `StoreError`, which names the file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if is_closed_pipe(&error) { Self::ClosedPipe } else { Self::other(error) }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    /// One of Windows' codes for it, which the standard library gives no kind.
    const PIPE_NOT_CONNECTED: i32 = 233;
    error.kind() == io::ErrorKind::BrokenPipe
        || cfg!(windows) && error.raw_os_error() == Some(PIPE_NOT_CONNECTED)
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        match error {
            StoreError::Read { .. } | StoreError::Content { .. } | StoreError::Refused { .. } => {
                Self::input(error)
            }
            StoreError::Exists { can_resume, .. } => {
                let go_on = if can_resume { "--resume to go on from it, or " } else { "" };
                Self::Input(format!("{error}: add {go_on}--force to overwrite it"))
            }
            StoreError::Write { ref source, .. } if is_closed_pipe(source) => Self::ClosedPipe,
            _ => Self::other(error),
        }
    }
}

impl From<JobError> for Failure {
    fn from(error: JobError) -> Self {
        match error {
            JobError::Input(cause) => Self::Input(cause),
            JobError::Store(error) => error.into(),
            JobError::Failed(cause) => Self::Other(cause),
            JobError::Stopped => Self::Interrupted,
        }
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::input(error)
    }
}

impl From<SpecError> for Failure {
    fn from(error: SpecError) -> Self {
        match error.untrained() {
            Some((learner, size)) => Self::Input(format!(
                "{error}; `slide2048 train {learner} --size {size} --out FILE` makes them"
            )),
            None => Self::input(error),
        }
    }
}

impl From<BotError> for Failure {
    fn from(error: BotError) -> Self {
        Self::other(format!("the bot failed: {error}"))
    }
}
