//! Many games, on all cores.

use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};

use super::play::play_timed;
use super::{Conditions, Ending, GameResult, Results, StopRule};
use crate::text::excerpt;
use crate::{Bot, BotFactory, Game, Grid, ParseError, Seed, Stop, Tile, Turn};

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

/// The games that every bot is to play.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// Where each game starts; empty for two random tiles.
    pub position: Grid,
    /// The tile that wins.
    pub goal: Tile,
    /// When a game stops.
    pub rule: StopRule,
    /// The seed of the run.
    pub seed: Seed,
    /// The number of games for each bot, in all shards together.
    pub games: u64,
    /// The part of those games to play.
    pub shard: Shard,
    /// Ends the run. The games under way are left out.
    pub stop: Stop,
}

impl Schedule {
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
