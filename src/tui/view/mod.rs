//! The screen, as a pure function of the app and the time.

mod assist;
mod board;
mod help;
mod hint;
mod lesson;
mod line;
mod panel;
mod pen;
mod review;

use std::time::Instant;

use line::centered;

use super::app::App;
use super::look::canvas::{Canvas, clip, wrap};
use super::look::layout::{Layout, Panel, SMALLEST_WINDOW};
use slide2048::session::Mode;
use slide2048::session::Tone;

/// A window that claims to be larger gets a picture of this size.
const LARGEST_WINDOW: u16 = 2000;
const MOST_MESSAGE_ROWS: usize = 4;

pub fn draw(app: &App, now: Instant) -> Canvas {
    let (columns, rows) = (app.window.0.min(LARGEST_WINDOW), app.window.1.min(LARGEST_WINDOW));
    let mut canvas = Canvas::new(columns.into(), rows.into(), app.theme.text());
    match (app.layout(), app.help) {
        (None, _) => too_small(&mut canvas, app),
        (_, Some(page)) => help::draw(&mut canvas, app, page),
        (Some(layout), None) => game(&mut canvas, app, &layout, now),
    }
    if app.theme.is_ascii {
        canvas.make_ascii();
    }
    canvas
}

fn game(canvas: &mut Canvas, app: &App, layout: &Layout, now: Instant) {
    canvas.paste(layout.board.x, layout.board.y, &board::draw(app, layout, now));
    let bottom = match layout.panel {
        Panel::Beside(area) => panel::beside(canvas, app, layout, area).max(area.y + area.height),
        Panel::Around { above, below } => {
            panel::around(canvas, app, layout, above, below);
            below.y + below.height
        }
    };
    // Reasons name cells, and only a panel beside the board has room for them.
    let names_cells = match app.ctrl.mode() {
        Mode::Assist | Mode::Editor | Mode::Line => true,
        _ if matches!(layout.panel, Panel::Around { .. }) => false,
        Mode::Game | Mode::Replay => app.ctrl.pilot.hint().is_some(),
        _ => true,
    };
    if names_cells {
        assist::label_board(canvas, app, layout);
    }
    message(canvas, app, bottom);
    help::key_line(canvas, app, layout);
}

fn too_small(canvas: &mut Canvas, app: &App) {
    let ((columns, rows), theme, quit) = (SMALLEST_WINDOW, app.theme, app.keyboard.quit());
    let lines = wrap(
        &format!("The window is too small: the game needs {columns}x{rows}. {quit} quits."),
        canvas.width,
    );
    for (y, line) in ((canvas.height - lines.len() as i32).max(0) / 2..).zip(lines) {
        centered(canvas, y, &vec![(line, theme.strong())]);
    }
}

/// Goes below the board, and over its foot only when it is too long for the room there.
fn message(canvas: &mut Canvas, app: &App, bottom: i32) {
    let theme = app.theme;
    let (mode, session) = (app.ctrl.mode(), &app.ctrl.session);
    let ending =
        session.ending().filter(|_| matches!(mode, Mode::Game | Mode::Replay | Mode::Practice | Mode::Trial));
    let typed = app.ctrl.viewer.as_ref().and_then(|viewer| viewer.typed.as_ref());
    let (text, style) = match (&app.ctrl.message, ending) {
        _ if typed.is_some() => (format!("Go to move: {}_", typed.map_or("", |typed| typed)), theme.accent()),
        (Some(message), ending) => {
            let text = format!("{} {}", message.text, ending.unwrap_or_default());
            match message.tone {
                Tone::News => (text, theme.text()),
                Tone::Win => (text, theme.win()),
                Tone::Warning => (text, theme.warning()),
            }
        }
        (None, Some(ending)) if matches!(mode, Mode::Replay | Mode::Trial) => (ending, theme.warning()),
        (None, Some(ending)) if mode == Mode::Practice => (
            format!("{ending} n tries again, v reviews."),
            if session.practice().is_some_and(|practice| practice.is_made(session.game())) {
                theme.win()
            } else {
                theme.warning()
            },
        ),
        (None, Some(ending)) if canvas.width < 72 => (clip(&ending, canvas.width - 2), theme.warning()),
        (None, Some(ending)) => {
            (format!("{ending} v reviews, u undoes, n starts a new game."), theme.warning())
        }
        (None, None) => match standing_message(app, canvas.width) {
            Some(text) => (text, theme.strong()),
            None => return,
        },
    };
    let mut lines = wrap(&text, canvas.width - 2);
    lines.truncate(MOST_MESSAGE_ROWS);
    for (y, line) in (bottom.min(canvas.height - 1 - lines.len() as i32)..).zip(lines) {
        centered(canvas, y, &vec![(format!(" {line} "), style)]);
    }
}

/// What is said for as long as it holds, while there is no news.
fn standing_message(app: &App, columns: i32) -> Option<String> {
    match (&app.ctrl.assist, app.ctrl.finished_review()) {
        (Some(entry), _) => assist::prompt(app, entry, columns),
        _ if matches!(app.ctrl.mode(), Mode::Line | Mode::Puzzle | Mode::Trial) => lesson::prompt(app),
        (_, Some(review)) => review.loss().map(|loss| loss.to_string()),
        _ if app.ctrl.session.practice().is_some() && app.ctrl.session.marks().aided => {
            Some("This try has had help, so it is not counted.".to_owned())
        }
        _ if app.ctrl.pilot.hint().is_some() && !app.ctrl.pilot.keeps_hints() => {
            let why =
                app.ctrl.questioned().map(|(_, own)| format!(" y shows how {} goes wrong.", own.direction));
            Some(format!("i again keeps hints on.{}", why.unwrap_or_default()))
        }
        _ => None,
    }
}
