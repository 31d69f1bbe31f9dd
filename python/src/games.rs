//! The games of a vector environment, stepped in one call.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use slide2048::{Direction, Size};

use crate::boards::mask;
use crate::convert::{ACTIONS, Integers, Value, array, value_error};
use crate::game::Game;

struct Episode {
    game: slide2048::Game,
    /// Illegal actions count too, as they do for Gymnasium's `TimeLimit`.
    steps: u64,
    has_ended: bool,
}

impl Episode {
    fn new(game: slide2048::Game) -> Self {
        Self { game, steps: 0, has_ended: false }
    }

    /// Starts the next game of the seed's run.
    fn restart(&mut self) {
        let (game, seed) = (&self.game, self.game.seed());
        let next = slide2048::Game::new(game.grid().size(), seed.game(seed.index().wrapping_add(1)));
        *self = Self::new(next.with_goal(game.goal()));
    }
}

/// Games of one size, for `GameVectorEnv`.
#[pyclass(module = "slide2048._native")]
pub struct Games {
    size: Size,
    episodes: Vec<Episode>,
    ends_at_goal: bool,
    step_limit: Option<u64>,
}

/// The constructor's arguments, and each episode's steps and whether it has ended.
type Pickled<'py> = (Bound<'py, PyType>, (Vec<Game>, bool, Option<u64>), Vec<(u64, bool)>);

#[pymethods]
impl Games {
    #[new]
    fn new(games: Vec<PyRef<Game>>, ends_at_goal: bool, step_limit: Option<u64>) -> PyResult<Self> {
        let size = games.first().ok_or_else(|| value_error("there must be a game"))?.0.grid().size();
        let episodes = games.iter().map(|game| Episode::new(game.0.clone())).collect();
        Ok(Self { size, episodes, ends_at_goal, step_limit })
    }

    /// A copy of one game.
    fn game(&mut self, index: usize) -> PyResult<Game> {
        Ok(Game(self.episode(index)?.game.clone()))
    }

    /// Starts a new episode with a copy of this game.
    fn replace(&mut self, index: usize, game: &Game) -> PyResult<()> {
        *self.episode(index)? = Episode::new(game.0.clone());
        Ok(())
    }

    /// Restarts the episodes that had ended, and plays an action in each other one. Returns the rewards,
    /// the terminations and the truncations.
    fn step<'py>(&mut self, actions: &Value<'py>) -> PyResult<(Value<'py>, Value<'py>, Value<'py>)> {
        let (py, count) = (actions.py(), self.episodes.len());
        let actions = Integers::new(actions, "actions", &format!("({count},)"), |shape| shape == [count])?
            .bytes(3, |number, place| format!("actions[{place}] must be {ACTIONS}, not {number}"))?;
        let (mut rewards, mut terminated, mut truncated) =
            (vec![0.0; count], vec![false; count], vec![false; count]);
        for (index, (episode, action)) in self.episodes.iter_mut().zip(actions).enumerate() {
            if episode.has_ended {
                episode.restart();
                continue;
            }
            let game = &mut episode.game;
            rewards[index] =
                game.play(Direction::ALL[usize::from(action)]).map_or(0.0, |turn| turn.gain as f64);
            episode.steps += 1;
            terminated[index] = game.is_over() || (self.ends_at_goal && game.has_won());
            truncated[index] = self.step_limit.is_some_and(|limit| episode.steps >= limit);
            episode.has_ended = terminated[index] || truncated[index];
        }
        Ok((array(py, rewards, &[count])?, array(py, terminated, &[count])?, array(py, truncated, &[count])?))
    }

    /// Restarts the episodes that have ended.
    fn restart(&mut self) {
        self.episodes.iter_mut().filter(|episode| episode.has_ended).for_each(Episode::restart);
    }

    /// Whether an episode has ended, and was not restarted.
    fn has_ended(&self) -> bool {
        self.episodes.iter().any(|episode| episode.has_ended)
    }

    /// The boards, the action masks, the scores and the largest tiles.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, Value<'py>, Value<'py>, Value<'py>)> {
        let (count, games) = (self.episodes.len(), self.episodes.iter().map(|episode| &episode.game));
        let mut ranks = Vec::with_capacity(count * self.size.cells());
        games.clone().for_each(|game| ranks.extend_from_slice(game.grid().ranks()));
        let masks: Vec<_> = games.clone().map(|game| mask(game.grid())).collect();
        Ok((
            array(py, ranks, &[count, self.size.rows(), self.size.columns()])?,
            array(py, masks.into_flattened(), &[count, 4])?,
            array(py, games.clone().map(|game| game.score() as i64).collect(), &[count])?,
            array(py, games.map(|game| game.max_tile().value() as i64).collect(), &[count])?,
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py> {
        let games = self.episodes.iter().map(|episode| Game(episode.game.clone())).collect();
        let progress = self.episodes.iter().map(|episode| (episode.steps, episode.has_ended)).collect();
        (py.get_type::<Self>(), (games, self.ends_at_goal, self.step_limit), progress)
    }

    fn __setstate__(&mut self, state: Vec<(u64, bool)>) {
        for (episode, progress) in self.episodes.iter_mut().zip(state) {
            (episode.steps, episode.has_ended) = progress;
        }
    }
}

impl Games {
    fn episode(&mut self, index: usize) -> PyResult<&mut Episode> {
        self.episodes.get_mut(index).ok_or_else(|| PyIndexError::new_err(format!("there is no game {index}")))
    }
}
