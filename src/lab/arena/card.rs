//! One game, for people.

use std::io;

use super::findings::Findings;
use super::table::figure;
use super::{BotReport, Ending, GameResult};
use crate::Tile;
use crate::text::{grouped, printable};

impl Findings {
    /// The last board and the figures of a run that had one game.
    pub fn only_game(&self) -> io::Result<String> {
        let mut text = String::new();
        self.games(0, |game| {
            text = card(&self.report.bots[0], &game);
            Ok(())
        })?;
        Ok(text)
    }
}

fn card(bot: &BotReport, game: &GameResult) -> String {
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
    .fold(format!("{:#}", game.position), |text, (name, value)| format!("{text}\n{name:<14}{value}"))
}
