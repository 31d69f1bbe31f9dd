//! Keeping the replay of a run's best game.

use std::cmp::Reverse;
use std::fs::File;
use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use super::{Ending, GameResult, Schedule};
use crate::formats::replay::{Recorder, Standing, Tape};
use crate::formats::store::{self, Destination, StoreError, Survives, shown};
use crate::text::grouped;
use crate::{Bot, Game};

pub(super) fn standing(game: &GameResult) -> Standing {
    let is_whole = game.ending != Ending::Interrupted;
    Standing { is_whole, score: game.score, index: Reverse(game.index), moves: game.moves }
}

/// The file always holds the best game so far, so that a kill loses nothing. That may be one which an
/// earlier run of the same bot and seed left there.
#[derive(Debug)]
pub(super) struct BestReplay {
    path: PathBuf,
    bot: String,
    is_file: bool,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// The game in the file, if it is one of this run's.
    held: Option<Standing>,
    /// A pipe cannot take a game back, so its tape waits for the end of the run.
    unwritten: Option<Tape>,
    /// The best game of the run, recorded or not.
    best: Option<Standing>,
    /// A game from the result file that the bot did not repeat.
    unrepeated: Option<Standing>,
    /// Where an unfinished game was left.
    aside: Option<PathBuf>,
}

/// The replay of a run's one game, while it is played.
#[derive(Debug)]
pub struct Take {
    recorder: Recorder,
    /// The file that is written, unless that is the replay's own.
    draft: Option<TempPath>,
}

impl BestReplay {
    pub fn new(path: &Path, bot: &str, schedule: &Schedule) -> Self {
        let held = Standing::in_file(path, bot, |index| schedule.game_of_index(index));
        let is_file = matches!(Destination::of(path), Ok(Destination::File(_)));
        let state = Mutex::new(State { held, ..State::default() });
        Self { path: path.to_owned(), bot: bot.to_owned(), is_file, state }
    }

    /// Plays a game, and keeps it if it is the best. The result holds even if the file cannot be written.
    pub fn play(
        &self,
        schedule: &Schedule,
        number: u64,
        bot: &mut dyn Bot,
    ) -> (GameResult, Result<(), StoreError>) {
        let (game, tape) = taped(schedule, number, bot);
        let kept = if game.ending == Ending::Interrupted { Ok(()) } else { self.offer(&game, tape) };
        (game, kept)
    }

    /// A result file has no moves, so its best game is played again, unless the replay has it already.
    pub fn play_again(
        &self,
        schedule: &Schedule,
        then: &GameResult,
        bot: &mut dyn Bot,
    ) -> Result<(), StoreError> {
        if !self.state().is_beaten_by(then) {
            return Ok(());
        }
        let (now, tape) = taped(&schedule.repeating(then), then.index, bot);
        if now.ending == Ending::Interrupted {
            Ok(())
        } else if (now.score, now.moves, &now.position) == (then.score, then.moves, &then.position) {
            self.offer(then, tape)
        } else {
            self.state().unrepeated = Some(standing(then));
            Ok(())
        }
    }

    /// Plays the one game of a run, whose moves reach the disk as they are made. They go beside a file that
    /// holds something, until it is known which of the two is to stay.
    pub fn play_alone(
        &self,
        schedule: &Schedule,
        bot: &mut dyn Bot,
        Take { mut recorder, draft }: Take,
        mut on_turn: impl FnMut(&Game),
    ) -> (GameResult, Result<(), StoreError>) {
        let mut recorded = Ok(());
        let game = schedule.play(0, bot, |game, turn| {
            on_turn(game);
            recorded = recorder.record(turn);
            if recorded.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let own = standing(&game);
        let ended =
            recorded.and_then(|()| if own.is_whole { recorder.finish() } else { recorder.break_off() });
        (game, ended.and_then(|()| self.settle(own, draft)))
    }

    /// Opens the file for [`play_alone`](Self::play_alone), or one beside it.
    pub fn begin(&self, schedule: &Schedule) -> Result<Take, StoreError> {
        let is_in_use = self.is_file && self.path.metadata().is_ok_and(|about| about.len() > 0);
        let draft =
            is_in_use.then(|| beside(&self.path)).transpose().map_err(StoreError::writing(&self.path))?;
        let recorder =
            Recorder::create(draft.as_deref().unwrap_or(&self.path), &schedule.game(0), Some(&self.bot))?;
        Ok(Take { recorder, draft })
    }

    fn settle(&self, own: Standing, draft: Option<TempPath>) -> Result<(), StoreError> {
        let mut state = self.state();
        state.best = Some(own);
        let Some(mut draft) = draft else {
            state.held = Some(own);
            return Ok(());
        };
        if state.held.map_or(own.is_whole, |held| own > held) {
            // If the file cannot be replaced, the game is still to be had beside it.
            store::write(&self.path, Survives::Kill, |output| {
                io::copy(&mut File::open(&draft)?, output).map(drop)
            })
            .inspect_err(|_| draft.disable_cleanup(true))?;
            state.held = Some(own);
        } else if state.held.is_none_or(|held| own.score > held.score) {
            draft.disable_cleanup(true);
            state.aside = Some(draft.to_path_buf());
        }
        Ok(())
    }

    fn offer(&self, game: &GameResult, tape: Tape) -> Result<(), StoreError> {
        let mut state = self.state();
        if state.is_beaten_by(game) {
            if self.is_file {
                tape.write(&self.path, &self.bot)?;
            } else {
                state.unwritten = Some(tape);
            }
            state.held = Some(standing(game));
        }
        Ok(())
    }

    pub fn finish(&self) -> Result<(), StoreError> {
        self.state().unwritten.take().map_or(Ok(()), |tape| tape.write(&self.path, &self.bot))
    }

    /// Whether the file holds the run's best game.
    pub fn has_best(&self) -> bool {
        let state = self.state();
        state.held.is_some() && state.held == state.best
    }

    /// Why it does not, if the user should know.
    pub fn notice(&self) -> Option<String> {
        let (state, file) = (self.state(), shown(&self.path));
        if let Some(aside) = &state.aside {
            Some(format!("{file} stays as it is, and the unfinished game is in {}", shown(aside)))
        } else if let Some(best) = state.unrepeated.filter(|&best| Some(best) > state.held) {
            let score = grouped(best.score);
            Some(format!(
                "{file} does not get the earlier game with {score} points, since the bot did not repeat its moves"
            ))
        } else {
            state.held.filter(|&held| Some(held) > state.best).map(|held| held.stays_in(&self.path))
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Notes a game of the run, and says whether it is better than the one in the file.
    fn is_beaten_by(&mut self, game: &GameResult) -> bool {
        let own = Some(standing(game));
        self.best = self.best.max(own);
        own > self.held
    }
}

fn taped(schedule: &Schedule, number: u64, bot: &mut dyn Bot) -> (GameResult, Tape) {
    let mut tape = Tape::new(schedule.game(number));
    let game = schedule.play(number, bot, |_, turn| {
        tape.record(turn);
        ControlFlow::Continue(())
    });
    (game, tape)
}

/// A new file such as `game.replay.Xk3f9a.unfinished`. Dropping it removes it.
fn beside(path: &Path) -> io::Result<TempPath> {
    let prefix = format!("{}.", path.file_name().unwrap_or_default().display());
    let mut builder = tempfile::Builder::new();
    // Made by hand, so that it gets the user's usual permissions rather than private ones.
    let made = builder
        .prefix(&prefix)
        .suffix(".unfinished")
        .make_in(path.parent().unwrap_or(path), |new| File::create_new(new));
    Ok(made?.into_temp_path())
}
