//! The one game loop.

use std::time::{Duration, Instant};

use crate::seed::Purpose;
use crate::{Bot, BotError, Game, Stop, Turn};

/// How far a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Until {
    /// Until no move is left.
    #[default]
    End,
    /// Until the goal tile, or the end if that comes first.
    Goal,
}

/// When a bot's game stops. By default it goes on to the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StopRule {
    /// Whether the goal ends the game.
    pub until: Until,
    /// The most moves.
    pub move_limit: Option<u64>,
    /// The most time.
    pub time_limit: Option<Duration>,
}

/// Why a bot's game stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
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

/// Tells a bot that it is about to play this game.
pub fn start_bot(bot: &mut dyn Bot, game: &Game) {
    bot.start(game.seed().stream(Purpose::Bot));
}

/// Has the bot make one move, or says why the game cannot go on.
#[inline]
pub fn take_turn(game: &mut Game, bot: &mut dyn Bot, stop: &Stop) -> Result<Turn, Ending> {
    if game.is_over() {
        return Err(Ending::Over);
    }
    let choice = bot.choose(game.grid());
    // A move from a search that was cut short is not the bot's real choice.
    if stop.is_requested() {
        return Err(Ending::Interrupted);
    }
    let forfeit = |reason: String| Ending::Forfeit(BotError::new(reason));
    let direction = choice
        .map_err(Ending::Forfeit)?
        .ok_or_else(|| forfeit("gave no move, though one was left".into()))?;
    game.play(direction).ok_or_else(|| forfeit(format!("played {direction}, which changes nothing")))
}

/// Has the bot play until the game or the rule ends it. `on_turn` sees the game after each move.
pub fn play_game(
    game: &mut Game,
    bot: &mut dyn Bot,
    rule: StopRule,
    stop: &Stop,
    mut on_turn: impl FnMut(&Game, Turn),
) -> Ending {
    let started = Instant::now();
    start_bot(bot, game);
    loop {
        let limit = if rule.until == Until::Goal && game.has_won() {
            Some(Ending::Goal)
        } else if rule.move_limit.is_some_and(|limit| game.moves() >= limit) {
            Some(Ending::MoveLimit)
        } else {
            rule.time_limit.filter(|&limit| started.elapsed() >= limit).map(|_| Ending::TimeLimit)
        };
        match limit.map_or_else(|| take_turn(game, bot, stop), Err) {
            Ok(turn) => on_turn(game, turn),
            Err(ending) => return ending,
        }
    }
}
