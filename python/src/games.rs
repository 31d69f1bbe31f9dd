//! The games of a vector environment, stepped in one call.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use slide2048::{Batch, Direction, Grid, Seed, Size, Tile};

use crate::convert::{ACTIONS, Integers, Value, array, value_error};
use crate::game::{Game, reseeded};

/// This many illegal actions in a row truncate an episode, so that no policy can make it last for ever.
pub const MOST_ILLEGAL: u64 = 100;

/// How far an episode has come, besides its game.
#[derive(Clone, Copy, Default)]
struct Episode {
    /// Illegal actions count too, as they do for Gymnasium's `TimeLimit`.
    steps: u64,
    illegal_in_a_row: u64,
    has_ended: bool,
}

/// Games of one size and one goal, for `GameVectorEnv`.
#[pyclass(module = "slide2048._native")]
pub struct Games {
    size: Size,
    batch: Batch,
    episodes: Vec<Episode>,
    /// The goal, if an episode ends there.
    goal: Option<Tile>,
    step_limit: Option<u64>,
}

/// The constructor's arguments, and each episode's steps, whether it has ended, and its illegal actions in a row.
type Pickled<'py> = (Bound<'py, PyType>, (Vec<Game>, bool, Option<u64>), Vec<(u64, bool, u64)>);

type Observed<'py> = (Value<'py>, Value<'py>, Value<'py>, Value<'py>, Value<'py>);

#[pymethods]
impl Games {
    #[new]
    fn new(games: Vec<PyRef<Game>>, ends_at_goal: bool, step_limit: Option<u64>) -> PyResult<Self> {
        let first = &games.first().ok_or_else(|| value_error("there must be a game"))?.0;
        let (size, goal) = (first.grid().size(), ends_at_goal.then(|| first.goal()));
        let batch = Batch::new(games.iter().map(|game| game.0.clone()).collect());
        Ok(Self { size, batch, episodes: vec![Episode::default(); games.len()], goal, step_limit })
    }

    /// A copy of one game.
    fn game(&mut self, index: usize) -> PyResult<Game> {
        self.batch.game(index).cloned().map(Game).ok_or_else(|| no_game(index))
    }

    /// Starts a new episode with a copy of this game.
    fn replace(&mut self, index: usize, game: &Game) -> PyResult<()> {
        self.batch.replace(index, |_| game.0.clone()).ok_or_else(|| no_game(index))?;
        self.episodes[index] = Episode::default();
        Ok(())
    }

    /// Gives each game other tiles to come, from its own seed in the list.
    fn reseed(&mut self, seeds: Vec<u64>) {
        for (index, seed) in seeds.into_iter().enumerate() {
            self.batch.replace(index, |game| reseeded(game, Seed::new(seed)));
        }
    }

    /// Restarts the episodes that had ended, and plays an action in each other one. Returns the rewards,
    /// the terminations and the truncations. `illegal` is the environment's keyword of that name.
    fn step<'py>(
        &mut self,
        actions: &Value<'py>,
        illegal: &str,
    ) -> PyResult<(Value<'py>, Value<'py>, Value<'py>)> {
        let (py, count) = (actions.py(), self.episodes.len());
        let actions = Integers::new(actions, "actions")?;
        actions.require_shape(&format!("({count},)"), actions.shape() == [count])?;
        let actions =
            actions.bytes(3, |number, place| format!("actions[{place}] must be {ACTIONS}, not {number}"))?;
        let actions = Vec::from_iter(actions.iter().map(|&action| Direction::ALL[usize::from(action % 4)]));
        if illegal == "raise" {
            self.check(&actions)?;
        }
        let gains = self.batch.play(&actions);
        let mut rewards = Vec::from_iter(gains.iter().map(|gain| gain.unwrap_or(0) as i64 as f64));
        let (mut terminated, mut truncated) = (vec![false; count], vec![false; count]);
        let (last_tile, step_limit) = (self.goal.unwrap_or(Tile::MAX), self.step_limit.unwrap_or(u64::MAX));
        let (ends_at_illegal, mut restarts) = (illegal == "terminate", Vec::new());
        let games = self.batch.legal().iter().zip(self.batch.max_tiles()).zip(gains);
        for (index, (episode, ((legal, tile), gain))) in self.episodes.iter_mut().zip(games).enumerate() {
            if episode.has_ended {
                restarts.push(index);
                continue;
            }
            episode.steps += 1;
            episode.illegal_in_a_row = (episode.illegal_in_a_row + 1) * u64::from(gain.is_none());
            terminated[index] =
                (*legal == [false; 4]) | (tile >= last_tile) | (ends_at_illegal & gain.is_none());
            truncated[index] = (episode.illegal_in_a_row >= MOST_ILLEGAL) | (episode.steps >= step_limit);
            episode.has_ended = terminated[index] | truncated[index];
        }
        for index in restarts {
            rewards[index] = 0.0;
            self.start_next(index);
        }
        Ok((array(py, rewards, &[count])?, array(py, terminated, &[count])?, array(py, truncated, &[count])?))
    }

    /// Restarts the episodes that have ended.
    fn restart(&mut self) {
        for index in 0..self.episodes.len() {
            if self.episodes[index].has_ended {
                self.start_next(index);
            }
        }
    }

    /// Whether an episode has ended, and was not restarted.
    fn has_ended(&self) -> bool {
        self.episodes.iter().any(|episode| episode.has_ended)
    }

    /// The boards, the action masks, the scores, the largest tiles, and whether each last action was illegal.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let (count, batch) = (self.episodes.len(), &self.batch);
        let masks = batch.legal().as_flattened().iter().map(|&is_legal| i8::from(is_legal));
        Ok((
            array(py, batch.ranks(), &[count, self.size.rows(), self.size.columns()])?,
            array(py, masks.collect(), &[count, 4])?,
            array(py, batch.scores().iter().map(|&score| score as i64).collect(), &[count])?,
            array(py, batch.max_tiles().map(|tile| tile.value() as i64).collect(), &[count])?,
            array(py, self.episodes.iter().map(|episode| episode.illegal_in_a_row > 0).collect(), &[count])?,
        ))
    }

    fn __reduce__<'py>(&mut self, py: Python<'py>) -> PyResult<Pickled<'py>> {
        let games = (0..self.episodes.len()).map(|index| self.game(index)).collect::<PyResult<_>>()?;
        let progress = |episode: &Episode| (episode.steps, episode.has_ended, episode.illegal_in_a_row);
        Ok((
            py.get_type::<Self>(),
            (games, self.goal.is_some(), self.step_limit),
            self.episodes.iter().map(progress).collect(),
        ))
    }

    fn __setstate__(&mut self, state: Vec<Vec<u64>>) {
        for (episode, progress) in self.episodes.iter_mut().zip(state) {
            // A pickle of release 0.1 lacks the last number.
            let [steps, has_ended, illegal] = [0, 1, 2].map(|at| progress.get(at).copied().unwrap_or(0));
            (episode.steps, episode.has_ended, episode.illegal_in_a_row) = (steps, has_ended != 0, illegal);
        }
    }
}

impl Games {
    /// Refuses an illegal action in a game that has a legal one. That comes before any is played, so nothing changes.
    fn check(&mut self, actions: &[Direction]) -> PyResult<()> {
        let games = self.batch.legal().iter().zip(self.batch.max_tiles()).zip(&self.episodes);
        let could_avoid = games.zip(actions).position(|(((legal, tile), episode), action)| {
            !episode.has_ended && tile < Tile::MAX && legal.contains(&true) && !legal[action.index()]
        });
        let Some(index) = could_avoid else { return Ok(()) };
        let (number, game) = (actions[index].index(), self.game(index)?.0);
        Err(value_error(format!("actions[{index}] is {number}, which is illegal in {}", game.grid())))
    }

    /// Starts the next game of the seed's run.
    fn start_next(&mut self, index: usize) {
        self.episodes[index] = Episode::default();
        self.batch.replace(index, |game| {
            let seed = game.seed().game(game.seed().index().wrapping_add(1));
            slide2048::Game::from_position_with(Grid::empty(self.size), seed, game.fours())
                .with_goal(game.goal())
        });
    }
}

fn no_game(index: usize) -> PyErr {
    PyIndexError::new_err(format!("there is no game {index}"))
}
