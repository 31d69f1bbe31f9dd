//! What the games of a run have in common.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::starts::Goal;
use super::{Starts, StopRule, Until};
use crate::text::{excerpt, grouped};
use crate::{Fours, Grid, Size, Tile};

/// What games must have in common before their results can be put side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    /// The board.
    pub size: Size,
    /// The tile that wins. Where each game has a goal of its own, the highest of them.
    pub goal: Tile,
    /// The chance that a new tile is a 4.
    #[serde(default, skip_serializing_if = "Fours::is_classic")]
    pub fours: Fours,
    /// The position that every game starts from, if not two random tiles.
    pub from: Option<Grid>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) starts: Option<StartList>,
    /// Whether the goal ends a game.
    pub until: Until,
    /// The most moves in a game.
    pub move_limit: Option<u64>,
    /// The most seconds in a game.
    pub time_limit: Option<f64>,
}

/// Stands for a list of starting positions, which is too long to store with each game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StartList {
    count: u64,
    checksum: String,
    /// Whether each game's goal follows from its start.
    pub max_next: bool,
}

impl Conditions {
    pub(super) fn new(starts: &Starts, goal: Goal, fours: Fours, rule: StopRule) -> Self {
        Self {
            size: starts.size(),
            goal: starts.highest(goal),
            fours,
            from: starts.only().filter(|position| position.max_tile().is_some()).cloned(),
            starts: starts.checksum().map(|checksum| StartList {
                count: starts.positions().len() as u64,
                checksum: format!("{checksum:08x}"),
                max_next: goal == Goal::Next,
            }),
            until: rule.until,
            move_limit: rule.move_limit,
            time_limit: rule.time_limit.map(|limit| limit.as_secs_f64()),
        }
    }

    /// Says how these differ from the `wanted` ones, when they do.
    pub(crate) fn check(&self, wanted: &Self) -> Result<(), String> {
        if self == wanted {
            return Ok(());
        }
        let differing = self.parts().into_iter().zip(wanted.parts()).find(|(own, other)| own != other);
        let ((kind, own), (_, other)) = differing.unwrap_or_default();
        Err(format!("games with different {kind} do not mix: this one has {own}, the others {other}"))
    }

    fn parts(&self) -> [(&'static str, String); 5] {
        let start = match (&self.starts, &self.from) {
            (Some(list), _) => {
                format!("a list of {} with the checksum {}", list.count, excerpt(&list.checksum))
            }
            (None, Some(position)) => position.to_string(),
            (None, None) => "two random tiles".to_owned(),
        };
        [
            ("boards", self.size.to_string()),
            ("chances of a 4", self.fours.to_string()),
            ("starting positions", start),
            ("goals", self.goal_name()),
            ("stop rules", format!("'{}'", self.stop_rule())),
        ]
    }

    fn goal_name(&self) -> String {
        match &self.starts {
            Some(list) if list.max_next => format!("next (up to {})", self.goal),
            _ => self.goal.to_string(),
        }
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
        write!(f, "{}, goal {}, {}", self.size, self.goal_name(), self.stop_rule())?;
        self.fours.label().iter().try_for_each(|label| write!(f, ", {label}"))?;
        if let Some(StartList { count, .. }) = self.starts {
            write!(f, ", from {} start{}", grouped(count), if count == 1 { "" } else { "s" })?;
        }
        self.from.iter().try_for_each(|position| write!(f, ", from {position}"))
    }
}
