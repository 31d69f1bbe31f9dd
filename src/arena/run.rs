//! Many games, on all cores.

use std::convert::Infallible;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};

use super::play::play_timed;
use super::{Conditions, Ending, GameResult, Report, Results, StopRule};
use crate::text::excerpt;
use crate::{Bot, BotFactory, Game, Grid, ParseError, Seed, Size, Stop, Tile, Turn};

/// A part of a run, written `K/N`: every Nth game, from the Kth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    first_index: u64,
    step: u64,
}

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self { first_index: 0, step: 1 };
}

impl FromStr for Shard {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = |text: &str| text.trim().parse::<u64>().ok();
        match text.split_once('/').and_then(|(part, parts)| number(part).zip(number(parts))) {
            Some((part, step)) if (1..=step).contains(&part) => Ok(Self { first_index: part - 1, step }),
            _ => {
                Err(ParseError::new(format!("{} is not K/N with K from 1 to N, such as 2/8", excerpt(text))))
            }
        }
    }
}

/// The games that every bot is to play. By default: 100 games to the end, with 2048 as the goal.
///
/// ```
/// use slide2048::arena::Arena;
/// use slide2048::{BotSpec, Seed, Setup, Size};
///
/// let prepare = |spec: &str| spec.parse::<BotSpec>()?.prepare(&Setup::new(Size::CLASSIC));
/// let bots = [prepare("greedy")?, prepare("random")?];
/// let report = Arena::new(Size::CLASSIC, Seed::new(1)).games(50).compare(&bots);
/// assert_eq!(report.pairs[0].better.as_deref(), Some("greedy"));
/// # Ok::<(), slide2048::SpecError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Arena {
    position: Grid,
    goal: Tile,
    rule: StopRule,
    seed: Seed,
    games: u64,
    shard: Shard,
    stop: Stop,
}

impl Arena {
    /// The games of the run that `seed` names, on a board of this size.
    pub fn new(size: Size, seed: Seed) -> Self {
        Self::from_position(Grid::empty(size), seed)
    }

    /// Games that all start from one position.
    pub fn from_position(position: Grid, seed: Seed) -> Self {
        let (goal, rule) = (Tile::CLASSIC_GOAL, StopRule::default());
        Self { position, goal, rule, seed, games: 100, shard: Shard::WHOLE, stop: Stop::new() }
    }

    /// Sets the seed of the run.
    pub fn seed(self, seed: Seed) -> Self {
        Self { seed, ..self }
    }

    /// Sets the number of games for each bot, in all shards together.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// Sets the tile that wins.
    pub fn goal(self, goal: Tile) -> Self {
        Self { goal, ..self }
    }

    /// Sets when a game stops.
    pub fn stop_rule(self, rule: StopRule) -> Self {
        Self { rule, ..self }
    }

    /// Plays only a part of the games.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Ends the run when `stop` is raised. The games under way are left out.
    pub fn stopped_by(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Has each bot play every game, on all threads of the rayon pool.
    pub fn compare(&self, bots: &[BotFactory]) -> Report {
        let mut results = self.results_among(bots, None);
        let Ok(()) = self.run(bots, &mut results, |_, _| Ok::<(), Infallible>(()));
        Report::new(results)
    }

    /// What the games have in common.
    pub fn conditions(&self) -> Conditions {
        Conditions::new(&self.position, self.goal, self.rule)
    }

    /// The number of games that each bot plays in this shard.
    pub fn games_each(&self) -> u64 {
        self.games.saturating_sub(self.shard.first_index).div_ceil(self.shard.step)
    }

    /// The shard's game with this number, from 0, before its first move.
    pub fn game(&self, number: u64) -> Game {
        let index = self.shard.first_index.saturating_add(number.saturating_mul(self.shard.step));
        Game::from_position(self.position.clone(), self.seed.game(index)).with_goal(self.goal)
    }

    /// Plays one game. `on_turn` sees it after each move.
    pub fn play(&self, mut game: Game, bot: &mut dyn Bot, on_turn: impl FnMut(&Game, Turn)) -> GameResult {
        let (ending, time) = play_timed(&mut game, bot, self.rule, &self.stop, on_turn);
        GameResult {
            seed: game.seed().run(),
            index: game.seed().index(),
            score: game.score(),
            max_tile: game.max_tile(),
            moves: game.moves(),
            seconds: time.as_secs_f64(),
            position: game.grid().clone(),
            ending,
        }
    }

    /// The results to start a run with: those `earlier` games that belong to it.
    pub fn results_among(&self, bots: &[BotFactory], earlier: Option<Results>) -> Results {
        let mut results = Results::new(self.conditions());
        let mut earlier = earlier.filter(|earlier| earlier.conditions == results.conditions);
        for name in distinct_names(bots) {
            let mut played = earlier.iter_mut().flat_map(|earlier| &mut earlier.bots);
            let played = played.find(|(bot, _)| *bot == name);
            let mut games = played.map(|(_, games)| std::mem::take(games)).unwrap_or_default();
            games.retain(|&(seed, index), _| {
                seed == self.seed.run()
                    && index < self.games
                    && index % self.shard.step == self.shard.first_index
            });
            results.bots.push((name, games));
        }
        results
    }

    /// Plays the games that `results` lacks, and adds them. `on_result` sees each as it ends, with
    /// its bot's name. An error from it raises the stop flag; the games so far are still added.
    pub fn run<E: Send>(
        &self,
        bots: &[BotFactory],
        results: &mut Results,
        on_result: impl Fn(&str, &GameResult) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let places: Vec<usize> = distinct_names(bots).iter().map(|name| results.place_of(name)).collect();
        let tasks = self.games_each().saturating_mul(bots.len() as u64);
        let next_task = AtomicU64::new(0);
        let by_thread = rayon::broadcast(|_| {
            let mut players: Vec<Option<Box<dyn Bot>>> = bots.iter().map(|_| None).collect();
            let mut finished = Vec::new();
            // All bots play a game before any plays the next, so a run cut short is still paired.
            while let task = next_task.fetch_add(1, Ordering::Relaxed)
                && task < tasks
                && !self.stop.is_requested()
            {
                let (game, bot) = (self.game(task / bots.len() as u64), (task % bots.len() as u64) as usize);
                let (name, played) = &results.bots[places[bot]];
                if played.contains_key(&(game.seed().run(), game.seed().index())) {
                    continue;
                }
                let player = players[bot].get_or_insert_with(|| bots[bot].make());
                let result = self.play(game, player.as_mut(), |_, _| {});
                if result.ending == Ending::Interrupted {
                    break;
                }
                let outcome = on_result(name, &result);
                finished.push((places[bot], result));
                if outcome.is_err() {
                    self.stop.request();
                    return (finished, outcome);
                }
            }
            (finished, Ok(()))
        });
        let (finished, outcomes): (Vec<_>, Vec<_>) = by_thread.into_iter().unzip();
        for (place, game) in finished.into_iter().flatten() {
            results.bots[place].1.insert((game.seed, game.index), game);
        }
        outcomes.into_iter().collect()
    }
}

/// A bot that is named twice plays twice, the second time as `NAME #2`.
fn distinct_names(bots: &[BotFactory]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for bot in bots {
        let (mut name, mut copy) = (bot.name().to_owned(), 1);
        while names.contains(&name) {
            copy += 1;
            name = format!("{} #{copy}", bot.name());
        }
        names.push(name);
    }
    names
}
