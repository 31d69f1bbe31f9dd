//! A move's mark, the line in which it goes wrong, and a puzzle.

use slide2048::Direction;
use slide2048::coach::{Advice, Choice, Grade};
use slide2048::session::{LineView, Quiz, words};

use super::hint;
use super::pen::Pen;
use crate::tui::app::App;

/// The panel of a line, of a puzzle, or of the moves that are tried in a review.
pub fn draw(pen: &mut Pen, app: &App) {
    pen.y += 1;
    match (&app.ctrl.line, &app.ctrl.quiz) {
        (Some(view), _) => line(pen, view),
        (_, Some(quiz)) => puzzle(pen, app, quiz),
        _ => {
            last_move(pen, app);
            pen.y += 1;
        }
    }
}

/// The mark of the move that was just made, as soon as the coach has one.
pub fn last_move(pen: &mut Pen, app: &App) {
    match app.ctrl.mark() {
        Some((advice, Some(played))) => mark(pen, &format!("You played {played}"), &advice, Some(played)),
        Some((advice, None)) => mark(pen, "Try any move", &advice, None),
        None => pen.row(("Marking…", pen.theme.faint()), ("", pen.theme.faint())),
    }
}

/// A move's grade, the figures of all the moves, and its reason.
pub fn mark(pen: &mut Pen, title: &str, advice: &Advice, played: Option<Direction>) {
    let (theme, choice) = (pen.theme, played.and_then(|played| advice.choice(played)));
    let grade = choice.and_then(|choice| choice.grade);
    let style = if grade >= Some(Grade::Mistake) { theme.warning() } else { theme.strong() };
    pen.row((title, theme.accent()), (&grade.map(|grade| format!(" {grade} ")).unwrap_or_default(), style));
    hint::heading(pen, advice);
    hint::rows(pen, &advice.moves, played);
    choice.into_iter().for_each(|choice| reason(pen, choice));
}

fn reason(pen: &mut Pen, choice: &Choice) {
    if choice.is_doubtful() {
        pen.aside(&format!("{} {}", words::arrow(choice.direction), choice.reason), pen.theme.text());
    }
    if choice.line.is_some() {
        pen.aside("y shows how it goes wrong.", pen.theme.faint());
    }
}

fn line(pen: &mut Pen, view: &LineView) {
    let theme = pen.theme;
    pen.row(
        ("How it goes wrong", theme.accent()),
        (&format!("{} of {}", view.at, view.frames.len() - 1), theme.faint()),
    );
    for (at, frame) in view.frames.iter().enumerate().take(view.at + 1).skip(1) {
        pen.aside(&frame.caption, if at == view.at { theme.strong() } else { theme.faint() });
    }
}

fn puzzle(pen: &mut Pen, app: &App, quiz: &Quiz) {
    let (theme, Some(puzzle)) = (pen.theme, &quiz.puzzle) else { return };
    pen.facts(&[
        ("Solved", format!("{} of {}", quiz.solved, quiz.answered)),
        ("Waiting", quiz.waiting.to_string()),
    ]);
    pen.y += 1;
    let Some(answer) = quiz.answer else {
        return pen.paragraph("You went wrong here in one of your games. Which move is best?", theme.text());
    };
    let (word, style) =
        if puzzle.is_solved_by(answer) { (" solved ", theme.win()) } else { (" missed ", theme.warning()) };
    pen.row((&format!("You played {answer}"), theme.accent()), (word, style));
    pen.row((&puzzle.title(), theme.accent()), ("", theme.text()));
    hint::rows(pen, &puzzle.moves, Some(answer));
    app.ctrl.questioned().iter().for_each(|(_, choice)| reason(pen, choice));
    if !puzzle.is_solved_by(answer) {
        pen.y += 1;
        pen.aside("This one will come back.", theme.faint());
    }
}

/// The sentence below the board.
pub fn prompt(app: &App) -> Option<String> {
    match (&app.ctrl.line, &app.ctrl.quiz) {
        (Some(view), _) => Some(view.frames[view.at].caption.clone()),
        (_, Some(Quiz { puzzle: Some(puzzle), answer: Some(answer), .. })) => Some(puzzle.verdict(*answer)),
        (_, Some(_)) => Some("Find the best move.".to_owned()),
        _ => Some("These moves change nothing. Esc goes back to the review.".to_owned()),
    }
}
