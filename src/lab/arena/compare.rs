//! The library's way to compare bots.

use std::time::Duration;

use super::schedule::distinct_names;
use super::starts::Goal;
use super::{GameResult, Report, Schedule, Starts, Tally, Until};
use crate::{BotFactory, Fours, Grid, Seed, Size, Stop, Tile};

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
#[must_use]
pub struct Arena(Schedule);

impl Arena {
    /// The games of the run that `seed` names, on a board of this size.
    pub fn new(size: Size, seed: Seed) -> Self {
        Self::from_position(Grid::empty(size), seed)
    }

    /// Games that all start from one position.
    pub fn from_position(position: Grid, seed: Seed) -> Self {
        Self(Schedule::new(Starts::at(position), Goal::Tile(Tile::CLASSIC_GOAL), seed))
    }

    /// Sets the number of games for each bot.
    pub fn games(self, games: u64) -> Self {
        Self(Schedule { games, ..self.0 })
    }

    /// Sets the tile that wins.
    pub fn goal(self, goal: Tile) -> Self {
        Self(Schedule { goal: Goal::Tile(goal), ..self.0 })
    }

    /// Sets the chance that a new tile is a 4. Give the bots' [`Setup`](crate::Setup) the same.
    pub fn fours(self, fours: Fours) -> Self {
        Self(Schedule { fours, ..self.0 })
    }

    /// Sets whether the goal ends a game.
    pub fn until(mut self, until: Until) -> Self {
        self.0.rule.until = until;
        self
    }

    /// Stops a game after this many moves.
    pub fn move_limit(mut self, moves: u64) -> Self {
        self.0.rule.move_limit = Some(moves);
        self
    }

    /// Stops a game after this long.
    pub fn time_limit(mut self, time: Duration) -> Self {
        self.0.rule.time_limit = Some(time);
        self
    }

    /// Ends the run when `stop` is raised. The games under way are left out.
    pub fn stopped_by(self, stop: Stop) -> Self {
        Self(Schedule { stop, ..self.0 })
    }

    /// Has each bot play every game, on all threads of the rayon pool.
    pub fn compare(&self, bots: &[BotFactory]) -> Report {
        self.0.compare(bots)
    }
}

impl Schedule {
    /// Plays the whole schedule, and keeps every game in the report.
    pub(crate) fn compare(&self, bots: &[BotFactory]) -> Report {
        let mut tally = Tally::new(self.conditions(), &distinct_names(bots));
        let mut games = vec![Vec::new(); bots.len()];
        self.play_each(bots, |bot, game| {
            tally.add(bot, &game);
            games[bot].push(game);
        });
        let (mut report, numbers) = tally.report();
        for (bot, number) in report.bots.iter_mut().zip(numbers) {
            bot.games = std::mem::take(&mut games[number]);
        }
        report
    }

    /// Counts only the games that both bots finished before a stop, and keeps none. `on_pair` is told how
    /// many there are.
    pub(crate) fn compare_in_pairs(&self, bots: &[BotFactory; 2], on_pair: impl Fn(u64) + Sync) -> Report {
        let mut tally = Tally::new(self.conditions(), &distinct_names(bots));
        let (mut first, mut pairs) = (None::<GameResult>, 0);
        self.play_each(bots, |bot, game| match first.take() {
            _ if bot == 0 => first = Some(game),
            Some(first) if first.index == game.index => {
                tally.add(0, &first);
                tally.add(1, &game);
                pairs += 1;
                on_pair(pairs);
            }
            _ => {}
        });
        tally.report().0
    }
}
