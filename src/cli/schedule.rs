//! The options that say which games bots play, for `autoplay`, `compare` and `tune`.

use std::path::PathBuf;

use slide2048::arena::Until;
use slide2048::internal::arena::{Goal, Schedule, Starts, files_of};
use slide2048::{BotSpec, Grid, Size};

use super::options::{self, GameOptions, LimitOptions, SizeOptions};
use super::{Failure, output};

/// On more cells than this, a game played to its end can last for days.
const MOST_CELLS_TO_THE_END: usize = 16;

#[derive(clap::Args, Clone, Debug)]
pub struct ScheduleOptions {
    #[command(flatten)]
    size: SizeOptions,
    /// The tile that wins: a power of two, 8 or more, or `next` for the first one above the sum of
    /// each start's tiles; also -max [default: 2048]
    #[arg(long = "max", value_name = "TILE", value_parser = goal, allow_negative_numbers = true)]
    goal: Option<Goal>,
    /// Decides the new tiles; without it, one is drawn and shown
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Start from this position, such as 1100/0000/0020/000b
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    from: Option<Grid>,
    /// Start the games from this file's positions in turn; it has one a line
    #[arg(long, value_name = "FILE", conflicts_with = "from")]
    starts: Option<PathBuf>,
    #[command(flatten)]
    pub limits: LimitOptions,
}

fn goal(text: &str) -> Result<Goal, String> {
    if text.trim().eq_ignore_ascii_case("next") {
        Ok(Goal::Next)
    } else {
        options::goal(text).map(Goal::Tile)
    }
}

/// What the user should know about the games. It waits until nothing is left to refuse.
#[must_use]
pub struct Notices(pub Vec<String>);

impl Notices {
    pub fn show(self) {
        self.0.iter().for_each(output::notice);
    }
}

impl ScheduleOptions {
    /// The files that games of these bots read.
    pub fn inputs<'a>(&self, bots: impl IntoIterator<Item = &'a BotSpec>) -> Vec<PathBuf> {
        bots.into_iter().flat_map(files_of).map(PathBuf::from).chain(self.starts.clone()).collect()
    }

    /// `until` gives the rule for a board where `--until` was not typed.
    pub fn schedule(&self, until: impl Fn(Size) -> Until) -> Result<(Schedule, Notices), Failure> {
        let list = self.starts.as_deref().map(Starts::read).transpose()?;
        let fullest = list.iter().flat_map(Starts::positions).max_by_key(|start| start.tile_sum());
        let from = fullest.or(self.from.as_ref());
        let goal = match (self.goal, from) {
            (Some(Goal::Next), None) => return Err(Failure::input("--max next needs --starts or --from")),
            (Some(goal), Some(from)) => Some(goal.at(from)),
            (Some(Goal::Tile(tile)), None) => Some(tile),
            (None, _) => None,
        };
        let game = GameOptions { size: self.size.clone(), goal, seed: self.seed, from: from.cloned() };
        let start = game.start()?;
        let (size, goal) = (start.size(), self.goal.unwrap_or(Goal::Tile(start.goal)));
        let mut schedule = Schedule::new(list.unwrap_or(Starts::at(start.position)), goal, start.seed);
        schedule.rule = self.limits.rule(until(size));

        let mut notices = Vec::from_iter(start.goal_notice);
        if schedule.rule.until == Until::Goal {
            notices.extend(schedule.already_won());
            if self.limits.until.is_none() {
                notices.push(format!(
                    "games stop at the goal, since on {size} they can last for days; --until end plays on"
                ));
            }
        }
        Ok((schedule, Notices(notices)))
    }
}

/// For commands that play many bots, which stop at the goal where a whole game would take too long.
pub fn until_practical(size: Size) -> Until {
    if size.cells() > MOST_CELLS_TO_THE_END { Until::Goal } else { Until::End }
}
