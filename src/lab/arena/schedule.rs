//! The games of a run.

use std::ops::ControlFlow;
use std::str::FromStr;

use web_time::Instant;

use super::starts::Goal;
use super::{Conditions, GameResult, Starts, StopRule, Until};
use crate::bot::play::{play_on, start_bot};
use crate::engine::eval::chain;
use crate::text::{excerpt, grouped};
use crate::{Bot, BotFactory, Fours, Game, ParseError, Seed, Stop, Tile, Turn};

/// About the moves that `strong` makes in a second with a chain network.
const CHAIN_MOVES_PER_SECOND: u64 = 12_000;
/// The same on a large board, times the board's cells.
const CELLS_PER_SECOND: u64 = 20_000_000;

/// About how many moves bring a board's tile sum up to a tile's value.
pub fn moves_to_make(tile: Tile, tile_sum: u64, fours: Fours) -> u64 {
    (tile.value().saturating_sub(tile_sum) as f64 / fours.mean_tile()) as u64
}

/// A part of a run, written `K/N`: every Nth game, from the Kth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    first_index: u64,
    step: u64,
}

impl Shard {
    /// The whole run.
    pub const WHOLE: Self = Self { first_index: 0, step: 1 };

    /// Every game from this one on.
    pub(crate) fn from_index(first_index: u64) -> Self {
        Self { first_index, step: 1 }
    }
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

/// The games that every bot is to play. A game's *index* counts in the whole run, and its *number* in
/// the shard.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// Where the games start.
    pub starts: Starts,
    /// The tile that wins.
    pub goal: Goal,
    /// The chance that a new tile is a 4.
    pub fours: Fours,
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
    /// A hundred games, each to its end.
    pub fn new(starts: Starts, goal: Goal, seed: Seed) -> Self {
        let (rule, stop) = (StopRule::default(), Stop::new());
        Self { starts, goal, fours: Fours::CLASSIC, rule, seed, games: 100, shard: Shard::WHOLE, stop }
    }

    /// What the games have in common.
    pub fn conditions(&self) -> Conditions {
        Conditions::new(&self.starts, self.goal, self.fours, self.rule)
    }

    /// A notice, if some games have their goal before the first move.
    pub fn already_won(&self) -> Option<String> {
        let Goal::Tile(goal) = self.goal else { return None };
        let starts = self.starts.positions();
        let which = match starts.iter().filter(|start| start.max_tile() >= Some(goal)).count() {
            0 => return None,
            _ if starts.len() == 1 => "the position".to_owned(),
            count => format!("{} of the {} starts", grouped(count as u64), grouped(starts.len() as u64)),
        };
        Some(format!("the goal {goal} is already made in {which}, which is a win without a move"))
    }

    /// A notice, if a game of the default bot can take over five minutes.
    pub fn lasts_long(&self) -> Option<String> {
        let (start, size) = (self.starts.of_game(0), self.starts.size());
        let (short, long) = (size.rows().min(size.columns()), size.rows().max(size.columns()));
        // From the games in boards.md. A chain uses nearly every cell of a small board, but on a large one its faults take
        // two in three. Elsewhere a side one cell longer buys about one doubling, unless the board is narrow.
        let cells = size.cells();
        let (rank, pace) = match chain::family(size) {
            Ok(_) => ((cells - 3).min(14 + cells / 3), CHAIN_MOVES_PER_SECOND),
            Err(_) => (6 + (short + long.min(short + 2)) * 23 / 20, CELLS_PER_SECOND / cells as u64),
        };
        let last_tile = Tile::clamped(rank.min(u8::MAX.into()) as u8);
        let last_tile =
            if self.rule.until == Until::Goal { last_tile.min(self.goal.at(start)) } else { last_tile };
        let moves = moves_to_make(last_tile, start.tile_sum(), self.fours)
            .min(self.rule.move_limit.unwrap_or(u64::MAX));
        let seconds = (moves / pace).min(self.rule.time_limit.map_or(u64::MAX, |limit| limit.as_secs()));
        let span = match seconds / 60 {
            0..5 => return None,
            5..60 => "many minutes",
            60..2880 => "hours",
            _ => "days",
        };
        Some(format!("a game on {size} can last for {span}"))
    }

    /// The number of games that each bot plays in this shard.
    pub fn games_each(&self) -> u64 {
        self.games.saturating_sub(self.shard.first_index).div_ceil(self.shard.step)
    }

    /// The shard's game with this number, from 0, before its first move.
    pub fn game(&self, number: u64) -> Game {
        self.game_of_index(self.shard.first_index.saturating_add(number.saturating_mul(self.shard.step)))
    }

    /// The same for an index in the whole run.
    pub fn game_of_index(&self, index: u64) -> Game {
        let start = self.starts.of_game(index);
        Game::from_position_with(start.clone(), self.seed.game(index), self.fours)
            .with_goal(self.goal.at(start))
    }

    /// The number of the game with this seed and index, if it is one of this shard's.
    pub(super) fn number_of(&self, seed: u64, index: u64) -> Option<u64> {
        let since_first = index.checked_sub(self.shard.first_index)?;
        (seed == self.seed.run() && index < self.games && since_first.is_multiple_of(self.shard.step))
            .then_some(since_first / self.shard.step)
    }

    /// The schedule in which a game, by its index, is played again as far as it went, whatever ended it.
    pub(super) fn repeating(&self, then: &GameResult) -> Self {
        let rule = StopRule { move_limit: Some(then.moves), time_limit: None, ..self.rule };
        Self { seed: Seed::new(then.seed), shard: Shard::WHOLE, rule, ..self.clone() }
    }

    /// Plays one game. `on_turn` sees it after each move.
    pub(super) fn play(
        &self,
        number: u64,
        bot: &mut dyn Bot,
        on_turn: impl FnMut(&Game, Turn) -> ControlFlow<()>,
    ) -> GameResult {
        let mut game = self.game(number);
        let start = self.starts.only().is_none().then(|| game.grid().clone());
        start_bot(bot, &game);
        // What the bot does to get ready is not counted.
        let started = Instant::now();
        let ending = play_on(&mut game, bot, self.rule, &self.stop, on_turn);
        GameResult {
            seconds: started.elapsed().as_secs_f64(),
            seed: game.seed().run(),
            index: game.seed().index(),
            next_goal: (start.is_some() && self.goal == Goal::Next).then(|| game.goal()),
            start,
            score: game.score(),
            max_tile: game.max_tile(),
            moves: game.moves(),
            position: game.grid().clone(),
            ending,
        }
    }
}

/// A bot that is named twice plays twice, the second time as `NAME #2`.
pub(super) fn distinct_names(bots: &[BotFactory]) -> Vec<String> {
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

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Grid;

    #[test]
    fn only_a_game_that_can_last_long_is_announced() {
        let notice = |size: &str, rule| {
            let starts = Starts::at(Grid::empty(size.parse().unwrap()));
            Schedule { rule, ..Schedule::new(starts, Goal::Tile(Tile::CLASSIC_GOAL), Seed::new(1)) }
                .lasts_long()
        };
        let endless = StopRule::default();
        assert!(notice("12x12", endless).unwrap().contains("on 12x12 can last for hours"));
        assert!(notice("10x10", endless).unwrap().contains("for many minutes"));
        assert!(notice("64x64", endless).unwrap().contains("for days"));
        assert!(notice("6x6", endless).unwrap().contains("for many minutes"));
        assert!(notice("7x7", endless).unwrap().contains("for hours"));
        assert_eq!(notice("4x5", endless), None);
        assert_eq!(["4x4", "3x6", "2x64"].map(|size| notice(size, endless)), [None, None, None]);
        for rule in [
            StopRule { until: Until::Goal, ..endless },
            StopRule { move_limit: Some(100_000), ..endless },
            StopRule { time_limit: Some(Duration::from_secs(200)), ..endless },
        ] {
            assert_eq!(notice("64x64", rule), None);
        }
    }
}
