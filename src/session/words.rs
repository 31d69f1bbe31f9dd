//! Numbers and events as the player reads them.

use crate::formats::replay::{History, ScoreKind};
use crate::session::coach::Choice;
pub use crate::text::{excerpt, grouped, printable};
use crate::{Direction, Game, Tile};

/// `1 move`, `1,024 moves`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A number of any scale in a few characters. A bot's values may be chances, points or millions.
pub fn amount(value: f64) -> String {
    let (sign, size) = (if value < 0.0 { "-" } else { "" }, value.abs());
    match size {
        0.0 => "0".to_owned(),
        0.0001..1.0 => format!("{value:.4}"),
        1.0..1000.0 if size.fract() == 0.0 => format!("{value}"),
        1.0..100.0 => format!("{value:.2}"),
        100.0..1000.0 => format!("{value:.1}"),
        1000.0..1e9 => format!("{sign}{}", grouped(size.round() as u64)),
        _ => format!("{value:.2e}"),
    }
}

/// What a best score is called.
pub fn best_name(kind: ScoreKind) -> &'static str {
    match kind {
        ScoreKind::Unaided => "Best",
        ScoreKind::Aided => "Best (aided)",
        ScoreKind::Bot => "Best (bot)",
    }
}

/// A chance, to the precision that a tablebase has.
pub fn percent(chance: f64) -> String {
    format!("{:.2}%", 100.0 * chance)
}

/// A move's grade, or with none, its place in the ranking.
pub fn standing(choice: &Choice, place: usize) -> String {
    choice
        .grade
        .map_or_else(|| ["best", "second", "third", "fourth"][place].to_owned(), |grade| grade.to_string())
}

/// An error as a message.
pub fn sentence(cause: impl std::fmt::Display) -> String {
    let mut text = format!("{cause}.");
    // A cell's name keeps its small letter.
    let is_word =
        text.split(' ').next().is_some_and(|word| word.bytes().all(|letter| letter.is_ascii_lowercase()));
    text.get_mut(..usize::from(is_word)).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// Moves a second.
pub fn rate(per_second: f64) -> String {
    let number =
        if per_second < 9.95 { format!("{per_second:.1}") } else { grouped(per_second.round() as u64) };
    format!("{number} moves/s")
}

pub fn arrow(direction: Direction) -> char {
    ['→', '↑', '←', '↓'][direction.index()]
}

/// Names the move that made the goal, which a fast bot has left far behind.
pub fn win(history: &History) -> String {
    let (mut before, mut after) = (0, history.place());
    while after - before > 1 {
        let middle = before.midpoint(after);
        *(if history.game_at(middle).has_won() { &mut after } else { &mut before }) = middle;
    }
    format!(
        "You win! {} in {}.",
        history.game().goal(),
        count(history.start().moves() + after as u64, "move")
    )
}

/// Why the game has ended, if it has.
pub fn ending(game: &Game) -> Option<String> {
    let cause = if game.max_tile() == Tile::MAX { "2^35 is the largest tile" } else { "no move is left" };
    game.is_over().then(|| format!("Game over: {cause}."))
}
