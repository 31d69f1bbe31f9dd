//! The games of a vector environment, stepped in one call.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use slide2048::{Direction, Grid, Seed, Size, Tile};

use crate::boards::mask;
use crate::convert::{ACTIONS, Integers, Value, array, value_error};
use crate::game::{Game, reseeded};

/// This many illegal actions in a row truncate an episode, so that no policy can make it last for ever.
pub const MOST_ILLEGAL: u64 = 100;

struct Episode {
    game: slide2048::Game,
    mask: [i8; 4],
    /// Illegal actions count too, as they do for Gymnasium's `TimeLimit`.
    steps: u64,
    illegal_in_a_row: u64,
    has_ended: bool,
}

impl Episode {
    fn new(game: slide2048::Game) -> Self {
        Self { mask: mask(game.grid()), game, steps: 0, illegal_in_a_row: 0, has_ended: false }
    }

    /// Starts the next game of the seed's run.
    fn restart(&mut self) {
        let (game, seed) = (&self.game, self.game.seed());
        let (empty, seed) = (Grid::empty(game.grid().size()), seed.game(seed.index().wrapping_add(1)));
        let next = slide2048::Game::from_position_with(empty, seed, game.fours());
        *self = Self::new(next.with_goal(game.goal()));
    }

    /// Whether the action is illegal, and the game has one that is not.
    fn could_avoid(&self, action: Direction) -> bool {
        !self.has_ended && !self.game.is_over() && !self.game.grid().can_slide(action)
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

/// The constructor's arguments, and each episode's steps, whether it has ended, and its illegal actions in a row.
type Pickled<'py> = (Bound<'py, PyType>, (Vec<Game>, bool, Option<u64>), Vec<(u64, bool, u64)>);

type Observed<'py> = (Value<'py>, Value<'py>, Value<'py>, Value<'py>, Value<'py>);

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

    /// Gives each game other tiles to come, from its own seed in the list.
    fn reseed(&mut self, seeds: Vec<u64>) {
        for (episode, seed) in self.episodes.iter_mut().zip(seeds) {
            episode.game = reseeded(&episode.game, Seed::new(seed));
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
        let actions = actions.iter().map(|&action| Direction::ALL[usize::from(action)]);
        if illegal == "raise" {
            // All are checked before any is played, so that a refused step changes nothing.
            for (index, (episode, action)) in self.episodes.iter().zip(actions.clone()).enumerate() {
                if episode.could_avoid(action) {
                    let (number, position) = (action.index(), episode.game.grid());
                    return Err(value_error(format!(
                        "actions[{index}] is {number}, which is illegal in {position}"
                    )));
                }
            }
        }
        let ends_at_illegal = illegal == "terminate";
        let (mut rewards, mut terminated, mut truncated) =
            (vec![0.0; count], vec![false; count], vec![false; count]);
        for ((episode, action), reward) in self.episodes.iter_mut().zip(actions).zip(&mut rewards) {
            if episode.has_ended {
                episode.restart();
                continue;
            }
            let turn = episode.game.play(action);
            *reward = turn.map_or(0.0, |turn| turn.gain as i64 as f64);
            episode.steps += 1;
            episode.illegal_in_a_row = if turn.is_none() { episode.illegal_in_a_row + 1 } else { 0 };
        }
        // In a loop of its own, with no branch, so that the processor works on several games at once in each.
        let (ends_at_goal, step_limit) = (self.ends_at_goal, self.step_limit.unwrap_or(u64::MAX));
        for ((episode, terminated), truncated) in
            self.episodes.iter_mut().zip(&mut terminated).zip(&mut truncated)
        {
            let Episode { ref game, steps, illegal_in_a_row, .. } = *episode;
            episode.mask = mask(game.grid());
            let is_over = (episode.mask == [0; 4]) | (game.max_tile() == Tile::MAX);
            let has_met_rule = (ends_at_goal & game.has_won()) | (ends_at_illegal & (illegal_in_a_row > 0));
            // An episode that has just restarted has had no step.
            *terminated = (steps > 0) & (is_over | has_met_rule);
            *truncated = (illegal_in_a_row >= MOST_ILLEGAL) | (steps >= step_limit);
            episode.has_ended = *terminated | *truncated;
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

    /// The boards, the action masks, the scores, the largest tiles, and whether each last action was illegal.
    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Observed<'py>> {
        let (count, games) = (self.episodes.len(), self.episodes.iter().map(|episode| &episode.game));
        let mut ranks = Vec::with_capacity(count * self.size.cells());
        for cells in games.clone().map(|game| game.grid().ranks()) {
            // A copy of a known length is one instruction, and any other a call.
            match <[u8; 16]>::try_from(cells) {
                Ok(sixteen) => ranks.extend(sixteen),
                Err(_) => ranks.extend_from_slice(cells),
            }
        }
        let masks: Vec<_> = self.episodes.iter().map(|episode| episode.mask).collect();
        Ok((
            array(py, ranks, &[count, self.size.rows(), self.size.columns()])?,
            array(py, masks.into_flattened(), &[count, 4])?,
            array(py, games.clone().map(|game| game.score() as i64).collect(), &[count])?,
            array(py, games.map(|game| game.max_tile().value() as i64).collect(), &[count])?,
            array(py, self.episodes.iter().map(|episode| episode.illegal_in_a_row > 0).collect(), &[count])?,
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Pickled<'py> {
        let games = self.episodes.iter().map(|episode| Game(episode.game.clone())).collect();
        let progress = |episode: &Episode| (episode.steps, episode.has_ended, episode.illegal_in_a_row);
        (
            py.get_type::<Self>(),
            (games, self.ends_at_goal, self.step_limit),
            self.episodes.iter().map(progress).collect(),
        )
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
    fn episode(&mut self, index: usize) -> PyResult<&mut Episode> {
        self.episodes.get_mut(index).ok_or_else(|| PyIndexError::new_err(format!("there is no game {index}")))
    }
}
