//! Many games, on all cores.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::{Ending, GameResult, Schedule};
use crate::{Bot, BotFactory};

/// A game's number in the shard, and its bot's number. All bots play a game before any plays the next,
/// so a run that is cut short is still paired.
pub(super) type Task = (u64, usize);

/// Hands out the tasks, and passes their results on in order, whichever ends first.
struct Queue<F> {
    bots: usize,
    games: u64,
    next_to_play: Task,
    next_to_count: Task,
    /// The results that wait for an earlier one.
    finished: BTreeMap<Task, GameResult>,
    count: F,
    is_closed: bool,
}

impl<F: FnMut(usize, GameResult) -> ControlFlow<()>> Queue<F> {
    fn after(&self, (number, bot): Task) -> Task {
        if bot + 1 < self.bots { (number, bot + 1) } else { (number + 1, 0) }
    }

    /// Counts what can be counted, and takes a game that has no result yet.
    fn next(&mut self) -> Option<Task> {
        while !self.is_closed
            && let Some(game) = self.finished.remove(&self.next_to_count)
        {
            self.is_closed = (self.count)(self.next_to_count.1, game).is_break();
            self.next_to_count = self.after(self.next_to_count);
        }
        let mut task = self.next_to_play.max(self.next_to_count);
        while self.finished.contains_key(&task) {
            task = self.after(task);
        }
        self.next_to_play = self.after(task);
        Some(task).filter(|(number, _)| !self.is_closed && self.bots > 0 && *number < self.games)
    }
}

impl Schedule {
    /// Has each bot play each game that is not among the `earlier` ones.
    ///
    /// `store` sees each new game as it ends. `count` gets old and new in order, with the bot's number,
    /// and gets none after it breaks. A break or an error raises the stop flag.
    pub(crate) fn play_all<E: Send>(
        &self,
        bots: &[BotFactory],
        earlier: BTreeMap<Task, GameResult>,
        store: impl Fn(usize, &GameResult) -> Result<(), E> + Sync,
        count: impl FnMut(usize, GameResult) -> ControlFlow<()> + Send,
    ) -> Result<(), E> {
        let queue = Mutex::new(Queue {
            bots: bots.len(),
            games: self.games_each(),
            next_to_play: (0, 0),
            next_to_count: (0, 0),
            finished: earlier,
            count,
            is_closed: false,
        });
        let exchange = |finished: Option<(Task, GameResult)>| {
            let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
            queue.finished.extend(finished);
            let task = queue.next();
            if queue.is_closed {
                self.stop.request();
            }
            task.filter(|_| !self.stop.is_requested())
        };
        let outcomes = rayon::broadcast(|_| {
            let mut players: Vec<Option<Box<dyn Bot>>> = bots.iter().map(|_| None).collect();
            let (mut finished, mut outcome) = (None, Ok(()));
            while let Some((number, bot)) = exchange(finished.take()) {
                let player = players[bot].get_or_insert_with(|| bots[bot].make());
                let game = self.play(number, player.as_mut(), |_, _| ControlFlow::Continue(()));
                if game.ending != Ending::Interrupted {
                    outcome = store(bot, &game).inspect_err(|_| self.stop.request());
                    finished = Some(((number, bot), game));
                }
            }
            outcome
        });
        // A stop leaves gaps, and finished games behind them.
        let Queue { finished, mut count, is_closed, .. } =
            queue.into_inner().unwrap_or_else(PoisonError::into_inner);
        if !is_closed {
            let _ = finished.into_iter().try_for_each(|((_, bot), game)| count(bot, game));
        }
        outcomes.into_iter().collect()
    }
}
