//! A review: the game's accuracy, its graph, and the move in view.

use slide2048::coach::{Grade, Review};
use slide2048::session::words::grouped;

use super::lesson;
use super::pen::{Fact, Pen};
use crate::tui::app::App;
use slide2048::session::Reviewing;
use slide2048::session::{report, words};

const GRAPH_ROWS: usize = 2;

pub fn draw(pen: &mut Pen, app: &App, reviewing: &Reviewing) {
    let (theme, history) = (pen.theme, app.ctrl.session.history());
    let (review, standing) = match reviewing {
        Reviewing::Done { review, standing, .. } => (review, standing),
        Reviewing::UnderWay(done) => {
            pen.y += 1;
            pen.row(("Reviewing", theme.accent()), (&progress(app, *done), theme.text()));
            return pen.progress(*done, history.len());
        }
    };
    pen.row(("Accuracy", theme.accent()), (&report::accuracy(review), theme.strong()));
    for (grade, name) in report::FAULTS {
        pen.row(
            (&format!("{} {name}", report::mark(grade)), theme.faint()),
            (&grouped(review.count(grade)), theme.text()),
        );
    }
    graph(pen, review, history.place());
    if let Some((advice, Some(played))) = app.ctrl.mark() {
        let title = format!("Move {}: {played}", grouped(history.game().moves() + 1));
        lesson::mark(pen, &title, &advice, Some(played));
    } else if history.place() == history.len() {
        pen.row(("The end", theme.accent()), (&words::count(history.game().score(), "point"), theme.text()));
        standing.iter().for_each(|sentence| pen.aside(sentence, theme.text()));
        pen.aside("n goes to each mistake in turn, and ← one move back.", theme.faint());
    }
}

fn graph(pen: &mut Pen, review: &Review, place: usize) {
    let (theme, points, last) =
        (pen.theme, review.graph(pen.room() as usize), review.grades().len().saturating_sub(1));
    let has_odds = points.iter().any(|(odds, _)| odds.is_some());
    let title = if has_odds { "The bot's odds" } else { "Through the game" };
    pen.row((title, theme.accent()), ("", theme.faint()));
    report::graph(&points, GRAPH_ROWS)
        .iter()
        .for_each(|row| pen.row((row, theme.text()), ("", theme.text())));
    let column = place.min(last) as u64 * points.len() as u64 / (last as u64 + 1);
    pen.row((&format!("{}↑", " ".repeat(column as usize)), theme.accent()), ("", theme.text()));
}

fn progress(app: &App, done: usize) -> String {
    format!("{} of {}", grouped(done as u64), grouped(app.ctrl.session.history().len() as u64))
}

/// The same for a line below the board.
pub fn facts(app: &App, reviewing: &Reviewing) -> Vec<Fact> {
    let review = match reviewing {
        Reviewing::Done { review, .. } => review,
        Reviewing::UnderWay(done) => return vec![("reviewing", progress(app, *done))],
    };
    let mut facts = Vec::new();
    if let Some(reviewed) = review.at(app.ctrl.session.history().place()) {
        facts.push(("move", format!("{} {}: {}", grouped(reviewed.number), reviewed.played, reviewed.grade)));
        facts.extend((reviewed.grade != Grade::Best).then(|| ("better", reviewed.best.to_string())));
    }
    facts.push(("accuracy", report::accuracy(review)));
    facts
}
