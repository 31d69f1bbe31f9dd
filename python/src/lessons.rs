//! What the coach works on: a game to review, and the drills.

use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use slide2048::Seed;
use slide2048::coach::{Drill, Practice};
use slide2048::formats::{History, Replay, shown};
use slide2048::lab::job::JobError;
use slide2048::text::excerpt;

use crate::arena::job_error;
use crate::convert::{self, Value, optional, type_error, value_error};
use crate::game::Game;
use crate::supervisor::log;

/// The game that goes on from a `Game` with these actions, or that of a replay file.
pub fn history(start: &Value, actions: Option<&Value>) -> PyResult<History> {
    if let Ok(game) = start.cast::<Game>() {
        let actions = actions.ok_or_else(|| PyTypeError::new_err("a review of a Game needs its actions"))?;
        let mut history = History::new(game.try_borrow()?.0.clone());
        for action in actions.try_iter()? {
            start.py().check_signals()?;
            history.play(convert::action(&action?)?);
        }
        return Ok(history);
    }
    let path: PathBuf =
        start.extract().map_err(|_| type_error("start", "a Game or a replay's path", start))?;
    if actions.is_some() {
        return Err(PyTypeError::new_err("a replay has its own actions"));
    }
    let unreadable = |error| job_error(JobError::Store(error));
    let mut replay = Replay::open(&path).map_err(unreadable)?;
    let history = History::read(&mut replay).map_err(unreadable)?;
    if replay.is_cut_short() {
        log(start.py(), &format!("{} is cut short, and is read as far as it goes", shown(&path)))?;
    }
    Ok(history)
}

/// The name and the task of each drill of `slide2048 practice`.
#[pyfunction]
pub fn drills(py: Python) -> PyResult<Bound<PyDict>> {
    Drill::ALL.iter().map(|drill| (drill.name, drill.task)).into_py_dict(py)
}

/// The `Game` that `slide2048 practice NAME` starts. Its goal is the first tile above its tile sum.
///
/// `drills` gives the names. A formation takes other tiles too, as in "L3-256".
#[pyfunction]
#[pyo3(signature = (name, seed=None, fours=None))]
pub fn drill(name: &str, seed: Option<&Value>, fours: Option<&Value>) -> PyResult<Game> {
    let seed = optional(seed, "seed", 0)?.map_or_else(Seed::random, Seed::new);
    let practice = Practice::drill(name, seed).ok_or_else(|| {
        let names: Vec<_> = Drill::ALL.iter().map(|drill| drill.name).collect();
        value_error(format!("there is no drill {}; the drills are {}", excerpt(name), names.join(", ")))
    })?;
    Ok(Game(practice.with_fours(convert::fours(fours)?.unwrap_or_default()).next_try()))
}
