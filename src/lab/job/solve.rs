//! What exact best play achieves on a small board, and the tables of it that bots have kept.

use std::fmt;

use serde::Serialize;

use super::JobError;
use super::games::out_of_reach;
use crate::engine::solve::{Solution, Watch, solve, stored_tables};
use crate::formats::store::{self, shown};
use crate::text::grouped;
use crate::{Fours, Grid, Size, Stop, Tile};

/// A board's exact values, for people and for programs.
#[derive(Debug, Serialize)]
pub struct Solved {
    mean_score: f64,
    size: Size,
    #[serde(skip_serializing_if = "Fours::is_classic")]
    fours: Fours,
    states: u64,
    win_probability: Option<f64>,
    #[serde(skip)]
    goal: Option<Tile>,
}

/// Solves a board on all threads of the pool. `progress` hears how much is done, from 0 to 1.
pub fn solve_board(
    size: Size,
    fours: Fours,
    goal: Option<Tile>,
    stop: &Stop,
    progress: &dyn Fn(f32),
) -> Result<Solved, JobError> {
    if let Some(cause) = goal.and_then(|goal| out_of_reach(goal, &Grid::empty(size))) {
        return Err(JobError::Input(cause));
    }
    let Solution { states, mean_score, win_probability, .. } =
        solve(size, fours, goal, Watch { stop, progress })?;
    Ok(Solved { mean_score, size, fours, states, win_probability, goal })
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fours = self.fours.label().map(|label| format!(", {label}")).unwrap_or_default();
        writeln!(f, "board            {}{fours}", self.size)?;
        writeln!(f, "positions        {}, counting mirror images once", grouped(self.states))?;
        write!(f, "best mean score  {:.5}", self.mean_score)?;
        match self.goal.zip(self.win_probability) {
            Some((goal, chance)) => write!(f, "\nbest chance      {chance:.8}, of making {goal}"),
            None => Ok(()),
        }
    }
}

/// Tells of each kept table in a line, and with `remove` deletes it first.
pub fn list_tables<E: From<JobError>>(
    remove: bool,
    mut tell: impl FnMut(String) -> Result<(), E>,
) -> Result<(), E> {
    let tables = stored_tables().map_err(JobError::from)?;
    if tables.is_empty() {
        return tell(format!("no tables in {}", shown(&store::cache_folder().map_err(JobError::from)?)));
    }
    for (path, bytes) in tables {
        if remove {
            let refusal = |error| JobError::Failed(format!("cannot remove {}: {error}", shown(&path)));
            std::fs::remove_file(&path).map_err(refusal)?;
        }
        let verb = if remove { "removed " } else { "" };
        tell(format!("{verb}{} ({:.1} MB)", shown(&path), bytes as f64 / 1e6))?;
    }
    Ok(())
}
