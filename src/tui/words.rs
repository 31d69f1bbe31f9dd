//! Numbers and events as the player reads them.

use slide2048::internal::replay::History;
use slide2048::internal::text::grouped;
use slide2048::{Analysis, Direction, Game, Tile};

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

/// A chance, to the precision that the endgame book has.
pub fn percent(chance: f64) -> String {
    format!("{:.2}%", 100.0 * chance)
}

/// A move by its exact chance, or else by what it gives away, which tells moves apart better than their
/// values do.
pub fn standing(analysis: &Analysis, direction: Direction) -> String {
    let (best, value) = (analysis.best(), |way| analysis.value(way).unwrap_or_default());
    match (analysis.chance(direction), value(direction) - best.map_or(0.0, value)) {
        (Some(chance), _) => percent(chance),
        _ if best == Some(direction) => "best".to_owned(),
        (_, 0.0) => "same".to_owned(),
        (_, behind) => amount(behind),
    }
}

/// A label and a figure for the best move.
pub fn outlook(analysis: &Analysis) -> Option<(&'static str, String)> {
    let best = analysis.best()?;
    Some(match analysis.chance(best) {
        Some(chance) => ("exact chance", percent(chance)),
        None => ("best value", amount(analysis.value(best)?)),
    })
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
