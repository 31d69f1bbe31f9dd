//! The screen, as a pure function of the app and the time.

mod board;
mod help;
mod line;
mod panel;

use std::time::Instant;

use line::centered;

use super::app::{App, Tone};
use super::look::canvas::{Canvas, clip, wrap};
use super::look::layout::{Layout, Panel, SMALLEST_WINDOW};
use super::words;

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
        Panel::Beside(area) => {
            panel::beside(canvas, app, layout, area);
            area.y + area.height
        }
        Panel::Around { above, below } => {
            panel::around(canvas, app, layout, above, below);
            below.y + below.height
        }
    };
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
    let ending = words::ending(app.session.game());
    let typed = app.viewer.as_ref().and_then(|viewer| viewer.typed.as_ref());
    let (text, style) = match (&app.message, ending) {
        _ if typed.is_some() => (format!("Go to move: {}_", typed.map_or("", |typed| typed)), theme.accent()),
        (Some(message), ending) => {
            let text = format!("{} {}", message.text, ending.unwrap_or_default());
            match message.tone {
                Tone::News => (text, theme.text()),
                Tone::Win => (text, theme.win()),
                Tone::Warning => (text, theme.warning()),
            }
        }
        (None, Some(ending)) if app.viewer.is_some() => (ending, theme.warning()),
        (None, Some(ending)) if canvas.width < 72 => (clip(&ending, canvas.width - 2), theme.warning()),
        (None, Some(ending)) => (format!("{ending} u undoes, n starts a new game."), theme.warning()),
        (None, None) => return,
    };
    let mut lines = wrap(&text, canvas.width - 2);
    lines.truncate(MOST_MESSAGE_ROWS);
    for (y, line) in (bottom.min(canvas.height - 1 - lines.len() as i32)..).zip(lines) {
        centered(canvas, y, &vec![(format!(" {line} "), style)]);
    }
}
