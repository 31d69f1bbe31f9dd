//! A bot's games as arrays, with a row for each move.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use slide2048::arena::Ending;
use slide2048::bot::play::{play_on, start_bot};
use slide2048::lab::Run;
use slide2048::{Bot, BotFactory, Grid, Size, Stop};

use crate::arena::{Player, Purpose, Schedule};
use crate::boards::mask;
use crate::bot::{bot_error, values_of};
use crate::convert::{array, value_error};

#[derive(Default)]
struct Rows {
    boards: Vec<u8>,
    action_masks: Vec<[i8; 4]>,
    actions: Vec<i64>,
    rewards: Vec<i64>,
    games: Vec<i64>,
    terminated: Vec<bool>,
    /// These two are filled only on request.
    values: Vec<[f64; 4]>,
    next_boards: Vec<u8>,
}

/// Where the values come from.
#[derive(Clone, Copy, PartialEq)]
enum Values {
    Unwanted,
    /// The bot, after the game. During it, an analysis would use up random numbers and change the moves.
    Judge,
    /// The action alone. A Python function has nothing more to say, and must not see a board twice.
    Choice,
}

impl Rows {
    fn of_game(run: &Run, index: u64, bot: &mut dyn Bot, keeps_next: bool) -> PyResult<Self> {
        let (schedule, mut rows) = (run.schedule(), Self::default());
        let mut game = schedule.game(index);
        let mut before: Grid = game.grid().clone();
        start_bot(bot, &game);
        let ending = play_on(&mut game, bot, schedule.rule, &schedule.stop, |game, turn| {
            rows.boards.extend_from_slice(before.ranks());
            rows.action_masks.push(mask(&before));
            rows.actions.push(turn.direction.index() as i64);
            rows.rewards.push(turn.gain as i64);
            rows.games.push(index as i64);
            rows.terminated.push(game.is_over() || schedule.rule.ending(game) == Some(Ending::Goal));
            if keeps_next {
                rows.next_boards.extend_from_slice(game.grid().ranks());
            }
            before.clone_from(game.grid());
            ControlFlow::Continue(())
        });
        if let Ending::Forfeit(cause) = ending { Err(bot_error(cause)) } else { Ok(rows) }
    }

    /// Values each row's actions by the bot.
    fn judge(&mut self, bot: &mut dyn Bot, size: Size, stop: &Stop) -> PyResult<()> {
        for ranks in self.boards.chunks(size.cells()).take_while(|_| !stop.is_requested()) {
            let grid = Grid::from_ranks(size, ranks).map_err(value_error)?;
            self.values.push(values_of(bot, &grid, None).map_err(bot_error)?);
        }
        Ok(())
    }

    /// Values each row's action at 1, and its other legal ones at 0.
    fn value_choices(&mut self) {
        let values = |(mask, &action): (&[i8; 4], &i64)| {
            [0, 1, 2, 3].map(|way| if mask[way] == 0 { f64::NAN } else { f64::from(way as i64 == action) })
        };
        self.values = self.action_masks.iter().zip(&self.actions).map(values).collect();
    }

    fn append(mut self, other: Self) -> Self {
        self.boards.extend(other.boards);
        self.action_masks.extend(other.action_masks);
        self.actions.extend(other.actions);
        self.rewards.extend(other.rewards);
        self.games.extend(other.games);
        self.terminated.extend(other.terminated);
        self.values.extend(other.values);
        self.next_boards.extend(other.next_boards);
        self
    }
}

/// Plays the games side by side, and puts them in order.
fn play(run: &Run, factory: &BotFactory, values: Values) -> PyResult<Rows> {
    let (schedule, next) = (run.schedule(), AtomicU64::new(0));
    let by_thread = rayon::broadcast(|_| {
        let mut bot = None;
        std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&index| index < schedule.games && !schedule.stop.is_requested())
            .map(|index| {
                let bot = bot.get_or_insert_with(|| factory.make()).as_mut();
                let mut rows = Rows::of_game(run, index, bot, values != Values::Unwanted)?;
                match values {
                    Values::Unwanted => {}
                    Values::Judge => rows.judge(bot, schedule.starts.size(), &schedule.stop)?,
                    Values::Choice => rows.value_choices(),
                }
                Ok(rows)
            })
            .collect::<PyResult<Vec<_>>>()
            .inspect_err(|_| schedule.stop.request())
    });
    let mut games: Vec<Rows> =
        by_thread.into_iter().collect::<PyResult<Vec<_>>>()?.into_iter().flatten().collect();
    games.sort_by_key(|rows| rows.games.first().copied());
    Ok(games.into_iter().fold(Rows::default(), Rows::append))
}

/// The arrays that `slide2048.dataset` describes.
#[pyfunction]
pub fn dataset<'py>(
    py: Python<'py>,
    player: Player,
    schedule: &Schedule,
    values: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let source = match values {
        false => Values::Unwanted,
        true if player.1.is_instance_of::<PyString>() => Values::Judge,
        true => Values::Choice,
    };
    let (rows, size) = schedule.run(py, vec![player], Purpose::Dataset, move |run, bots| {
        Ok((play(&run, &bots[0], source)?, run.schedule().starts.size()))
    })?;
    let count = rows.actions.len();
    let shape = [count, size.rows(), size.columns()];
    let mut arrays = vec![
        ("boards", array(py, rows.boards, &shape)?),
        ("action_masks", array(py, rows.action_masks.into_flattened(), &[count, 4])?),
        ("actions", array(py, rows.actions, &[count])?),
        ("rewards", array(py, rows.rewards, &[count])?),
        ("terminated", array(py, rows.terminated, &[count])?),
        ("games", array(py, rows.games, &[count])?),
    ];
    if values {
        arrays.push(("values", array(py, rows.values.into_flattened(), &[count, 4])?));
        arrays.push(("next_boards", array(py, rows.next_boards, &shape)?));
    }
    arrays.into_py_dict(py)
}
