//! The options that say which games bots play, for `autoplay`, `compare` and `tune`.

use std::path::PathBuf;

use slide2048::Grid;
use slide2048::arena::Until;
use slide2048::lab::Goal;
use slide2048::lab::job::Games;

use super::options::{self, FoursOption, LimitOptions, SizeOptions};

#[derive(clap::Args, Clone, Debug)]
pub struct ScheduleOptions {
    #[command(flatten)]
    size: SizeOptions,
    /// The tile that wins: a power of two, 8 or more, or `next` for the first one above the sum of
    /// each start's tiles; also -max [default: 2048]
    #[arg(long = "max", value_name = "TILE", value_parser = goal, allow_negative_numbers = true)]
    goal: Option<Goal>,
    #[command(flatten)]
    fours: FoursOption,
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

impl ScheduleOptions {
    pub fn games(&self) -> Games {
        Games {
            sides: self.size.sides(),
            from: self.from.clone(),
            starts: self.starts.clone(),
            goal: self.goal,
            fours: self.fours.typed,
            seed: self.seed,
            rule: self.limits.rule(Until::End),
            has_until: self.limits.until.is_some(),
        }
    }
}
