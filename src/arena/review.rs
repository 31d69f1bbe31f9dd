//! A bot's opinion of each move of a game.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;

use crate::replay::History;
use crate::{Bot, BotError, BotFactory, Direction, Grid, Stop};

/// Neighbouring positions share much of their search, so one bot takes several in a row.
const MOVES_PER_TASK: usize = 16;

/// A move that the bot values below another.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// The number of the move, from 1.
    pub number: u64,
    /// The board before the move.
    pub position: Grid,
    /// The move that was made.
    pub played: Direction,
    /// Its value, in the bot's own unit.
    pub played_value: f64,
    /// The bot's choice.
    pub best: Direction,
    /// Its value.
    pub best_value: f64,
    /// The exact chances after the two moves, the played one first, where the bot has them.
    pub chances: [Option<f64>; 2],
    /// What those are chances of.
    pub chance_note: Option<String>,
}

impl Mistake {
    /// What the move gave away, in the bot's own unit.
    pub fn cost(&self) -> f64 {
        self.best_value - self.played_value
    }
}

/// What [`review`] found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// The moves that were looked at: all of them, unless a stop was requested.
    pub moves: u64,
    /// Those that were as good as any other.
    pub best_moves: u64,
    /// The costliest of the rest, worst first.
    pub worst: Vec<Mistake>,
}

#[derive(Serialize)]
struct Verdict<'a> {
    bot: &'a str,
    moves: usize,
    reviewed: u64,
    best_moves: u64,
    worst: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(rename = "move")]
    number: u64,
    position: &'a Grid,
    played: Direction,
    played_value: f64,
    played_chance: Option<f64>,
    best: Direction,
    best_value: f64,
    best_chance: Option<f64>,
    cost: f64,
}

impl<'a> From<&'a Mistake> for Entry<'a> {
    fn from(mistake: &'a Mistake) -> Self {
        let Mistake { number, ref position, played, played_value, best, best_value, .. } = *mistake;
        let ([played_chance, best_chance], cost) = (mistake.chances, mistake.cost());
        Self { number, position, played, played_value, played_chance, best, best_value, best_chance, cost }
    }
}

impl Review {
    /// What `review --json` prints, for a game of so many `moves`.
    pub fn json<'a>(&'a self, bot: &'a str, moves: usize) -> impl Serialize {
        let worst = self.worst.iter().map(Entry::from).collect();
        Verdict { bot, moves, reviewed: self.moves, best_moves: self.best_moves, worst }
    }

    fn joined(mut self, other: Self, most: usize) -> Self {
        self.moves += other.moves;
        self.best_moves += other.best_moves;
        self.worst.extend(other.worst);
        self.worst.sort_by(|a, b| b.cost().total_cmp(&a.cost()).then(a.number.cmp(&b.number)));
        self.worst.truncate(most);
        self
    }
}

/// Has a bot value every move of a game, on all threads, and keeps the `most` worst.
/// `on_move` is called once for each move.
pub fn review(
    history: &History,
    factory: &BotFactory,
    most: usize,
    stop: &Stop,
    on_move: impl Fn() + Sync,
) -> Result<Review, BotError> {
    let idle_bots = Mutex::new(Vec::new());
    let idle = || idle_bots.lock().unwrap_or_else(PoisonError::into_inner);
    let task = |first: usize| {
        if stop.is_requested() {
            return Ok(Review::default());
        }
        let spare = idle().pop();
        let mut bot = spare.unwrap_or_else(|| factory.make());
        let found = review_from(first, history, bot.as_mut(), stop, &on_move);
        idle().push(bot);
        found
    };
    let tasks = (0..history.len()).into_par_iter().step_by(MOVES_PER_TASK).map(task);
    tasks.try_reduce(Review::default, |left, right| Ok(left.joined(right, most)))
}

fn review_from(
    first: usize,
    history: &History,
    bot: &mut dyn Bot,
    stop: &Stop,
    on_move: &impl Fn(),
) -> Result<Review, BotError> {
    // Seeded by the place, so that the verdict is the same on any number of threads.
    bot.start(first as u64);
    let (mut game, mut found) = (history.game_at(first), Review::default());
    for (played, spawn) in (first..first + MOVES_PER_TASK).map_while(|place| history.turn(place)) {
        let mistake = judge(bot, game.grid(), played, game.moves() + 1);
        if stop.is_requested() {
            break;
        }
        match mistake? {
            Some(mistake) => found.worst.push(mistake),
            None => found.best_moves += 1,
        }
        found.moves += 1;
        on_move();
        // A history holds only possible turns.
        let _ = game.apply(played, spawn);
    }
    Ok(found)
}

fn judge(
    bot: &mut dyn Bot,
    grid: &Grid,
    played: Direction,
    number: u64,
) -> Result<Option<Mistake>, BotError> {
    if grid.legal_moves().count() == 1 {
        return Ok(None);
    }
    let analysis = bot.analyze(grid)?;
    let (Some(played_value), Some(&(best, best_value))) = (analysis.value(played), analysis.ranked().first())
    else {
        return Err(BotError::new(format!("gave no value for move {number}, {played}")));
    };
    let chances = [played, best].map(|direction| analysis.chance(direction));
    let mistake = || Mistake {
        number,
        position: grid.clone(),
        played,
        played_value,
        best,
        best_value,
        chances,
        chance_note: analysis.chance_note(),
    };
    Ok((best_value > played_value).then(mistake))
}
