//! Many games, on all cores.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use super::file::Entry;
use super::spool::Spool;
use super::{Ending, GameResult, Schedule};
use crate::{Bot, BotFactory};

/// A game's number in the shard, and its bot's number. All bots play a game before any plays the next,
/// so a run that is cut short is still paired.
pub(super) type Task = (u64, usize);

/// The games of a run that were played before. Each is read only when its turn comes to be counted.
#[derive(Debug, Default)]
pub(super) struct Earlier {
    /// Sorted, with the games' numbers in place of their indices.
    entries: Vec<Entry>,
    spool: Option<Spool>,
    /// Why a game could not be read.
    pub failure: Option<std::io::Error>,
}

impl Earlier {
    pub fn new(mut entries: Vec<Entry>, spool: Spool) -> Self {
        entries.sort_unstable();
        Self { entries, spool: Some(spool), failure: None }
    }

    pub fn count(&self) -> u64 {
        self.entries.len() as u64
    }

    fn find(&self, task: Task) -> Result<usize, usize> {
        self.entries.binary_search_by_key(&task, |entry| (entry.index, entry.bot))
    }

    pub fn game(&mut self, task: Task) -> Option<GameResult> {
        let offset = self.entries[self.find(task).ok()?].offset;
        self.spool.as_mut()?.game_at(offset).map_err(|error| self.failure = Some(error)).ok()
    }

    /// The game that ranks highest.
    pub fn best_by<K: Ord>(&mut self, rank: fn(&GameResult) -> K) -> Option<GameResult> {
        let tasks: Vec<Task> = self.entries.iter().map(|entry| (entry.index, entry.bot)).collect();
        tasks.into_iter().filter_map(|task| self.game(task)).max_by_key(rank)
    }

    /// The first task from this one on.
    fn first_from(&self, task: Task) -> Option<Task> {
        let (Ok(place) | Err(place)) = self.find(task);
        self.entries.get(place).map(|entry| (entry.index, entry.bot))
    }
}

/// Hands out the tasks, and passes their results on in order, whichever ends first.
struct Queue<'a, F> {
    bots: usize,
    games: u64,
    next_to_play: Task,
    next_to_count: Task,
    /// The results that wait for an earlier one.
    finished: BTreeMap<Task, GameResult>,
    earlier: &'a mut Earlier,
    count: F,
    is_closed: bool,
}

impl<F: FnMut(usize, GameResult) -> ControlFlow<()>> Queue<'_, F> {
    fn after(&self, (number, bot): Task) -> Task {
        if bot + 1 < self.bots { (number, bot + 1) } else { (number + 1, 0) }
    }

    /// Counts a game if it has a result, and says whether it had.
    fn count(&mut self, task: Task) -> bool {
        let Some(game) = self.finished.remove(&task).or_else(|| self.earlier.game(task)) else {
            self.is_closed = self.earlier.failure.is_some();
            return false;
        };
        self.is_closed = (self.count)(task.1, game).is_break();
        self.next_to_count = self.after(task);
        true
    }

    /// A stop leaves gaps, and finished games behind them.
    fn count_the_rest(&mut self) {
        while !self.is_closed
            && let Some(task) = self
                .finished
                .keys()
                .next()
                .copied()
                .into_iter()
                .chain(self.earlier.first_from(self.next_to_count))
                .min()
        {
            self.count(task);
        }
    }

    /// Counts what can be counted, and takes a game that has no result yet.
    fn next(&mut self) -> Option<Task> {
        while !self.is_closed && self.count(self.next_to_count) {}
        let mut task = self.next_to_play.max(self.next_to_count);
        while self.earlier.find(task).is_ok() {
            task = self.after(task);
        }
        self.next_to_play = self.after(task);
        Some(task).filter(|(number, _)| !self.is_closed && self.bots > 0 && *number < self.games)
    }
}

impl Schedule {
    /// Has each bot play each game. `count` gets them in order, with the bot's number.
    pub(crate) fn play_each(&self, bots: &[BotFactory], mut count: impl FnMut(usize, GameResult) + Send) {
        let count = |bot, game| {
            count(bot, game);
            ControlFlow::Continue(())
        };
        let play = |number, bot: &mut dyn Bot| (self.play_unseen(number, bot), Ok::<(), Infallible>(()));
        let Ok(()) = self.play_all(bots, &mut Earlier::default(), play, |_, _| Ok(()), count);
    }

    pub(super) fn play_unseen(&self, number: u64, bot: &mut dyn Bot) -> GameResult {
        self.play(number, bot, |_, _| ControlFlow::Continue(()))
    }

    /// Has each bot play each game that is not among the `earlier` ones.
    ///
    /// `play` plays the game of a number, and `store` sees it as it ends. `count` gets old and new in order, with the bot's number,
    /// and gets none after it breaks. A break or an error raises the stop flag.
    pub(super) fn play_all<E: Send>(
        &self,
        bots: &[BotFactory],
        earlier: &mut Earlier,
        play: impl Fn(u64, &mut dyn Bot) -> (GameResult, Result<(), E>) + Sync,
        store: impl Fn(usize, &GameResult) -> Result<(), E> + Sync,
        count: impl FnMut(usize, GameResult) -> ControlFlow<()> + Send,
    ) -> Result<(), E> {
        let queue = Mutex::new(Queue {
            bots: bots.len(),
            games: self.games_each(),
            next_to_play: (0, 0),
            next_to_count: (0, 0),
            finished: BTreeMap::new(),
            earlier,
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
                let (game, played) = play(number, player.as_mut());
                if bots[bot].is_on_demand() {
                    players[bot] = None;
                }
                if game.ending != Ending::Interrupted {
                    outcome = store(bot, &game).and(played).inspect_err(|_| self.stop.request());
                    finished = Some(((number, bot), game));
                }
            }
            outcome
        });
        queue.into_inner().unwrap_or_else(PoisonError::into_inner).count_the_rest();
        outcomes.into_iter().collect()
    }
}
