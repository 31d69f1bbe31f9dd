//! The moves in order, with their odds and their reasons.

use slide2048::Direction;
use slide2048::coach::{Advice, Basis, Choice, Grade};

use super::line::Line;
use super::pen::Pen;
use crate::tui::app::App;
use slide2048::session::Hint;
use slide2048::session::{report, words};

const NAME_COLUMNS: i32 = 8;
const FIGURE_COLUMNS: i32 = 7;

pub fn draw(pen: &mut Pen, app: &App, hint: &Hint) {
    let (theme, bot) = (pen.theme, app.ctrl.pilot.spec().name());
    let Hint::Given(advice) = hint else {
        return pen.row((&format!("Hint by {bot}"), theme.accent()), (thinking(app), theme.faint()));
    };
    match advice.basis {
        Basis::Ranking => pen.row((&format!("Hint by {bot}"), theme.accent()), ("", theme.faint())),
        _ => heading(pen, advice),
    }
    rows(pen, &advice.moves, None);
    advice.remark().iter().for_each(|remark| pen.aside(remark, theme.text()));
    for choice in advice.moves.iter().filter(|choice| choice.is_doubtful()) {
        pen.aside(&format!("{} {}", words::arrow(choice.direction), choice.reason), theme.faint());
    }
}

/// What the figures are, and how far they may be out.
pub fn heading(pen: &mut Pen, advice: &Advice) {
    let margin = advice.margin().map(|margin| format!("±{:.1}", 100.0 * margin)).unwrap_or_default();
    pen.row((&advice.title(), pen.theme.accent()), (&margin, pen.theme.faint()));
}

/// Each move with a bar from 0 to 100%, or with a word where it has no figure. One may be singled out.
pub fn rows(pen: &mut Pen, moves: &[Choice], played: Option<Direction>) {
    for (place, choice) in moves.iter().enumerate() {
        let style = match choice.grade {
            Some(Grade::Best) => pen.theme.accent(),
            _ if played == Some(choice.direction) => pen.theme.strong(),
            _ => pen.theme.text(),
        };
        let pointer = if played == Some(choice.direction) { '*' } else { ' ' };
        let name =
            format!("{} {:<6}", words::arrow(choice.direction), format!("{}{pointer}", choice.direction));
        let Some(figure) = choice.figure else {
            pen.row((&name, style), (&words::standing(choice, place), style));
            continue;
        };
        let whole = (pen.room() - NAME_COLUMNS - FIGURE_COLUMNS - 2) as usize;
        let bar = "■".repeat((figure.chance.clamp(0.0, 1.0) * whole as f64).round() as usize);
        let mark = choice.grade.map_or(' ', report::mark);
        pen.row((&format!("{name}{bar:·<whole$} {mark}"), style), (&figure.to_string(), style));
    }
}

/// The same for a line below the board.
pub fn items(app: &App, advice: &Advice) -> Vec<Line> {
    let items = advice.moves.iter().enumerate().map(|(place, choice)| {
        let odds = choice.figure.map(|odds| format!(" {odds}")).unwrap_or_default();
        let style = if place == 0 { app.theme.accent() } else { app.theme.text() };
        vec![(format!("{} {}{odds}", place + 1, choice.direction), style)]
    });
    items.collect()
}

pub fn thinking(app: &App) -> &'static str {
    if app.ctrl.pilot.is_ready() { "thinking…" } else { "loading…" }
}
