//! Runs of games, as `autoplay` and `compare` make them on the command line.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use slide2048::arena::Until;
use slide2048::bot::play::StopRule;
use slide2048::bot::renamed;
use slide2048::formats::StoreError;
use slide2048::lab::job::{Games, JobError, Spellings};
use slide2048::lab::{Findings, Goal, Run, Starts, lineup};
use slide2048::{BotFactory, BotSpec, Setup, Size};

use crate::boards::Boards;
use crate::convert::{self, Value, optional, value_error, whole};
use crate::policy;
use crate::pool::cores;
use crate::supervisor::{Supervisor, log};

pub const SPELLINGS: Spellings = Spellings {
    goal: "goal",
    next_goal: "goal='next'",
    starts: "starts",
    from: "board",
    until_end: "until='end'",
    limits: "until='goal', move_limit or time_limit",
};

pub fn job_error(error: JobError) -> PyErr {
    match error {
        JobError::Input(cause) => value_error(cause),
        JobError::Store(StoreError::Read { ref source, .. }) => {
            std::io::Error::new(source.kind(), error.to_string()).into()
        }
        JobError::Store(error) => value_error(error),
        JobError::Failed(_) | JobError::Stopped => PyRuntimeError::new_err(error.to_string()),
    }
}

/// The games that each bot is to play.
#[pyclass(module = "slide2048._native", frozen)]
pub struct Schedule {
    games: Games,
    /// The starts, if they were given as boards.
    list: Option<Starts>,
    count: u64,
    threads: Option<usize>,
}

#[pymethods]
impl Schedule {
    #[new]
    #[pyo3(signature = (
        games, seed, size, *, board=None, starts=None, goal=None, until=None, move_limit=None, time_limit=None,
        threads=None, fours=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        games: &Value,
        seed: Option<&Value>,
        size: Option<&Value>,
        board: Option<&Value>,
        starts: Option<&Value>,
        goal: Option<&Value>,
        until: Option<&str>,
        move_limit: Option<&Value>,
        time_limit: Option<f64>,
        threads: Option<&Value>,
        fours: Option<&Value>,
    ) -> PyResult<Self> {
        if board.is_some() && starts.is_some() {
            return Err(value_error("give board or starts, not both"));
        }
        let file = starts.and_then(|starts| starts.extract::<PathBuf>().ok());
        let boards = match (board, starts) {
            (Some(board), _) => Some(Boards::read(board, "a board")?),
            (_, Some(starts)) if file.is_none() => Some(Boards::read(starts, "starts")?),
            _ => None,
        };
        let (from, list) = match boards {
            Some(boards) if boards.is_one() => (Some(boards.grid(0)?), None),
            Some(boards) => {
                let list = Starts::list(boards.grids()?);
                (None, Some(list.ok_or_else(|| value_error("the batch of starts has no board"))?))
            }
            None => (None, None),
        };
        let size = size.map(convert::size).transpose()?;
        let goal = goal.map(|goal| match goal.cast::<PyString>() {
            Ok(word) if word == "next" => Ok(Goal::Next),
            _ => convert::goal(goal, "goal").map(Goal::Tile),
        });
        let rule = StopRule {
            until: match until {
                None | Some("end") => Until::End,
                Some("goal") => Until::Goal,
                Some(other) => {
                    return Err(value_error(format!("until must be 'end' or 'goal', not {other:?}")));
                }
            },
            move_limit: optional(move_limit, "move_limit", 1)?,
            time_limit: time_limit.map(duration).transpose()?,
        };
        Ok(Self {
            count: whole(games, "games", 1..=u64::MAX)?,
            threads: convert::threads(threads)?,
            list,
            games: Games {
                sides: [size.map(Size::rows), size.map(Size::columns)],
                from,
                starts: file,
                goal: goal.transpose()?,
                fours: convert::fours(fours)?,
                seed: optional(seed, "seed", 0)?,
                rule,
                has_until: until.is_some(),
            },
        })
    }
}

fn duration(seconds: f64) -> PyResult<Duration> {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| value_error(format!("time_limit must be a positive number of seconds, not {seconds}")))
}

/// A spec, or a function, with a name if it is to go by another than its own.
pub type Player<'py> = (Option<String>, Value<'py>);

/// A player that needs nothing more from Python.
#[derive(Clone)]
enum Entrant {
    Spec(BotSpec, Option<String>),
    Function(BotFactory),
}

impl Entrant {
    fn new((name, bot): Player, supervisor: &Supervisor) -> PyResult<Self> {
        if let Ok(spec) = bot.cast::<PyString>() {
            return Ok(Self::Spec(spec.to_cow()?.parse().map_err(value_error)?, name));
        }
        Ok(Self::Function(policy::factory(name.unwrap_or_default(), bot.unbind(), supervisor.caller.clone())))
    }

    /// Its bots: several, if it `sweeps` a setting.
    fn prepare(self, setup: &Setup, sweeps: bool) -> PyResult<Vec<BotFactory>> {
        let bots = match self {
            Self::Function(bot) => Ok(vec![bot]),
            Self::Spec(spec, None) if sweeps => lineup(&[spec], setup),
            Self::Spec(spec, None) => spec.prepare(setup).map(|bot| vec![bot]),
            Self::Spec(spec, Some(name)) => spec.prepare(setup).map(|bot| vec![renamed(bot, name)]),
        };
        bots.map_err(value_error)
    }
}

/// What a run is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Autoplay,
    Compare,
    Dataset,
}

impl Schedule {
    /// Sets the players up, and has `play` play the run without the GIL. No players means the usual roster.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        players: Vec<Player>,
        purpose: Purpose,
        play: impl FnOnce(Run, &[BotFactory]) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let mut supervisor = Supervisor::default();
        let entrants = players.into_iter().map(|player| Entrant::new(player, &supervisor));
        let entrants = entrants.collect::<PyResult<Vec<_>>>()?;
        // On one thread, a function that keeps state or draws random numbers sees whole games, in order.
        let has_function = entrants.iter().any(|entrant| matches!(entrant, Entrant::Function(_)));
        let threads = self.threads.unwrap_or_else(|| if has_function { 1 } else { cores() });

        let until = if purpose == Purpose::Autoplay { |_| Until::End } else { Games::until_practical };
        let scheduled = match &self.list {
            Some(list) => self.games.schedule_from(Some(list.clone()), until, &SPELLINGS),
            None => self.games.schedule(until, &SPELLINGS),
        };
        let (mut schedule, notices) = scheduled.map_err(job_error)?;
        (schedule.games, schedule.stop) = (self.count, supervisor.stop.clone());
        notices.into_iter().try_for_each(|notice| log(py, &notice))?;
        let setup = supervisor
            .setup(schedule.starts.size())
            .fours(schedule.fours)
            .parallel(purpose == Purpose::Autoplay && self.count == 1);
        // A function that is dropped without the GIL takes a lock of PyO3's, which a fork could catch held.
        let _dropped_last = entrants.clone();
        supervisor.run(py, threads, move || {
            let mut bots =
                if entrants.is_empty() { lineup(&[], &setup).map_err(value_error)? } else { Vec::new() };
            for entrant in entrants {
                bots.extend(entrant.prepare(&setup, purpose == Purpose::Compare)?);
            }
            play(Run::new(schedule, bots.clone(), purpose != Purpose::Dataset), &bots)
        })
    }
}

fn finished(run: Run, played: Result<(), StoreError>) -> PyResult<Findings> {
    played.map_err(|error| PyOSError::new_err(error.to_string()))?;
    if run.games_left() > 0 { Err(job_error(JobError::Stopped)) } else { Ok(run.finish()) }
}

fn json_error(error: serde_json::Error) -> PyErr {
    PyOSError::new_err(error.to_string())
}

/// What `autoplay --json` prints.
#[pyfunction]
pub fn autoplay(py: Python, player: Player, schedule: &Schedule) -> PyResult<String> {
    let count = schedule.count;
    schedule.run(py, vec![player], Purpose::Autoplay, move |mut run, _| {
        let played = match count {
            1 => run.play_alone(None, |_| ()),
            _ => run.play(|| ()),
        };
        serde_json::to_string(&finished(run, played)?.bot(0)).map_err(json_error)
    })
}

/// What `compare --json` prints. With a `margin`, the run ends once it is decided.
#[pyfunction]
pub fn compare(
    py: Python,
    players: Vec<Player>,
    schedule: &Schedule,
    margin: Option<f64>,
) -> PyResult<String> {
    if let Some(margin) = margin.filter(|margin| !(0.0..1.0).contains(margin)) {
        return Err(value_error(format!("margin must be a share under 1, such as 0.02, not {margin}")));
    }
    schedule.run(py, players, Purpose::Compare, move |mut run, bots| {
        match margin {
            Some(margin) if bots.len() == 2 => run.until_decided(margin),
            Some(_) => return Err(value_error(format!("until_decided tests two bots, not {}", bots.len()))),
            None => {}
        }
        let played = run.play(|| ());
        serde_json::to_string(&finished(run, played)?).map_err(json_error)
    })
}
