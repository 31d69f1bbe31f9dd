//! A program written against release 0.1.0. It names every public item with its type, so it stops compiling
//! when one changes. Add to it after a release, and never edit what is here.
#![allow(clippy::type_complexity, reason = "spelling out the types is the check")]

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;
use std::sync::{Arc, atomic::AtomicBool};
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use slide2048::arena::{
    Arena, BotReport, Conditions, Ending, GameResult, Pair, Report, Summary, TileShare, Until,
};
use slide2048::{
    Analysis, Bot, BotError, BotFactory, BotSpec, Direction, Effort, Game, Grid, ImpossibleTurn, ParseError,
    Seed, Setup, Size, Slide, Spawn, SpecError, Stop, Tile, Turn,
};

macro_rules! items {
    ($($item:path: $type:ty;)+) => { $(const _: $type = $item;)+ };
}

macro_rules! fields {
    ($($owner:ty { $($field:ident: $type:ty),+ })+) => {
        $($(const _: fn($owner) -> $type = |owner| owner.$field;)+)+
    };
}

macro_rules! implements {
    ($($($type:ty),+ => [$($bounds:tt)+];)+) => {
        $(const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };)+
    };
}

items! {
    Direction::ALL: [Direction; 4];
    Direction::index: fn(Direction) -> usize;
    Direction::from_index: fn(usize) -> Option<Direction>;

    Grid::empty: fn(Size) -> Grid;
    Grid::from_ranks: fn(Size, &[u8]) -> Result<Grid, ParseError>;
    Grid::from_bytes: fn(&[u8]) -> Result<Grid, ParseError>;
    Grid::size: fn(&Grid) -> Size;
    Grid::ranks: fn(&Grid) -> &[u8];
    Grid::tile: fn(&Grid, usize, usize) -> Option<Tile>;
    Grid::max_tile: fn(&Grid) -> Option<Tile>;
    Grid::empty_cells: fn(&Grid) -> usize;
    Grid::tile_sum: fn(&Grid) -> u64;
    Grid::slide: fn(&Grid, Direction) -> Option<Slide>;
    Grid::slide_in_place: fn(&mut Grid, Direction) -> Option<u64>;
    Grid::can_slide: fn(&Grid, Direction) -> bool;

    Size::CLASSIC: Size;
    Size::MAX_SIDE: usize;
    Size::new: fn(usize, usize) -> Result<Size, ParseError>;
    Size::largest_tile: fn(Size) -> Tile;

    Game::new: fn(Size, Seed) -> Game;
    Game::from_position: fn(Grid, Seed) -> Game;
    Game::with_goal: fn(Game, Tile) -> Game;
    Game::with_progress: fn(Game, u64, u64) -> Game;
    Game::grid: fn(&Game) -> &Grid;
    Game::score: fn(&Game) -> u64;
    Game::moves: fn(&Game) -> u64;
    Game::goal: fn(&Game) -> Tile;
    Game::seed: fn(&Game) -> Seed;
    Game::max_tile: fn(&Game) -> Tile;
    Game::has_won: fn(&Game) -> bool;
    Game::is_over: fn(&Game) -> bool;
    Game::play: fn(&mut Game, Direction) -> Option<Turn>;
    Game::apply: fn(&mut Game, Direction, Spawn) -> Result<Turn, ImpossibleTurn>;

    Seed::random: fn() -> Seed;
    Stop::new: fn() -> Stop;
    Stop::request: fn(&Stop);
    Stop::reset: fn(&Stop);
    Stop::is_requested: fn(&Stop) -> bool;

    Effort::new: fn(u32, u64) -> Effort;
    BotError::new: fn(String) -> BotError;
    Analysis::new: fn([Option<f64>; 4]) -> Analysis;
    Analysis::chance: fn(&Analysis, Direction) -> Option<f64>;
    Analysis::value: fn(&Analysis, Direction) -> Option<f64>;
    Analysis::best: fn(&Analysis) -> Option<Direction>;
    Analysis::ranked: fn(&Analysis) -> Vec<(Direction, f64)>;
    BotFactory::name: fn(&BotFactory) -> &str;
    BotFactory::make: fn(&BotFactory) -> Box<dyn Bot>;
    BotSpec::name: fn(&BotSpec) -> &'static str;
    BotSpec::with: fn(BotSpec, &str, &str) -> Result<BotSpec, SpecError>;
    BotSpec::prepare: fn(&BotSpec, &Setup) -> Result<BotFactory, SpecError>;
    Setup::new: fn(Size) -> Setup;
    Setup::parallel: fn(Setup, bool) -> Setup;
    Setup::stopped_by: fn(Setup, Stop) -> Setup;

    Arena::new: fn(Size, Seed) -> Arena;
    Arena::from_position: fn(Grid, Seed) -> Arena;
    Arena::games: fn(Arena, u64) -> Arena;
    Arena::goal: fn(Arena, Tile) -> Arena;
    Arena::until: fn(Arena, Until) -> Arena;
    Arena::move_limit: fn(Arena, u64) -> Arena;
    Arena::time_limit: fn(Arena, Duration) -> Arena;
    Arena::stopped_by: fn(Arena, Stop) -> Arena;
    Arena::compare: fn(&Arena, &[BotFactory]) -> Report;
    Report::ranked: fn(&Report) -> Vec<&BotReport>;
    GameResult::is_win: fn(&GameResult, Tile) -> bool;
    GameResult::forfeit: fn(&GameResult) -> Option<&BotError>;
    ImpossibleTurn::NoChange: fn(Direction) -> ImpossibleTurn;
    ImpossibleTurn::NoRoom: fn(Spawn) -> ImpossibleTurn;
    ImpossibleTurn::NotANewTile: fn(Tile) -> ImpossibleTurn;
    Ending::Forfeit: fn(BotError) -> Ending;
}

fields! {
    Turn { direction: Direction, gain: u64, spawn: Spawn }
    Slide { after: Grid, gain: u64 }
    Effort { depth: u32, nodes: u64 }
    Report { bots: Vec<BotReport>, pairs: Vec<Pair> }
    BotReport { bot: String, conditions: Conditions, seed: Option<u64>, games: Vec<GameResult>, summary: Summary }
    Pair {
        a: String, b: String, games: u64, mean_difference: f64, ci95: Option<[f64; 2]>,
        win_rate_difference: f64, win_rate_ci95: [f64; 2], better: Option<String>
    }
    Summary {
        games: u64, forfeits: u64, mean_score: f64, ci95: [f64; 2], median_score: f64, best_score: u64,
        win_rate: f64, win_rate_ci95: [f64; 2], mean_max_tile: f64, mean_moves: f64, seconds_per_game: f64,
        moves_per_second: f64, reached: BTreeMap<Tile, f64>, tiles: Vec<TileShare>
    }
    TileShare { tile: Tile, games: u64, at_most: f64, at_least: f64, at_least_ci95: [f64; 2], mean_moves: f64 }
    Conditions {
        size: Size, goal: Tile, from: Option<Grid>, until: Until, move_limit: Option<u64>, time_limit: Option<f64>
    }
    GameResult {
        seed: u64, index: u64, score: u64, max_tile: Tile, moves: u64, seconds: f64, position: Grid, ending: Ending
    }
}

implements! {
    Analysis, Arena, BotError, BotFactory, BotReport, BotSpec, Conditions, Direction, Effort, Ending, Game,
    GameResult, Grid, ImpossibleTurn, Pair, ParseError, Report, Seed, Setup, Size, Slide, Spawn, SpecError, Stop,
    Summary, Tile, TileShare, Turn, Until => [Clone + Debug + Send + Sync + Unpin + 'static];
    Direction, Effort, ImpossibleTurn, Seed, Size, Spawn, Tile, Turn, Until => [Copy + Eq];
    BotError, Ending, Game, ParseError, Slide, SpecError => [Eq];
    Analysis, BotReport, Conditions, GameResult, Pair, Report, Summary, TileShare => [PartialEq];
    Direction, Size, Tile => [Ord + Hash];
    Grid, Seed => [Eq + Hash];
    BotSpec, Effort, Stop, Until => [Default];
    Direction, Grid, Size, Tile => [Display + FromStr<Err = ParseError>];
    BotSpec => [Display + FromStr<Err = SpecError>];
    Conditions, Report => [Display];
    BotError, ImpossibleTurn, ParseError, SpecError => [Error];
    BotReport, Pair, Report, Summary, TileShare => [Serialize];
    BotError, Conditions, Direction, Ending, GameResult, Grid, Seed, Size, Tile, Until => [Serialize + DeserializeOwned];
    Stop => [From<Arc<AtomicBool>>];
    Tile => [TryFrom<u64> + Into<u64>];
    Box<dyn Bot> => [Send];
}

// What a program may work out at compile time, build field by field, or match without a wildcard.
const _: [usize; 4] =
    [Size::CLASSIC.rows(), Size::CLASSIC.columns(), Size::CLASSIC.cells(), Direction::Up.index()];
const _: [u64; 3] = [Seed::new(1).run(), Seed::new(1).game(2).index(), Tile::MAX.value()];
const _: [Option<Tile>; 2] = [Tile::from_rank(Tile::FOUR.rank()), Some(Tile::CLASSIC_GOAL)];
const _: Spawn = Spawn { row: 0_u8, column: 0_u8, tile: Tile::TWO };
const _: fn(Direction) = |(Direction::Right | Direction::Up | Direction::Left | Direction::Down)| ();
const _: ImpossibleTurn = ImpossibleTurn::Ended;
const _: [Ending; 5] =
    [Ending::Over, Ending::Goal, Ending::MoveLimit, Ending::TimeLimit, Ending::Interrupted];
const _: [Until; 2] = [Until::End, Until::Goal];
const _: fn(&Grid) -> Vec<(Grid, f64)> = |grid| grid.spawns().collect();
const _: fn(Grid) -> Box<dyn Iterator<Item = Direction>> = |grid| Box::new(grid.legal_moves());
const _: fn(&BotSpec) -> Vec<(&'static str, &str)> = |spec| spec.settings().collect();

/// A bot with only the method that is required.
struct FirstLegal;

impl Bot for FirstLegal {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        Ok(grid.legal_moves().next())
    }
}

/// A bot with every method.
struct Wrapper(Box<dyn Bot>);

impl Bot for Wrapper {
    fn choose(&mut self, grid: &Grid) -> Result<Option<Direction>, BotError> {
        self.0.choose(grid)
    }

    fn start(&mut self, seed: u64) {
        self.0.start(seed);
    }

    fn analyze(&mut self, grid: &Grid) -> Result<Analysis, BotError> {
        self.0.analyze(grid)
    }

    fn effort(&self) -> Option<Effort> {
        self.0.effort()
    }
}

#[test]
fn bots_of_ones_own_play_the_games_that_they_did() {
    let random = "random".parse::<BotSpec>().unwrap().prepare(&Setup::new(Size::CLASSIC)).unwrap();
    let bots =
        [BotFactory::new("first", || FirstLegal), BotFactory::new("random", move || Wrapper(random.make()))];
    let report = Arena::new(Size::CLASSIC, Seed::new(1)).games(2).compare(&bots);
    assert!(report.bots[0].games.iter().all(|game| game.ending == Ending::Over));
    assert_eq!(report.bots[1].games.iter().map(|game| game.score).collect::<Vec<_>>(), [764, 1820]);
}

#[test]
fn every_bot_takes_the_keys_that_it_did() {
    for text in [
        "fast",
        "strong",
        "best",
        "formation:book=none,depth=2,cutoff=0.01,time=5ms,cache=1",
        "formation:effort=12",
        "expectimax:depth=2,cutoff=0.01,time=5ms,cache=0,heuristic=snake,empty=1,merge=2,centre=3,loss=4",
        "expectimax:effort=0,order=1,order_power=2.25,mass=3,mass_power=4,rough=5,rough_power=0.5",
        "ntuple:depth=2,cutoff=0.01,time=5ms,cache=1",
        "ntuple:effort=16",
        "ntuple:weights=tests/data/v1/ntuple-2x2.safetensors",
        "dqn",
        "sarsa",
        "perfect",
        "montecarlo:rollouts=3",
        "mcts:rollouts=3",
        "sampled:depth=3,grow=9",
        "greedy",
        "corner",
        "random",
    ] {
        let is_small = ["fast", "ntuple:weights", "perfect"].iter().any(|name| text.starts_with(name));
        let size = if is_small {
            "2x2"
        } else if text.starts_with("ntuple") {
            "4x3"
        } else {
            "4x4"
        };
        let (spec, game) = (text.parse::<BotSpec>().unwrap(), Game::new(size.parse().unwrap(), Seed::new(1)));
        assert_eq!(spec.to_string(), text);
        let choice = spec.prepare(&Setup::new(game.grid().size())).unwrap().make().choose(game.grid());
        assert!(game.grid().can_slide(choice.unwrap().unwrap()), "{text}");
    }
    for (text, key) in [("dqn:weights=a", "weights"), ("sarsa:weights=a", "weights"), ("exec:a", "command")] {
        assert_eq!(text.parse::<BotSpec>().unwrap().settings().collect::<Vec<_>>(), [(key, "a")]);
    }
}
