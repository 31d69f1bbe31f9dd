//! Options that several commands share, and their checks.

use std::time::Duration;

use slide2048::arena::Until;
use slide2048::bot::play::StopRule;
use slide2048::lab::Goal;
use slide2048::lab::job::{Games, Spellings, out_of_reach};
use slide2048::{Fours, Game, Grid, Seed, Size, Tile};

use super::Failure;

pub const SPELLINGS: Spellings = Spellings {
    goal: "--max",
    next_goal: "--max next",
    starts: "--starts",
    from: "--from",
    until_end: "--until end",
    limits: "--until goal, --move-limit or --time-limit",
};

#[derive(clap::Args, Clone, Debug)]
pub struct SizeOptions {
    /// The board, as rows x columns, each 2 to 64 [default: 4x4]
    #[arg(long, value_name = "RxC", conflicts_with_all = ["rows", "columns"])]
    size: Option<Size>,
    /// The number of rows (X is rows)
    #[arg(long = "sizeX", value_name = "ROWS", allow_negative_numbers = true)]
    rows: Option<usize>,
    /// The number of columns (Y is columns)
    #[arg(long = "sizeY", value_name = "COLUMNS", allow_negative_numbers = true)]
    columns: Option<usize>,
}

impl SizeOptions {
    /// The rows and the columns, as far as they were typed.
    pub fn sides(&self) -> [Option<usize>; 2] {
        [self.size.map(Size::rows).or(self.rows), self.size.map(Size::columns).or(self.columns)]
    }

    /// The size, with the sides that were not typed taken from `default`.
    pub fn or(&self, default: Size) -> Result<Size, Failure> {
        let by_sides =
            Size::new(self.rows.unwrap_or(default.rows()), self.columns.unwrap_or(default.columns()))?;
        Ok(self.size.unwrap_or(by_sides))
    }
}

impl From<Size> for SizeOptions {
    fn from(size: Size) -> Self {
        Self { size: Some(size), rows: None, columns: None }
    }
}

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct FoursOption {
    /// The chance that a new tile is a 4, from 0 to 1 [default: 0.1]
    #[arg(long = "fours", value_name = "P", allow_negative_numbers = true)]
    pub typed: Option<Fours>,
}

impl FoursOption {
    pub fn get(self) -> Fours {
        self.typed.unwrap_or_default()
    }
}

/// How a game starts.
#[derive(clap::Args, Clone, Debug)]
pub struct GameOptions {
    #[command(flatten)]
    pub size: SizeOptions,
    /// The tile that wins: a power of two, 8 or more; also -max [default: 2048]
    #[arg(long = "max", value_name = "TILE", value_parser = goal, allow_negative_numbers = true)]
    pub goal: Option<Tile>,
    #[command(flatten)]
    pub fours: FoursOption,
    /// Decides the new tiles; without it, one is drawn and shown
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// Start from this position, such as 1100/0000/0020/000b
    #[arg(long, value_name = "POSITION", allow_hyphen_values = true)]
    pub from: Option<Grid>,
}

/// The checked form of [`GameOptions`].
#[derive(Clone, Debug)]
pub struct Start {
    /// Empty unless `--from` was given.
    pub position: Grid,
    pub goal: Tile,
    pub fours: Fours,
    pub seed: Seed,
    /// Says that the default goal is out of reach on this board, when it is.
    pub goal_notice: Option<String>,
}

impl GameOptions {
    pub fn start(&self) -> Result<Start, Failure> {
        let (sides, from, goal) = (self.size.sides(), self.from.clone(), self.goal.map(Goal::Tile));
        let games = Games { sides, from, goal, seed: self.seed, ..Games::default() };
        // Its other notices are about a bot's run.
        let (schedule, _) = games.schedule(|_| Until::End, &SPELLINGS)?;
        let position = schedule.starts.positions()[0].clone();
        let goal = schedule.goal.at(&position);
        let goal_notice = out_of_reach(goal, &position);
        Ok(Start { goal, position, fours: self.fours.get(), seed: schedule.seed, goal_notice })
    }
}

impl Start {
    /// The run's game with this index.
    pub fn game(&self, index: u64) -> Game {
        Game::from_position_with(self.position.clone(), self.seed.game(index), self.fours)
            .with_goal(self.goal)
    }
}

/// Reads the value of `--max`.
pub fn goal(text: &str) -> Result<Tile, String> {
    let tile = text.parse::<Tile>().map_err(|error| error.to_string())?;
    if tile > Tile::FOUR { Ok(tile) } else { Err("the goal must be 8 or more".to_owned()) }
}

/// Reads a length of time, such as `30s` or `10m`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| "expected a time with its unit, such as 500ms, 30s or 10m".to_owned())
}

/// Reads a count that must not be zero.
pub fn positive(text: &str) -> Result<u64, String> {
    text.parse()
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| "expected a whole number, 1 or more".to_owned())
}

/// When a bot's game stops.
#[derive(clap::Args, Clone, Debug)]
pub struct LimitOptions {
    /// Play to the end, or stop at the goal tile
    #[arg(long, value_name = "WHEN", value_parser = ["end", "goal"], ignore_case = true)]
    pub until: Option<String>,
    /// Stop a game after this many moves
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    move_limit: Option<u64>,
    /// Stop a game after this long, such as 30s
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
}

impl LimitOptions {
    /// The rule, with `default` where `--until` was not typed.
    pub fn rule(&self, default: Until) -> StopRule {
        let typed = |word: &str| if word.eq_ignore_ascii_case("goal") { Until::Goal } else { Until::End };
        let until = self.until.as_deref().map_or(default, typed);
        StopRule { until, move_limit: self.move_limit, time_limit: self.time_limit }
    }
}

#[derive(clap::Args, Clone, Debug)]
pub struct ThreadOptions {
    /// The most threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), allow_negative_numbers = true)]
    threads: Option<u16>,
}

impl ThreadOptions {
    /// Starts the pool that all parallel work runs on, and returns its size. Call it once.
    ///
    /// Threads beyond the cores would only take turns, each with a cache of its own.
    pub fn start_pool(&self) -> Result<usize, Failure> {
        self.start(std::thread::available_parallelism().map_or(usize::MAX, usize::from))
    }

    /// The same for threads that wait on other programs, of which there may be more than cores.
    pub fn start_pool_for_waiting(&self) -> Result<usize, Failure> {
        self.start(usize::MAX)
    }

    fn start(&self, most: usize) -> Result<usize, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(most.min(self.threads.unwrap_or(0).into()));
        pool.build_global().map_err(|error| Failure::other(format!("cannot start the threads: {error}")))?;
        Ok(rayon::current_num_threads())
    }
}
