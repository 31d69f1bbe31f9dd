//! `--record` for a game in which moves can be taken back.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::history::History;
use super::recorder::Recorder;
use super::standing::Standing;
use crate::formats::store::{Destination, FileKind, Gate, StoreError};

/// Streams the moves as they are made, for the sake of a kill, and writes the game as it finally
/// went when it ends.
#[derive(Debug)]
pub struct Recording {
    path: PathBuf,
    stream: Stream,
    _gate: Gate,
}

#[derive(Debug)]
enum Stream {
    Open {
        recorder: Recorder,
        turns: usize,
    },
    /// A move in the file was taken back, or a write failed.
    Behind,
    /// The file keeps what it holds until the game has a move.
    Waiting,
    /// The file holds the same bot's game from the same start, and keeps it until this one is as good.
    Outplayed(Standing),
}

impl Recording {
    /// Fails at once if the file cannot be written, rather than at the end of a long game.
    pub fn to(path: &Path) -> Result<Self, StoreError> {
        // Scripts know a missing folder here as a failure to write, with status 1, and not as a refusal.
        Destination::of(path).map_err(StoreError::writing(path))?;
        let mut gate = Gate::default();
        gate.reserve_standard_output("the game");
        gate.admit(path, FileKind::Replay)?;
        if !is_stream(path) {
            File::options().create(true).append(true).open(path).map_err(StoreError::writing(path))?;
        }
        Ok(Self { path: path.to_owned(), stream: Stream::Waiting, _gate: gate })
    }

    /// Catches up with a game whose first `unchanged` turns are as they were at the last call.
    pub fn update(
        &mut self,
        history: &History,
        unchanged: usize,
        bot: Option<&str>,
    ) -> Result<(), StoreError> {
        if let (Stream::Waiting, Some(bot), 1..) = (&self.stream, bot, history.place())
            && let Some(held) = Standing::in_file(&self.path, bot, |_| history.start().clone())
        {
            self.stream = Stream::Outplayed(held);
        }
        self.stream = match std::mem::replace(&mut self.stream, Stream::Behind) {
            Stream::Outplayed(held) if Standing::of(history.game(), held.is_whole) < held => {
                Stream::Outplayed(held)
            }
            Stream::Waiting if history.place() == 0 => Stream::Waiting,
            // A pipe cannot take back a move, so it gets the game only at the end.
            Stream::Waiting if is_stream(&self.path) => Stream::Behind,
            Stream::Waiting | Stream::Outplayed(_) => {
                let mut recorder = Recorder::create(&self.path, history.start(), bot)?;
                history.record_since(0, &mut recorder)?;
                Stream::Open { recorder, turns: history.place() }
            }
            Stream::Open { mut recorder, turns } if turns <= unchanged.min(history.place()) => {
                history.record_since(turns, &mut recorder)?;
                Stream::Open { recorder, turns: history.place() }
            }
            Stream::Open { .. } | Stream::Behind => Stream::Behind,
        };
        Ok(())
    }

    /// Ends the replay of a game that [`update`](Self::update) has caught up with. It returns a notice if the
    /// file keeps a better game instead.
    pub fn finish(
        &mut self,
        history: &History,
        bot: Option<&str>,
        unaided: bool,
    ) -> Result<Option<String>, StoreError> {
        let is_blank = self.path.metadata().is_ok_and(|about| about.is_file() && about.len() == 0);
        match std::mem::replace(&mut self.stream, Stream::Waiting) {
            Stream::Outplayed(held) => Ok(Some(held.stays_in(&self.path))),
            Stream::Waiting if !is_blank => Ok(None),
            _ => history.write(&self.path, bot, unaided).map(|()| None),
        }
    }
}

fn is_stream(path: &Path) -> bool {
    !matches!(Destination::of(path), Ok(Destination::File(_)))
}
