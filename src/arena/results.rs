//! Finished games, and the conditions that they share.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Ending, Report, StopRule, Until};
use crate::text::grouped;
use crate::{Grid, Size, Tile};

/// What games must have in common before their results can be put side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The board.
    pub size: Size,
    /// The tile that wins.
    pub goal: Tile,
    /// The position that every game starts from, if not two random tiles.
    pub from: Option<Grid>,
    /// Whether the goal ends a game.
    pub until: Until,
    /// The most moves in a game.
    pub move_limit: Option<u64>,
    /// The most seconds in a game.
    pub time_limit: Option<f64>,
}

impl Conditions {
    pub(super) fn new(position: &Grid, goal: Tile, rule: StopRule) -> Self {
        Self {
            size: position.size(),
            goal,
            from: position.max_tile().map(|_| position.clone()),
            until: rule.until,
            move_limit: rule.move_limit,
            time_limit: rule.time_limit.map(|limit| limit.as_secs_f64()),
        }
    }

    /// Says how these differ from the `wanted` ones, when they do.
    pub(super) fn check(&self, wanted: &Self) -> Result<(), String> {
        if self == wanted {
            return Ok(());
        }
        let differing = self.parts().into_iter().zip(wanted.parts()).find(|(own, other)| own != other);
        let ((kind, own), (_, other)) = differing.unwrap_or_default();
        Err(format!("games with different {kind} do not mix: this one has {own}, the others {other}"))
    }

    fn parts(&self) -> [(&'static str, String); 4] {
        let start = self.from.as_ref().map_or("two random tiles".to_owned(), Grid::to_string);
        [
            ("boards", self.size.to_string()),
            ("goals", self.goal.to_string()),
            ("starting positions", start),
            ("stop rules", format!("'{}'", self.stop_rule())),
        ]
    }

    fn stop_rule(&self) -> String {
        let mut rule = match self.until {
            Until::End => "until the end".to_owned(),
            Until::Goal => "until the goal".to_owned(),
        };
        if let Some(moves) = self.move_limit {
            rule += &format!(" or move {}", grouped(moves));
        }
        if let Some(seconds) = self.time_limit {
            let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            rule += &format!(" or {}", humantime::format_duration(time));
        }
        rule
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, goal {}, {}", self.size, self.goal, self.stop_rule())?;
        self.from.iter().try_for_each(|position| write!(f, ", from {position}"))
    }
}

/// How one game went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// The seed of its run.
    pub seed: u64,
    /// Its index in that run, from 0.
    pub index: u64,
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
    /// Whether the game reached the goal, and was not forfeited.
    pub fn is_win(&self, goal: Tile) -> bool {
        self.max_tile >= goal && self.forfeit().is_none()
    }

    /// Why the bot forfeited the game, if it did.
    pub fn forfeit(&self) -> Option<&crate::BotError> {
        match &self.ending {
            Ending::Forfeit(reason) => Some(reason),
            _ => None,
        }
    }
}

/// One bot's games, by seed and index.
pub(super) type Games = BTreeMap<(u64, u64), GameResult>;

/// The games of several bots under the same conditions. It holds each game once.
#[derive(Clone, Debug)]
pub struct Results {
    pub(super) conditions: Conditions,
    /// In the order in which the bots were first named.
    pub(super) bots: Vec<(String, Games)>,
}

impl Results {
    pub(super) fn new(conditions: Conditions) -> Self {
        Self { conditions, bots: Vec::new() }
    }

    /// The number of games, of all bots together.
    pub fn games(&self) -> u64 {
        self.bots.iter().map(|(_, games)| games.len() as u64).sum()
    }

    /// Adds a game, unless the bot has played that one already: then it returns the earlier result.
    pub fn add(&mut self, bot: &str, game: GameResult) -> Option<&GameResult> {
        let place = self.place_of(bot);
        match self.bots[place].1.entry((game.seed, game.index)) {
            Entry::Occupied(earlier) => Some(earlier.into_mut()),
            Entry::Vacant(free) => {
                free.insert(game);
                None
            }
        }
    }

    /// Works out the statistics.
    pub fn report(self) -> Report {
        Report::new(self)
    }

    pub(super) fn place_of(&mut self, bot: &str) -> usize {
        self.bots.iter().position(|(name, _)| name == bot).unwrap_or_else(|| {
            self.bots.push((bot.to_owned(), Games::new()));
            self.bots.len() - 1
        })
    }
}
