//! A bot's games as arrays, with a row for each move.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use slide2048::arena::Ending;
use slide2048::bot::play::{play_on, start_bot};
use slide2048::lab::Run;
use slide2048::{Bot, BotFactory, Grid};

use crate::arena::{Player, Purpose, Schedule};
use crate::boards::mask;
use crate::bot::bot_error;
use crate::convert::array;

#[derive(Default)]
struct Rows {
    boards: Vec<u8>,
    action_masks: Vec<[i8; 4]>,
    actions: Vec<i64>,
    rewards: Vec<i64>,
    games: Vec<i64>,
    terminated: Vec<bool>,
}

impl Rows {
    fn of_game(run: &Run, index: u64, bot: &mut dyn Bot) -> PyResult<Self> {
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
            before.clone_from(game.grid());
            ControlFlow::Continue(())
        });
        if let Ending::Forfeit(cause) = ending { Err(bot_error(cause)) } else { Ok(rows) }
    }

    fn append(mut self, other: Self) -> Self {
        self.boards.extend(other.boards);
        self.action_masks.extend(other.action_masks);
        self.actions.extend(other.actions);
        self.rewards.extend(other.rewards);
        self.games.extend(other.games);
        self.terminated.extend(other.terminated);
        self
    }
}

/// Plays the games side by side, and puts them in order.
fn play(run: &Run, factory: &BotFactory) -> PyResult<Rows> {
    let (schedule, next) = (run.schedule(), AtomicU64::new(0));
    let by_thread = rayon::broadcast(|_| {
        let mut bot = None;
        std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
            .take_while(|&index| index < schedule.games && !schedule.stop.is_requested())
            .map(|index| Rows::of_game(run, index, bot.get_or_insert_with(|| factory.make()).as_mut()))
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
pub fn dataset<'py>(py: Python<'py>, player: Player, schedule: &Schedule) -> PyResult<Bound<'py, PyDict>> {
    let (rows, size) = schedule.run(py, vec![player], Purpose::Dataset, |run, bots| {
        Ok((play(&run, &bots[0])?, run.schedule().starts.size()))
    })?;
    let count = rows.actions.len();
    [
        ("boards", array(py, rows.boards, &[count, size.rows(), size.columns()])?),
        ("action_masks", array(py, rows.action_masks.into_flattened(), &[count, 4])?),
        ("actions", array(py, rows.actions, &[count])?),
        ("rewards", array(py, rows.rewards, &[count])?),
        ("terminated", array(py, rows.terminated, &[count])?),
        ("games", array(py, rows.games, &[count])?),
    ]
    .into_py_dict(py)
}
