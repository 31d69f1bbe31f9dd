//! One position, played again and again.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::adviser::Coach;
use super::drill::{Drill, formation};
use super::fault::corner_of;
use super::playout::HORIZON;
use crate::bot::play::{Ending, StopRule, Until, play_on, start_bot};
use crate::seed::draw;
use crate::{BotError, Fours, Game, Grid, ParseError, Seed, Tile};

/// A danger is past no sooner than after this many moves, and once this many eighths of the cells are free.
const LEAST_ESCAPE: u64 = 20;
const FREE_EIGHTHS: usize = 3;

/// How often the goal was made. It prints as `3 of 4 (75%)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rate {
    /// The tries that made it.
    pub made: u64,
    /// All the tries that have ended.
    pub tries: u64,
}

impl Rate {
    fn count(&mut self, is_made: bool) {
        self.made = self.made.saturating_add(is_made.into());
        self.tries = self.tries.saturating_add(1);
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tries {
            0 => f.write_str("no try yet"),
            tries => write!(f, "{} of {tries} ({:.0}%)", self.made, 100.0 * self.made as f64 / tries as f64),
        }
    }
}

/// What ends a try well, besides its goal tile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Aim {
    Goal,
    /// One more tile of this size.
    Build(Tile),
    /// Getting out of danger.
    Escape,
}

/// Tries at one position, each with new tiles, and the player's rate.
///
/// ```
/// use slide2048::coach::Practice;
/// use slide2048::{Direction, Seed};
///
/// let mut practice = Practice::new("33/00".parse()?, Some("16".parse()?), Seed::new(1))?;
/// let mut game = practice.next_try();
/// game.play(Direction::Left);
/// practice.follow(&game);
/// assert_eq!(practice.rate().to_string(), "1 of 1 (100%)");
/// # Ok::<(), slide2048::ParseError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Practice {
    position: Grid,
    goal: Tile,
    #[serde(default)]
    fours: Fours,
    aim: Aim,
    /// The name and the task, if it is a drill.
    drill: Option<(String, String)>,
    seed: Seed,
    begun: u64,
    rate: Rate,
    /// Whether the present try is still to be counted, and whether it has a move.
    counts: bool,
    has_moved: bool,
}

impl Practice {
    /// The goal is by default the first tile that takes more than merging what is on the board.
    pub fn new(position: Grid, goal: Option<Tile>, seed: Seed) -> Result<Self, ParseError> {
        let next = Tile::clamped((position.tile_sum().max(4).ilog2() + 1) as u8);
        let goal = goal.unwrap_or(next);
        let fault = if position.max_tile() >= Some(goal) {
            format!("the position has {goal} already")
        } else if goal > position.size().largest_tile().max(next) {
            format!("a {} board cannot make {goal}", position.size())
        } else if position.legal_moves().next().is_none() {
            "the position has no move".to_owned()
        } else {
            let (aim, drill, rate) = (Aim::Goal, None, Rate::default());
            return Ok(Self {
                position,
                goal,
                fours: Fours::CLASSIC,
                aim,
                drill,
                seed,
                begun: 0,
                rate,
                counts: false,
                has_moved: false,
            });
        };
        Err(ParseError::new(format!("there is nothing to practice: {fault}")))
    }

    /// For the position of a mistake. A try ends when the danger is past: the board has room again and its largest tile
    /// has kept or regained a corner, or the game has lasted 100 moves.
    pub fn escape(position: Grid, seed: Seed) -> Result<Self, ParseError> {
        let goal = Coach::target(&position, Tile::CLASSIC_GOAL);
        Ok(Self { aim: Aim::Escape, goal, ..Self::new(position, None, seed)? })
    }

    /// One of [`Drill::ALL`], or one of its formations with another tile to build, such as `L3-256`.
    pub fn drill(name: &str, seed: Seed) -> Option<Self> {
        let (position, aim, name, task) = match formation(name) {
            Some((shape, tile, grid)) => (
                grid,
                Aim::Build(tile),
                format!("{shape}-{tile}"),
                format!("In the {shape} formation, build a {tile}"),
            ),
            None => {
                let Drill { name, task, position } = Drill::named(name)?;
                (position.parse().ok()?, Aim::Goal, name.to_owned(), task.to_owned())
            }
        };
        Some(Self { aim, drill: Some((name, task)), ..Self::new(position, None, seed).ok()? })
    }

    /// The same with this chance of a 4, in place of the classic one.
    pub fn with_fours(self, fours: Fours) -> Self {
        Self { fours, ..self }
    }

    /// The same, going on from a rate that was kept.
    pub fn with_rate(self, rate: Rate) -> Self {
        Self { rate, ..self }
    }

    /// The board that every try starts from.
    pub fn position(&self) -> &Grid {
        &self.position
    }

    /// The drill's name, if it is one.
    pub fn name(&self) -> Option<&str> {
        self.drill.as_ref().map(|(name, _)| name.as_str())
    }

    /// What tells it from other practices, for keeping its rate.
    pub fn key(&self) -> String {
        let board = self.position.ranks().iter().fold(0, |hash, &rank| draw(hash, rank.into()));
        format!("{}{} {board:016x} {}", self.position.size(), self.fours.suffix(), self.goal_name())
    }

    /// What a try is for, in a word or two.
    pub fn goal_name(&self) -> String {
        match self.aim {
            Aim::Goal => self.goal.to_string(),
            Aim::Build(tile) => format!("another {tile}"),
            Aim::Escape => "safety".to_owned(),
        }
    }

    /// The same as a sentence, without its full stop.
    pub fn task(&self) -> String {
        match (&self.drill, self.aim) {
            (Some((_, task)), _) => task.clone(),
            (_, Aim::Escape) => "Play on until the danger is past".to_owned(),
            _ => format!("Make {}", self.goal_name()),
        }
    }

    /// Whether a try has done what it is for.
    pub fn is_made(&self, game: &Game) -> bool {
        let grid = game.grid();
        game.has_won()
            || match self.aim {
                Aim::Goal => false,
                Aim::Build(tile) => {
                    let large = |grid: &Grid| -> u64 {
                        grid.ranks().iter().filter(|&&rank| rank >= tile.rank()).map(|&rank| 1 << rank).sum()
                    };
                    large(grid) > large(&self.position)
                }
                Aim::Escape => {
                    let is_in_order = 8 * grid.empty_cells() >= FREE_EIGHTHS * grid.size().cells()
                        && (corner_of(grid).is_some() || corner_of(&self.position).is_none());
                    game.moves() >= if is_in_order { LEAST_ESCAPE } else { HORIZON } && !game.is_over()
                }
            }
    }

    /// What the player is told when it has.
    pub fn success(&self) -> String {
        match self.aim {
            Aim::Escape => "The danger is past.".to_owned(),
            _ => format!("You made {}.", self.goal_name()),
        }
    }

    /// The game of the next try, which ends when it is made or over. A try that is given up counts as missed.
    pub fn next_try(&mut self) -> Game {
        if self.counts && self.has_moved {
            self.rate.count(false);
        }
        (self.counts, self.has_moved) = (true, false);
        self.begun += 1;
        self.game(self.begun - 1)
    }

    /// Takes the present try's game after a move, and counts the try when it ends.
    pub fn follow(&mut self, game: &Game) {
        self.has_moved |= game.moves() > 0;
        if (self.is_made(game) || game.is_over()) && std::mem::take(&mut self.counts) {
            self.rate.count(self.is_made(game));
        }
    }

    /// Leaves the present try out of the rate, as after a hint or an undo.
    pub fn excuse(&mut self) {
        self.counts = false;
    }

    /// The player's rate so far.
    pub fn rate(&self) -> Rate {
        self.rate
    }

    /// Has the coach's bot play up to `tries` tries, with the player's seeds. Those that end within `time`, and before a
    /// stop, count. `on_try` sees the rate after each.
    pub fn bot_rate(
        &self,
        coach: &mut Coach,
        tries: u64,
        time: Duration,
        mut on_try: impl FnMut(Rate),
    ) -> Result<Rate, BotError> {
        let (began, stop, mut rate) = (Instant::now(), coach.setup.stop.clone(), Rate::default());
        for mut game in (0..tries).map(|index| self.game(index)) {
            let time_limit = Some(time.saturating_sub(began.elapsed()));
            let rule = StopRule { until: Until::Goal, move_limit: None, time_limit };
            start_bot(coach.bot(), &game);
            let ending = play_on(&mut game, coach.bot(), rule, &stop, |game, _| {
                if self.is_made(game) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            coach.bot().set_time_left(None);
            match ending {
                _ if self.is_made(&game) => rate.count(true),
                Ending::Over => rate.count(false),
                Ending::Forfeit(error) => return Err(error),
                _ => break,
            }
            on_try(rate);
        }
        Ok(rate)
    }

    fn game(&self, index: u64) -> Game {
        Game::from_position_with(self.position.clone(), self.seed.game(index), self.fours)
            .with_goal(self.goal)
    }
}
