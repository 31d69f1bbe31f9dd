//! Why a job failed, sorted by what a front end does about it.

use crate::engine::solve::SolveError;
use crate::formats::store::StoreError;
use crate::lab::train::TrainError;
use crate::lab::tune::TuneError;
use crate::{ParseError, SpecError};

/// Why a job failed.
#[derive(Debug, thiserror::Error)]
pub enum JobError {
    /// The request is at fault.
    #[error("{0}")]
    Input(String),
    /// A file could not be used.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The work itself went wrong.
    #[error("{0}")]
    Failed(String),
    /// A stop was requested.
    #[error("the work was stopped")]
    Stopped,
}

impl JobError {
    pub(super) fn input(cause: impl ToString) -> Self {
        Self::Input(cause.to_string())
    }
}

impl From<ParseError> for JobError {
    fn from(error: ParseError) -> Self {
        Self::input(error)
    }
}

impl From<SpecError> for JobError {
    fn from(error: SpecError) -> Self {
        Self::input(error)
    }
}

impl From<SolveError> for JobError {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Stopped => Self::Stopped,
            SolveError::TooLarge(_) | SolveError::TooWide { .. } => Self::input(error),
            SolveError::NoMemory => Self::Failed(error.to_string()),
        }
    }
}

impl From<TrainError> for JobError {
    fn from(error: TrainError) -> Self {
        match error {
            TrainError::Store(error) => error.into(),
            TrainError::Diverged { .. } => Self::Failed(error.to_string()),
        }
    }
}

impl From<TuneError> for JobError {
    fn from(error: TuneError) -> Self {
        match error {
            TuneError::Store(error) => error.into(),
            TuneError::Spec(_) | TuneError::TooSlow => Self::input(error),
        }
    }
}
