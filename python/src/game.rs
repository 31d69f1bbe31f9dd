//! One game.

use numpy::{PyArray1, PyArray2};
use pyo3::prelude::*;
use pyo3::types::PyType;
use slide2048::Seed;
use slide2048::arena::Until;
use slide2048::lab::Goal;
use slide2048::lab::job::Games;

use crate::arena::{SPELLINGS, job_error};
use crate::boards::{self, exponents, mask};
use crate::convert::{self, Value, optional};

/// A game of 2048.
///
/// `size` is such as "4x3" (rows x columns), (4, 3) or 5; by default that of `board`, or 4x4. With the
/// same `seed`, the tiles are those of `slide2048 --seed`; `index` picks a later game of that seed's run.
/// `board` is a position to start from, and `score` and `moves` are what led to it. `goal` is the tile
/// that wins, by default 2048. `fours` is the chance that a new tile is a 4, by default 0.1.
///
/// A copy that makes the same moves gets the same tiles; `reseeded` gives one that does not.
#[pyclass(module = "slide2048", eq)]
#[derive(PartialEq)]
pub struct Game(pub slide2048::Game);

/// What the constructor takes, in its order.
type Arguments = (Option<u8>, u64, String, Option<u64>, u64, u64, u64, f64);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (size=None, seed=None, board=None, goal=None, index=None, score=None, moves=None, fours=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        size: Option<&Value>,
        seed: Option<&Value>,
        board: Option<&Value>,
        goal: Option<&Value>,
        index: Option<&Value>,
        score: Option<&Value>,
        moves: Option<&Value>,
        fours: Option<&Value>,
    ) -> PyResult<Self> {
        let size = size.map(convert::size).transpose()?;
        let games = Games {
            sides: [size.map(|size| size.rows()), size.map(|size| size.columns())],
            from: board.map(boards::grid).transpose()?,
            goal: goal.map(|goal| convert::goal(goal, "goal")).transpose()?.map(Goal::Tile),
            fours: convert::fours(fours)?,
            seed: optional(seed, "seed", 0)?,
            ..Games::default()
        };
        let (schedule, _) = games.schedule(|_| Until::End, &SPELLINGS).map_err(job_error)?;
        let count = |value, name| Ok::<_, PyErr>(optional(value, name, 0)?.unwrap_or(0));
        let game = schedule.game(count(index, "index")?);
        Ok(Self(game.with_progress(count(score, "score")?, count(moves, "moves")?)))
    }

    /// Makes a move (0 to 3: right, up, left, down), adds the new tile, and returns the points gained.
    ///
    /// An illegal action changes nothing and gains 0.
    fn play(&mut self, action: &Value) -> PyResult<u64> {
        Ok(self.0.play(convert::action(action)?).map_or(0, |turn| turn.gain))
    }

    /// A copy with the same board, score, moves and goal, and other tiles to come.
    ///
    /// They are decided by `seed`, by default a fresh one, and are never those of this game.
    #[pyo3(signature = (seed=None))]
    fn reseeded(&self, seed: Option<&Value>) -> PyResult<Self> {
        Ok(Self(reseeded(&self.0, optional(seed, "seed", 0)?.map_or_else(Seed::random, Seed::new))))
    }

    /// A new uint8 array of each cell's exponent: 0 for no tile, 1 for a 2, and 11 for a 2048.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        exponents(py, self.0.grid())
    }

    /// The board in the command line's notation, such as "1100/0000/0020/000b".
    #[getter]
    fn position(&self) -> String {
        self.0.grid().to_string()
    }

    /// 1 for each action that changes the board, as int8.
    #[getter]
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        PyArray1::from_slice(py, &mask(self.0.grid()))
    }

    /// The rows and the columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.grid().size().rows(), self.0.grid().size().columns())
    }

    /// The points so far.
    #[getter]
    fn score(&self) -> u64 {
        self.0.score()
    }

    /// The moves so far. Illegal actions do not count.
    #[getter]
    fn moves(&self) -> u64 {
        self.0.moves()
    }

    /// The value of the largest tile.
    #[getter]
    fn max_tile(&self) -> u64 {
        self.0.max_tile().value()
    }

    /// Whether no move is left.
    #[getter]
    fn over(&self) -> bool {
        self.0.is_over()
    }

    /// The tile that wins.
    #[getter]
    fn goal(&self) -> u64 {
        self.0.goal().value()
    }

    /// The chance that a new tile is a 4.
    #[getter]
    fn fours(&self) -> f64 {
        self.0.fours().chance()
    }

    /// Whether the goal has been made. Play can go on.
    #[getter]
    fn won(&self) -> bool {
        self.0.has_won()
    }

    /// The seed, which was drawn if none was given.
    #[getter]
    fn seed(&self) -> u64 {
        self.0.seed().run()
    }

    /// The game's place in its seed's run, from 0.
    #[getter]
    fn index(&self) -> u64 {
        self.0.seed().index()
    }

    fn __str__(&self) -> String {
        format!("{:#}", self.0.grid())
    }

    fn __repr__(&self) -> String {
        let (position, seed, score, moves) = (self.position(), self.seed(), self.score(), self.moves());
        let goal = self.chosen_goal().map(|goal| format!(", goal={goal}")).unwrap_or_default();
        let fours =
            if self.0.fours().is_classic() { String::new() } else { format!(", fours={}", self.fours()) };
        format!(
            "Game(board='{position}', seed={seed}, index={}{goal}, score={score}, moves={moves}{fours})",
            self.index()
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        let (position, goal) = (self.position(), self.chosen_goal());
        (
            py.get_type::<Self>(),
            (None, self.seed(), position, goal, self.index(), self.score(), self.moves(), self.fours()),
        )
    }
}

impl Game {
    /// The usual goal is left out, since a board that cannot make it would refuse it.
    fn chosen_goal(&self) -> Option<u64> {
        (self.0.goal() != slide2048::Tile::CLASSIC_GOAL).then(|| self.goal())
    }
}

/// The same game, with other tiles to come.
pub fn reseeded(game: &slide2048::Game, seed: Seed) -> slide2048::Game {
    // A planner that tries the seeds 0, 1, 2 and so on may well reach that of the real game.
    let seed = if seed == game.seed() { seed.game(1) } else { seed };
    slide2048::Game::from_position_with(game.grid().clone(), seed, game.fours())
        .with_goal(game.goal())
        .with_progress(game.score(), game.moves())
}
