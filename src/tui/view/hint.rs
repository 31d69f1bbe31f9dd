//! The moves in order, with their odds and their reasons.

use slide2048::Direction;
use slide2048::coach::{Advice, Grade, Odds};

use super::line::Line;
use super::pen::Pen;
use crate::tui::app::App;
use crate::tui::look::canvas::Style;
use slide2048::session::Hint;
use slide2048::session::words;

const NAME_COLUMNS: i32 = 8;
const FIGURE_COLUMNS: i32 = 7;

pub fn draw(pen: &mut Pen, app: &App, hint: &Hint) {
    let (theme, bot) = (pen.theme, app.ctrl.pilot.spec().name());
    let Hint::Given(advice) = hint else {
        return pen.row((&format!("Hint by {bot}"), theme.accent()), (thinking(app), theme.faint()));
    };
    let has_odds = advice.moves.iter().any(|choice| choice.odds.is_some());
    match has_odds {
        true => pen.row(
            (&format!("Odds of {}", advice.target), theme.accent()),
            (&format!("by {bot}"), theme.faint()),
        ),
        false => pen.row((&format!("Hint by {bot}"), theme.accent()), ("", theme.faint())),
    }
    for (place, choice) in advice.moves.iter().enumerate() {
        let style = if choice.grade == Some(Grade::Best) { theme.accent() } else { theme.text() };
        odds_row(pen, choice.direction, choice.odds, &words::standing(choice, place), style);
    }
    advice.remark().iter().for_each(|remark| pen.aside(remark, theme.text()));
    // Where nothing is at stake, a reason would only be noise.
    for choice in advice.moves.iter().filter(|choice| choice.grade != Some(Grade::Best) && !advice.is_safe) {
        pen.aside(&format!("{} {}", words::arrow(choice.direction), choice.reason), theme.faint());
    }
}

/// A move with a bar from 0 to 100%, or with a word where it has no odds.
pub fn odds_row(pen: &mut Pen, direction: Direction, odds: Option<Odds>, word: &str, style: Style) {
    let name = format!("{} {direction:<6}", words::arrow(direction));
    let Some(odds) = odds else { return pen.row((&name, style), (word, style)) };
    let whole = (pen.room() - NAME_COLUMNS - FIGURE_COLUMNS) as usize;
    let filled = (odds.chance * whole as f64).round() as usize;
    pen.row((&format!("{name}{:·<whole$}", "■".repeat(filled)), style), (&odds.to_string(), style));
}

/// The same for a line below the board.
pub fn items(app: &App, advice: &Advice) -> Vec<Line> {
    let items = advice.moves.iter().enumerate().map(|(place, choice)| {
        let odds = choice.odds.map(|odds| format!(" {odds}")).unwrap_or_default();
        let style = if place == 0 { app.theme.accent() } else { app.theme.text() };
        vec![(format!("{} {}{odds}", place + 1, choice.direction), style)]
    });
    items.collect()
}

pub fn thinking(app: &App) -> &'static str {
    if app.ctrl.pilot.is_ready() { "thinking…" } else { "loading…" }
}
