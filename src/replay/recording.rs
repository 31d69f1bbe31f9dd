//! `--record` for a game in which moves can be taken back.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::history::History;
use super::recorder::Recorder;
use crate::store::{Destination, FileKind, Gate, StoreError};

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
}

impl Recording {
    /// Fails at once if the file cannot be written, rather than at the end of a long game.
    pub fn to(path: &Path) -> Result<Self, StoreError> {
        // Scripts know a missing folder here as a failure to write, with status 1, and not as a refusal.
        Destination::of(path).map_err(StoreError::writing(path))?;
        let mut gate = Gate::default();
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
        self.stream = match std::mem::replace(&mut self.stream, Stream::Behind) {
            Stream::Waiting if history.place() == 0 => Stream::Waiting,
            // A pipe cannot take back a move, so it gets the game only at the end.
            Stream::Waiting if is_stream(&self.path) => Stream::Behind,
            Stream::Waiting => {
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

    /// Ends the replay of a game that [`update`](Self::update) has caught up with.
    pub fn finish(&mut self, history: &History, bot: Option<&str>, unaided: bool) -> Result<(), StoreError> {
        let has_moves = !matches!(std::mem::replace(&mut self.stream, Stream::Waiting), Stream::Waiting);
        let is_blank = self.path.metadata().is_ok_and(|about| about.is_file() && about.len() == 0);
        if has_moves || is_blank { history.write(&self.path, bot, unaided) } else { Ok(()) }
    }
}

fn is_stream(path: &Path) -> bool {
    !matches!(Destination::of(path), Ok(Destination::File(_)))
}
