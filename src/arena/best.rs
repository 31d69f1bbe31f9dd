//! Keeping the replay of a run's best game.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{Ending, GameResult, Schedule};
use crate::Bot;
use crate::replay::Tape;
use crate::store::{Destination, StoreError};

/// The higher score, and of equal ones the earlier game.
pub(super) fn merit(game: &GameResult) -> (u64, Reverse<u64>) {
    (game.score, Reverse(game.index))
}

/// The file always holds the best game so far, so that a kill loses nothing.
#[derive(Debug)]
pub(super) struct BestReplay {
    path: PathBuf,
    bot: String,
    best: Mutex<Option<Best>>,
}

#[derive(Debug)]
struct Best {
    merit: (u64, Reverse<u64>),
    /// A pipe cannot take a game back, so its tape waits for the end of the run.
    unwritten: Option<Tape>,
}

impl BestReplay {
    pub fn new(path: &Path, bot: &str) -> Self {
        Self { path: path.to_owned(), bot: bot.to_owned(), best: Mutex::new(None) }
    }

    /// Plays a game, and keeps it if it is the best. The result holds even if the file cannot be written.
    pub fn play(
        &self,
        schedule: &Schedule,
        number: u64,
        bot: &mut dyn Bot,
    ) -> (GameResult, Result<(), StoreError>) {
        let mut tape = Tape::new(schedule.game(number));
        let game = schedule.play(number, bot, |_, turn| {
            tape.record(turn);
            ControlFlow::Continue(())
        });
        let (mut best, merit) = (self.best.lock().unwrap_or_else(PoisonError::into_inner), merit(&game));
        if game.ending == Ending::Interrupted || best.as_ref().is_some_and(|best| best.merit > merit) {
            return (game, Ok(()));
        }
        let best = best.insert(Best { merit, unwritten: Some(tape) });
        let is_file = matches!(Destination::of(&self.path), Ok(Destination::File(_)));
        (game, if is_file { self.write(best) } else { Ok(()) })
    }

    pub fn score(&self) -> Option<u64> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).as_ref().map(|best| best.merit.0)
    }

    pub fn finish(&self) -> Result<(), StoreError> {
        self.best
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter_mut()
            .try_for_each(|best| self.write(best))
    }

    fn write(&self, best: &mut Best) -> Result<(), StoreError> {
        best.unwritten.take().map_or(Ok(()), |tape| tape.write(&self.path, &self.bot))
    }
}
