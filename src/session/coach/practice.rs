//! One position, played again and again.

use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::adviser::Coach;
use crate::bot::play::{Ending, StopRule, Until, play_on, start_bot};
use crate::{BotError, Game, Grid, ParseError, Seed, Tile};

/// How often the goal was made. It prints as `3 of 4 (75%)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rate {
    /// The tries that made it.
    pub made: u64,
    /// All the tries that have ended.
    pub tries: u64,
}

impl Rate {
    fn count(&mut self, game: &Game) {
        self.made += u64::from(game.has_won());
        self.tries += 1;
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

/// A built-in position to practice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// One word.
    pub name: &'static str,
    /// The task.
    pub task: &'static str,
    /// The board, in the position notation.
    pub position: &'static str,
}

impl Drill {
    /// From the easiest to the hardest.
    pub const ALL: &[Self] = &[
        Self { name: "finish", task: "Merge the chain into 2048", position: "a987/2346/1200/1000" },
        Self { name: "corner", task: "A 2 has taken the corner; make 1024", position: "1987/2356/0123/0001" },
        Self { name: "crowded", task: "Get out of a full board to 512", position: "7642/5431/2313/1221" },
        Self { name: "scattered", task: "Gather scattered tiles into 2048", position: "1820/3a41/2793/0162" },
        Self { name: "endgame", task: "Build the last 256 before 32768", position: "edcb/789a/3210/1100" },
    ];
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
#[derive(Clone, Debug)]
pub struct Practice {
    position: Grid,
    goal: Tile,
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
            let rate = Rate::default();
            return Ok(Self { position, goal, seed, begun: 0, rate, counts: false, has_moved: false });
        };
        Err(ParseError::new(format!("there is nothing to practice: {fault}")))
    }

    /// The game of the next try, which ends when it is won or over. A try that is given up counts as missed.
    pub fn next_try(&mut self) -> Game {
        self.rate.tries += u64::from(self.counts && self.has_moved);
        (self.counts, self.has_moved) = (true, false);
        self.begun += 1;
        self.game(self.begun - 1)
    }

    /// Takes the present try's game after a move, and counts the try when it ends.
    pub fn follow(&mut self, game: &Game) {
        self.has_moved |= game.moves() > 0;
        if (game.has_won() || game.is_over()) && std::mem::take(&mut self.counts) {
            self.rate.count(game);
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
            let ending = play_on(&mut game, coach.bot(), rule, &stop, |_, _| ControlFlow::Continue(()));
            coach.bot().set_time_left(None);
            match ending {
                Ending::Goal | Ending::Over => rate.count(&game),
                Ending::Forfeit(error) => return Err(error),
                _ => break,
            }
            on_try(rate);
        }
        Ok(rate)
    }

    fn game(&self, index: u64) -> Game {
        Game::from_position(self.position.clone(), self.seed.game(index)).with_goal(self.goal)
    }
}
