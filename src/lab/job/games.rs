//! The games that a user asks for, checked and made into a schedule.

use std::path::PathBuf;
use std::time::Duration;

use super::{JobError, Sides, size_or};
use crate::bot::play::StopRule;
use crate::lab::arena::origin::files_of;
use crate::lab::arena::schedule::Schedule;
use crate::lab::arena::starts::{Goal, Starts};
use crate::lab::arena::{Conditions, Until};
use crate::{BotSpec, Fours, Grid, Seed, Size, Tile};

/// How a front end writes the options that messages about a run name.
#[derive(Clone, Copy, Debug)]
pub struct Spellings {
    /// The tile to make.
    pub goal: &'static str,
    /// That option, asking for the next tile of each start.
    pub next_goal: &'static str,
    /// The list of starts.
    pub starts: &'static str,
    /// The one start.
    pub from: &'static str,
    /// Playing on past the goal.
    pub until_end: &'static str,
    /// All that end a game early.
    pub limits: &'static str,
}

/// On more cells than this, a game played to its end can last for days.
const MOST_CELLS_TO_THE_END: usize = 16;

/// Which games to play. Whatever is left out has its usual value.
#[derive(Clone, Debug, Default)]
pub struct Games {
    /// The rows and the columns; by default those of the position, or 4.
    pub sides: Sides,
    /// The position that every game starts from.
    pub from: Option<Grid>,
    /// A file of positions, which the games take in turn.
    pub starts: Option<PathBuf>,
    /// The tile that wins; by default 2048.
    pub goal: Option<Goal>,
    /// The chance that a new tile is a 4; by default the classic one.
    pub fours: Option<Fours>,
    /// The seed of the run; by default a fresh one.
    pub seed: Option<u64>,
    /// When a game stops.
    pub rule: StopRule,
    /// Whether the user chose the rule's `until`. Otherwise the command does.
    pub has_until: bool,
}

impl Games {
    /// For commands that play many bots, which stop at the goal where a whole game would take too long.
    pub fn until_practical(size: Size) -> Until {
        if size.cells() > MOST_CELLS_TO_THE_END { Until::Goal } else { Until::End }
    }

    /// The files that games of these bots read.
    pub fn inputs<'a>(&self, bots: impl IntoIterator<Item = &'a BotSpec>) -> Vec<PathBuf> {
        bots.into_iter().flat_map(files_of).map(PathBuf::from).chain(self.starts.clone()).collect()
    }

    /// These games, with whatever the user left out as an earlier run had it. `starts` is that run's file of positions.
    pub(super) fn or_as_in(&self, earlier: &Conditions, starts: Option<PathBuf>) -> Self {
        let ([rows, columns], has_start) = (self.sides, self.from.is_some() || self.starts.is_some());
        let goal = match &earlier.starts {
            Some(list) if list.max_next => Some(Goal::Next),
            // Left out, the usual goal is allowed on boards that cannot make it.
            _ => (earlier.goal != Tile::CLASSIC_GOAL).then_some(Goal::Tile(earlier.goal)),
        };
        let time_limit = earlier.time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Self {
            sides: [rows.or(Some(earlier.size.rows())), columns.or(Some(earlier.size.columns()))],
            from: if has_start { &self.from } else { &earlier.from }.clone(),
            starts: if has_start { self.starts.clone() } else { starts },
            goal: self.goal.or(goal),
            fours: self.fours.or(Some(earlier.fours)),
            seed: self.seed,
            rule: StopRule {
                until: if self.has_until { self.rule.until } else { earlier.until },
                move_limit: self.rule.move_limit.or(earlier.move_limit),
                time_limit: self.rule.time_limit.or(time_limit),
            },
            has_until: true,
        }
    }

    /// The schedule, and what the user should know about it. `until` is the command's own rule for a board.
    pub fn schedule(
        &self,
        until: fn(Size) -> Until,
        spelled: &Spellings,
    ) -> Result<(Schedule, Vec<String>), JobError> {
        self.schedule_from(self.starts.as_deref().map(Starts::read).transpose()?, until, spelled)
    }

    /// The same with a list of starts that is at hand, in place of the file's.
    pub fn schedule_from(
        &self,
        list: Option<Starts>,
        until: fn(Size) -> Until,
        spelled: &Spellings,
    ) -> Result<(Schedule, Vec<String>), JobError> {
        let fullest = list.iter().flat_map(Starts::positions).max_by_key(|start| start.tile_sum());
        let from = fullest.or(self.from.as_ref());
        if self.goal == Some(Goal::Next) && from.is_none() {
            return Err(JobError::Input(format!(
                "{} needs {} or {}",
                spelled.next_goal, spelled.starts, spelled.from
            )));
        }
        let size = size_or(self.sides, from.map_or(Size::CLASSIC, Grid::size))?;
        let position = from.cloned().unwrap_or_else(|| Grid::empty(size));
        if position.size() != size {
            return Err(JobError::Input(format!(
                "the position is {}, but the size is {size}",
                position.size()
            )));
        }
        let goal = self.goal.unwrap_or(Goal::Tile(Tile::CLASSIC_GOAL));
        let mut notices = match out_of_reach(goal.at(&position), &position) {
            Some(cause) if self.goal.is_some() => return Err(JobError::Input(cause)),
            notice => Vec::from_iter(notice),
        };

        let seed = self.seed.map_or_else(Seed::random, Seed::new);
        let mut schedule = Schedule::new(list.unwrap_or(Starts::at(position)), goal, seed);
        schedule.fours = self.fours.unwrap_or_default();
        schedule.rule = if self.has_until { self.rule } else { StopRule { until: until(size), ..self.rule } };
        if schedule.rule.until == Until::Goal {
            let advice = format!("give a higher {}, or {}", spelled.goal, spelled.next_goal);
            notices.extend(schedule.already_won().map(|notice| format!("{notice}; {advice}")));
            if !self.has_until {
                notices.push(format!(
                    "games stop at the goal, since on {size} they can last for days; {} plays on",
                    spelled.until_end
                ));
            }
        }
        notices.extend(
            schedule.lasts_long().map(|notice| format!("{notice}; {} ends it sooner", spelled.limits)),
        );
        Ok((schedule, notices))
    }
}

/// Says why a game from this position cannot make a goal, when it cannot.
pub fn out_of_reach(goal: Tile, position: &Grid) -> Option<String> {
    let (size, largest) = (position.size(), position.size().largest_tile());
    // A position may bring tiles that no game on its board could make.
    let held = Tile::try_from((position.tile_sum() + 1).next_power_of_two()).ok();
    (goal > largest && held.is_none_or(|held| held < goal))
        .then(|| format!("a {size} board cannot make {goal}: its largest tile is {largest}"))
}
