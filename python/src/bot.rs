//! A built-in bot, on whatever boards it is shown.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use rayon::prelude::*;
use slide2048::bot::play::start_bot;
use slide2048::coach::Coach;
use slide2048::{BotError, BotFactory, BotSpec, Direction, Fours, Game, Grid, Seed, Setup, Size, Stop, Tile};

use crate::boards::Boards;
use crate::convert::{self, Value, array, optional, value_error};
use crate::pool::cores;
use crate::supervisor::Supervisor;
use crate::turns::Turns;

/// A built-in bot, by a spec such as "strong" or "expectimax:depth=3"; `slide2048 bots` lists them.
///
/// It sets itself up for each size of board when it first sees one; with `size`, at once and for no other.
/// `seed` is for bots that draw random numbers. A batch is shared among `threads`, by default all cores.
/// `fours` is the chance of a 4 that it expects: by default 0.1, and in a run or a review that of the games.
/// Other Python threads run while it thinks, and Ctrl-C stops it.
#[pyclass(module = "slide2048", frozen)]
pub struct Bot {
    spec: BotSpec,
    size: Option<Size>,
    fours: Option<Fours>,
    seed: Option<u64>,
    threads: Option<usize>,
    cores: usize,
    state: Turns<(Supervisor, BySize)>,
}

/// Each is lent to a pool's thread for the length of a call.
type BySize = HashMap<(Size, Fours), Arc<Mutex<Prepared>>>;

/// What has been made for one size of board and one chance of a 4. A batch has a judge or a coach for each thread.
struct Prepared {
    setup: Setup,
    factory: BotFactory,
    player: Box<dyn slide2048::Bot>,
    judges: Vec<Box<dyn slide2048::Bot>>,
    coaches: Vec<Coach>,
    /// For the next board of a batch that is to be chosen for.
    next_seed: u64,
}

/// What the constructor takes, in its order.
type Arguments = (String, Option<String>, Option<u64>, Option<usize>, Option<f64>);

#[pymethods]
impl Bot {
    #[new]
    #[pyo3(signature = (spec="strong", size=None, seed=None, threads=None, fours=None))]
    fn new(
        py: Python,
        spec: &str,
        size: Option<&Value>,
        seed: Option<&Value>,
        threads: Option<&Value>,
        fours: Option<&Value>,
    ) -> PyResult<Self> {
        let bot = Self {
            spec: spec.parse().map_err(value_error)?,
            size: size.map(convert::size).transpose()?,
            fours: convert::fours(fours)?,
            seed: optional(seed, "seed", 0)?,
            threads: convert::threads(threads)?,
            cores: cores(),
            state: Turns::default(),
        };
        // Only setting a bot up checks its values. A fault that names the board may not be one on the user's.
        match bot.work(py, bot.size.unwrap_or(Size::CLASSIC), 1, |_, _| Ok(())) {
            Err(error) if bot.size.is_none() && error.to_string().contains(&Size::CLASSIC.to_string()) => {
                Ok(bot)
            }
            prepared => prepared.map(|()| bot),
        }
    }

    /// The action for one board of exponents, or for a position such as "1100/0000/0020/000b".
    ///
    /// It is None when no move is left. A batch gives an int64 array, with -1 for such a board.
    fn choose<'py>(&self, board: &Value<'py>) -> PyResult<Value<'py>> {
        let (py, boards) = (board.py(), Boards::read(board, "a board")?);
        if boards.is_one() {
            let grid = boards.grid(0)?;
            let choice =
                self.work(py, grid.size(), 1, move |own, _| own.player.choose(&grid).map_err(bot_error));
            return choice?.map(Direction::index).into_bound_py_any(py);
        }
        let (threads, shape) = (self.threads_for(&boards), boards.shape_with(&[]));
        let actions = self.work(py, boards.size, threads, move |own, stop| {
            // Each board has random numbers of its own, so that the threads do not change them.
            let first = own.next_seed;
            own.next_seed = first.wrapping_add(boards.count() as u64);
            for_each(&boards, own.judges(threads), stop, |bot, index, grid| {
                bot.start(first.wrapping_add(index as u64));
                Ok(bot.choose(grid)?.map_or(-1, |direction| direction.index() as i64))
            })
        })?;
        array(py, actions, &shape)
    }

    /// What each action is worth, in the bot's own unit; more is better.
    ///
    /// One board gives (4,), and a batch of (n, rows, columns) gives (n, 4), with NaN for an illegal action.
    fn values<'py>(&self, boards: &Value<'py>) -> PyResult<Value<'py>> {
        let (py, boards) = (boards.py(), Boards::read(boards, "boards")?);
        let (threads, shape, seed) = (self.threads_for(&boards), boards.shape_with(&[4]), self.seed);
        let values = self.work(py, boards.size, threads, move |own, stop| {
            for_each(&boards, own.judges(threads), stop, |bot, _, grid| values_of(bot.as_mut(), grid, seed))
        })?;
        array(py, values.into_flattened(), &shape)
    }

    /// The chance that the bot, playing on after each action, makes the tile `target`.
    ///
    /// The target is by default 2048, or twice a board's largest tile once that is made. The shapes are
    /// those of `values`, with NaN for an illegal action and wherever the bot cannot tell. Games are played
    /// out until each 95% interval is within `precision` percentage points: by default 1.5, or what two
    /// seconds a board give.
    #[pyo3(signature = (boards, target=None, precision=None))]
    fn odds<'py>(
        &self,
        boards: &Value<'py>,
        target: Option<&Value>,
        precision: Option<f64>,
    ) -> PyResult<Value<'py>> {
        let precision = margin(precision)?;
        let (py, boards) = (boards.py(), Boards::read(boards, "boards")?);
        let target = target.map(|target| convert::goal(target, "target")).transpose()?;
        let (threads, shape, spec) = (self.threads_for(&boards), boards.shape_with(&[4]), self.spec.clone());
        let odds = self.work(py, boards.size, threads, move |own, stop| {
            for_each(&boards, own.coaches(&spec, threads, precision)?, stop, |coach, _, grid| {
                let advice = coach.advise(grid, target.unwrap_or(Coach::target(grid, Tile::CLASSIC_GOAL)))?;
                let odds = |direction| Some(advice.choice(direction)?.odds?.chance);
                Ok(Direction::ALL.map(|direction| odds(direction).unwrap_or(f64::NAN)))
            })
        })?;
        array(py, odds.into_flattened(), &shape)
    }

    /// What `slide2048 analyze --json` prints for one board: each move's odds, interval, grade, reason and line.
    ///
    /// A batch gives a list, with such a dict for each board.
    #[pyo3(signature = (board, target=None, precision=None))]
    fn advise<'py>(
        &self,
        board: &Value<'py>,
        target: Option<&Value>,
        precision: Option<f64>,
    ) -> PyResult<Value<'py>> {
        let (py, boards) = (board.py(), Boards::read(board, "a board")?);
        let target = target.map(|target| convert::goal(target, "target")).transpose()?;
        let (threads, precision, spec) = (self.threads_for(&boards), margin(precision)?, self.spec.clone());
        let advice = self.work(py, boards.size, threads, move |own, stop| {
            let all = for_each(&boards, own.coaches(&spec, threads, precision)?, stop, |coach, _, grid| {
                coach.advise(grid, target.unwrap_or(Coach::target(grid, Tile::CLASSIC_GOAL))).map(Some)
            })?;
            let json =
                if boards.is_one() { serde_json::to_string(&all[0]) } else { serde_json::to_string(&all) };
            json.map_err(value_error)
        })?;
        py.import("json")?.call_method1("loads", (advice,))
    }

    /// What `slide2048 review --json` prints for a game: its accuracy, its grades and its costliest moves.
    ///
    /// `start` is the path of a replay, or a `Game` that goes on with these `actions` and is itself left as it
    /// is. Illegal actions are passed over. `top` is how many moves are listed. Nothing is stored.
    #[pyo3(signature = (start, actions=None, top=None))]
    fn review<'py>(
        &self,
        start: &Value<'py>,
        actions: Option<&Value>,
        top: Option<&Value>,
    ) -> PyResult<Value<'py>> {
        let (py, history, spec) = (start.py(), crate::lessons::history(start, actions)?, self.spec.clone());
        let most = optional(top, "top", 0)?.map_or(10, |top| usize::try_from(top).unwrap_or(usize::MAX));
        let rules = (history.start().grid().size(), history.start().fours());
        let review = self.work_under(py, rules, self.threads.unwrap_or(self.cores), move |own, _| {
            let turns = (0..).map_while(|place| history.turn(place));
            let review = own.coaches(&spec, 1, None)?[0].review(history.start(), turns, || ());
            serde_json::to_string(&review.map_err(bot_error)?.summary(most)).map_err(value_error)
        })?;
        py.import("json")?.call_method1("loads", (review,))
    }

    /// The spec, as results name it.
    #[getter]
    fn spec(&self) -> String {
        self.spec.to_string()
    }

    /// The chance of a 4 that it was given, if any.
    #[getter]
    fn fours(&self) -> Option<f64> {
        self.fours.map(Fours::chance)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let fours = self.fours.map(|fours| format!(", fours={fours}")).unwrap_or_default();
        Ok(format!("Bot({}{fours})", self.spec().into_pyobject(py)?.repr()?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Arguments) {
        (
            py.get_type::<Self>(),
            (self.spec(), self.size.map(|size| size.to_string()), self.seed, self.threads, self.fours()),
        )
    }
}

impl Bot {
    fn threads_for(&self, boards: &Boards) -> usize {
        // A pool of every size up to the cores would be too many to keep.
        self.threads.unwrap_or(self.cores).min(boards.count().next_power_of_two())
    }

    /// Runs `work` without the GIL, once the bot is set up for the board.
    fn work<T: Send + 'static>(
        &self,
        py: Python,
        size: Size,
        threads: usize,
        work: impl FnOnce(&mut Prepared, &Stop) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        self.work_under(py, (size, self.fours.unwrap_or_default()), threads, work)
    }

    /// The same for a game's chance of a 4.
    fn work_under<T: Send + 'static>(
        &self,
        py: Python,
        (size, fours): (Size, Fours),
        threads: usize,
        work: impl FnOnce(&mut Prepared, &Stop) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        if let Some(own) = self.fours.filter(|&own| own != fours) {
            return Err(value_error(format!("the bot is for fours={own}, but the game has fours={fours}")));
        }
        if let Some(own) = self.size.filter(|&own| own != size) {
            return Err(value_error(format!("the bot is for {own}, but the board is {size}")));
        }
        self.state.take(py, |(supervisor, by_size)| {
            let prepared = Arc::clone(match by_size.entry((size, fours)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let (spec, setup, seed) =
                        (self.spec.clone(), supervisor.setup(size).fours(fours), self.seed);
                    let prepare = move || Prepared::new(&spec, setup, size, seed);
                    let prepared = supervisor.run(py, self.threads.unwrap_or(self.cores), prepare)?;
                    place.insert(Arc::new(Mutex::new(prepared)))
                }
            });
            let stop = supervisor.stop.clone();
            supervisor.run(py, threads, move || {
                work(&mut prepared.lock().unwrap_or_else(PoisonError::into_inner), &stop)
            })
        })
    }
}

impl Prepared {
    fn new(spec: &BotSpec, setup: Setup, size: Size, seed: Option<u64>) -> PyResult<Self> {
        let factory = spec.prepare(&setup).map_err(value_error)?;
        let mut player = factory.make();
        // As for the first game of that seed on the command line.
        let seed = seed.map_or_else(Seed::random, Seed::new);
        start_bot(player.as_mut(), &Game::new(size, seed));
        // Neighbouring seeds must not share their boards' numbers.
        let next_seed = seed.run().rotate_left(32);
        Ok(Self { setup, factory, player, judges: Vec::new(), coaches: Vec::new(), next_seed })
    }

    fn judges(&mut self, count: usize) -> &mut [Box<dyn slide2048::Bot>] {
        self.judges.resize_with(count.max(self.judges.len()), || self.factory.make());
        &mut self.judges[..count]
    }

    fn coaches(&mut self, spec: &BotSpec, count: usize, precision: Option<f64>) -> PyResult<&mut [Coach]> {
        while self.coaches.len() < count {
            let made = self.coaches.first().cloned().map_or_else(|| Coach::new(spec, &self.setup), Ok);
            self.coaches.push(made.map_err(value_error)?);
        }
        self.coaches.iter_mut().for_each(|coach| coach.set_precision(precision));
        Ok(&mut self.coaches[..count])
    }
}

fn margin(points: Option<f64>) -> PyResult<Option<f64>> {
    let margin = |points| Coach::margin_of(points).map_err(|cause| value_error(format!("precision {cause}")));
    points.map(margin).transpose()
}

pub fn bot_error(error: BotError) -> PyErr {
    PyRuntimeError::new_err(format!("the bot failed: {error}"))
}

/// A bot's values, with NaN for an illegal action. They depend on no earlier board.
pub fn values_of(bot: &mut dyn slide2048::Bot, grid: &Grid, seed: Option<u64>) -> Result<[f64; 4], BotError> {
    bot.start(seed.unwrap_or(0));
    let analysis = bot.analyze(grid)?;
    Ok(Direction::ALL.map(|direction| analysis.value(direction).unwrap_or(f64::NAN)))
}

/// An answer for each board, which `judge` is given with its index. The workers take a few boards at a time, since
/// one board can cost a thousand times what another does.
fn for_each<W: Send, T: Default + Send>(
    boards: &Boards,
    workers: &mut [W],
    stop: &Stop,
    judge: impl Fn(&mut W, usize, &Grid) -> Result<T, BotError> + Sync,
) -> PyResult<Vec<T>> {
    let mut rows: Vec<T> = std::iter::repeat_with(T::default).take(boards.count()).collect();
    let share = (rows.len() / (32 * workers.len())).clamp(1, 64);
    let shares = Mutex::new(rows.chunks_mut(share).enumerate());
    let next = || shares.lock().unwrap_or_else(PoisonError::into_inner).next();
    workers.par_iter_mut().with_max_len(1).try_for_each(|worker| {
        while !stop.is_requested()
            && let Some((number, rows)) = next()
        {
            for (index, row) in (number * share..).zip(rows) {
                *row = judge(worker, index, &boards.grid(index)?).map_err(bot_error)?;
            }
        }
        Ok::<_, PyErr>(())
    })?;
    Ok(rows)
}
