//! Finished games.

use serde::{Deserialize, Serialize};

use super::Ending;
use crate::{Grid, Tile};

/// How one game went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The seed of its run.
    pub seed: u64,
    /// Its index in that run, from 0.
    pub index: u64,
    /// Its first position, if the run has a list of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Grid>,
    /// Its own goal, if that follows from its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_goal: Option<Tile>,
    /// The points scored.
    pub score: u64,
    /// The largest tile.
    pub max_tile: Tile,
    /// The moves made.
    pub moves: u64,
    /// The time that the moves took, by the clock.
    pub seconds: f64,
    /// The last position.
    pub position: Grid,
    /// Why it stopped.
    #[serde(flatten)]
    pub ending: Ending,
}

impl GameResult {
    /// Whether the game reached its own goal, or else this one, and was not forfeited.
    pub fn is_win(&self, goal: Tile) -> bool {
        self.max_tile >= self.next_goal.unwrap_or(goal) && self.forfeit().is_none()
    }

    /// Why the bot forfeited the game, if it did.
    pub fn forfeit(&self) -> Option<&crate::BotError> {
        match &self.ending {
            Ending::Forfeit(reason) => Some(reason),
            _ => None,
        }
    }
}
