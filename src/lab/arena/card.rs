//! One game, for people.

use std::io;

use super::findings::Findings;
use super::table::figure;
use super::{BotReport, Ending, GameResult};
use crate::text::{grouped, printable};
use crate::{Grid, Tile};

impl Findings {
    /// The last board and the figures of a run that had one game, for a screen with so many columns.
    pub fn only_game(&self, columns: usize) -> io::Result<String> {
        let mut text = String::new();
        self.games(0, |game| {
            text = card(&self.report.bots[0], &game, columns);
            Ok(())
        })?;
        Ok(text)
    }
}

fn card(bot: &BotReport, game: &GameResult, columns: usize) -> String {
    let goal = game.next_goal.unwrap_or(bot.conditions.goal);
    let ending = match &game.ending {
        Ending::Over if game.max_tile == Tile::MAX => "made 2^35, the largest tile there is".to_owned(),
        Ending::Over => "no move is left".to_owned(),
        Ending::Goal => "stopped at the goal".to_owned(),
        Ending::MoveLimit => "stopped at the move limit".to_owned(),
        Ending::TimeLimit => "stopped at the time limit".to_owned(),
        Ending::Forfeit(reason) => format!("forfeit: {reason}"),
        _ => "interrupted".to_owned(),
    };
    let reached = if game.max_tile >= goal { "reached" } else { "not reached" };
    let index = if game.index > 0 { format!(", game index {}", game.index) } else { String::new() };
    let fours = bot.conditions.fours.label().map(|label| format!(", {label}")).unwrap_or_default();
    let speed = figure(bot.summary.moves_per_second);
    [
        ("score", grouped(game.score)),
        ("largest tile", format!("{} (goal {goal} {reached})", game.max_tile)),
        ("moves", format!("{} in {} s, {speed} moves/s", grouped(game.moves), figure(game.seconds))),
        ("ending", ending),
        ("bot", printable(&bot.bot)),
        ("seed", format!("{}{index}{fours}", game.seed)),
    ]
    .iter()
    .fold(fitted(&game.position, columns), |text, (name, value)| format!("{text}\n{name:<14}{value}"))
}

/// The board with its frame, or where that is too wide, in the position notation with a line for each row.
fn fitted(board: &Grid, columns: usize) -> String {
    let framed = format!("{board:#}");
    if framed.lines().all(|line| line.len() <= columns) {
        return framed;
    }
    format!(
        "{}\nEach cell is an exponent: 1 is 2, a is 1024, and k is 1048576.",
        board.to_string().replace('/', "\n")
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn a_board_that_is_too_wide_for_the_screen_is_shown_as_exponents() {
        let board = grid("lkjihgfedc/123456789a");
        assert!(fitted(&board, 101).contains("| 2097152 | 1048576 |"));
        assert!(fitted(&board, 80).starts_with("lkjihgfedc\n123456789a\nEach cell is an exponent"));
    }
}
