//! The one game loop.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use web_time::Instant;

use crate::seed::Purpose;
use crate::{Bot, BotError, Game, Stop, Turn};

/// How far a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Until {
    /// Until no move is left.
    #[default]
    End,
    /// Until the goal tile, or the end if that comes first.
    Goal,
}

/// When a bot's game stops. By default it goes on to the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StopRule {
    /// Whether the goal ends the game.
    pub until: Until,
    /// The most moves.
    pub move_limit: Option<u64>,
    /// The most time.
    pub time_limit: Option<Duration>,
}

impl StopRule {
    /// Why the rule ends a game that has got this far, if it does. The time is not looked at.
    #[inline]
    pub fn ending(&self, game: &Game) -> Option<Ending> {
        if self.until == Until::Goal && game.has_won() {
            Some(Ending::Goal)
        } else {
            self.move_limit.filter(|&limit| game.moves() >= limit).map(|_| Ending::MoveLimit)
        }
    }
}

/// Why a bot's game stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "ending", content = "reason", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// No move was left, or the largest tile there is was made.
    Over,
    /// The goal was reached.
    Goal,
    /// The move limit was reached.
    MoveLimit,
    /// The time limit was reached.
    TimeLimit,
    /// A stop was requested.
    Interrupted,
    /// The bot failed, or did not play a legal move.
    Forfeit(BotError),
}

impl Serialize for BotError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for BotError {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::new)
    }
}

/// Tells a bot that it is about to play this game.
pub fn start_bot(bot: &mut dyn Bot, game: &Game) {
    bot.start(game.seed().stream(Purpose::Bot));
}

/// Has the bot make one move, or says why the game cannot go on.
#[inline]
pub fn take_turn(game: &mut Game, bot: &mut dyn Bot, stop: &Stop) -> Result<Turn, Ending> {
    take_turn_before(None, game, bot, stop)
}

#[inline]
fn take_turn_before(
    deadline: Option<Instant>,
    game: &mut Game,
    bot: &mut dyn Bot,
    stop: &Stop,
) -> Result<Turn, Ending> {
    if game.is_over() {
        return Err(Ending::Over);
    }
    let choice = bot.choose(game.grid());
    // A move from a search that was cut short is not the bot's real choice.
    if stop.is_requested() {
        return Err(Ending::Interrupted);
    }
    if choice.is_ok() && deadline.is_some_and(|deadline| Instant::now() >= deadline) {
        return Err(Ending::TimeLimit);
    }
    let forfeit = |reason: String| Ending::Forfeit(BotError::new(reason));
    let direction = choice
        .map_err(Ending::Forfeit)?
        .ok_or_else(|| forfeit("gave no move, though one was left".into()))?;
    game.play(direction).ok_or_else(|| forfeit(format!("played {direction}, which changes nothing")))
}

/// Has a bot that was [started](start_bot) play until the game or the rule ends it. `on_turn` sees the
/// game after each move, and may interrupt it.
pub fn play_on(
    game: &mut Game,
    bot: &mut dyn Bot,
    rule: StopRule,
    stop: &Stop,
    mut on_turn: impl FnMut(&Game, Turn) -> ControlFlow<()>,
) -> Ending {
    // The bot's clock starts second, so a move that it cuts short is always too late to be played.
    let deadline = rule.time_limit.and_then(|limit| Instant::now().checked_add(limit));
    bot.set_time_left(rule.time_limit);
    loop {
        if let Some(ending) = rule.ending(game) {
            return ending;
        }
        match take_turn_before(deadline, game, bot, stop).map(|turn| on_turn(game, turn)) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => return Ending::Interrupted,
            Err(ending) => return ending,
        }
    }
}
