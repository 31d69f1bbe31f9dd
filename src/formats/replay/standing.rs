//! Whether a recorded game may give way to another from the same run.

use std::cmp::Reverse;
use std::path::Path;

use super::Replay;
use crate::Game;
use crate::formats::store::{Destination, shown};
use crate::text::{grouped, printable};

/// How much a bot's game is worth keeping. The fields count in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Standing {
    /// Whether its replay has its end.
    pub is_whole: bool,
    /// The points.
    pub score: u64,
    /// The game's index in its run. Of equal scores, the earlier game is the best.
    pub index: Reverse<u64>,
    /// The moves.
    pub moves: u64,
}

impl Standing {
    /// Of a game as it stands.
    pub fn of(game: &Game, is_whole: bool) -> Self {
        Self { is_whole, score: game.score(), index: Reverse(game.seed().index()), moves: game.moves() }
    }

    /// Of the replay in a file, if this bot played it and it is a game of the same run. `start_of` gives
    /// the run's game with an index, before its first move.
    pub fn in_file(path: &Path, bot: &str, start_of: impl Fn(u64) -> Game) -> Option<Self> {
        let Ok(Destination::File(file)) = Destination::of(path) else { return None };
        let mut replay = Replay::open(&file).ok()?;
        let (held, own) = (replay.game(), start_of(replay.game().seed().index()));
        if replay.bot() != Some(&printable(bot))
            || (held.seed(), held.grid(), held.fours()) != (own.seed(), own.grid(), own.fours())
        {
            return None;
        }
        // A damaged replay counts as far as it can be read.
        while let Ok(Some(_)) = replay.next_turn() {}
        Some(Self::of(replay.game(), !replay.is_cut_short()))
    }

    /// Tells the user why the file that holds this game was left alone.
    pub fn stays_in(self, path: &Path) -> String {
        let (file, score) = (shown(path), grouped(self.score));
        format!("{file} stays as it is: it holds a better game of this bot and seed, with {score} points")
    }
}
