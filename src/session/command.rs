//! What a player can ask for, whatever key or button they ask with.

use crate::Direction;

/// Its meaning may depend on the [mode](super::Mode): in a replay, the moves step through the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Direction),
    /// A long step through a replay: up and down by a hundred moves, left and right to its ends.
    /// In a game, left goes back to where it was handed to the bot.
    Page(Direction),
    Undo,
    Redo,
    /// Also the next try of a practice, and the next mistake of a review.
    NewGame,
    Hint,
    Review,
    /// The mistake before, in a review.
    Earlier,
    /// Shows the line in which the mistake in view goes wrong.
    Why,
    /// Tries other moves from the board in view, in a review.
    Try,
    /// Hands the game to the bot, or takes it back.
    Bot,
    Pause,
    Step,
    Faster,
    Slower,
    NextBot,
    GoTo,
    Digit(char),
    Backspace,
    Enter,
    Escape,
}

/// A key as it is typed, for when letters and digits mean themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stroke {
    Letter(char),
    Arrow(Direction),
    Tab,
    Enter,
    Backspace,
    Escape,
    Paste(String),
}
