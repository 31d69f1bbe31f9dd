//! The screen, as a pure function of the app and the time.

mod board;
mod canvas;
mod help;
mod layout;
mod panel;
mod theme;

use std::time::Instant;

pub use canvas::Canvas;
use canvas::{Style, clip, width, wrap};
pub use help::pages as help_pages;
pub use layout::Layout;
use layout::{Panel, SMALLEST_WINDOW};
pub use theme::{Theme, ThemeName};

use super::app::{App, Tone};
use super::words;

/// A window that claims to be larger gets a picture of this size.
const LARGEST_WINDOW: u16 = 2000;
const MOST_MESSAGE_ROWS: usize = 4;

/// Pieces of text side by side.
type Line = Vec<(String, Style)>;

pub fn draw(app: &App, now: Instant) -> Canvas {
    let (columns, rows) = (app.window.0.min(LARGEST_WINDOW), app.window.1.min(LARGEST_WINDOW));
    let mut canvas = Canvas::new(columns.into(), rows.into(), app.theme.text());
    let Some(layout) = Layout::of(app) else {
        too_small(&mut canvas, app.theme);
        return canvas;
    };
    if let Some(page) = app.help {
        help::draw(&mut canvas, app, page);
        return canvas;
    }
    canvas.paste(layout.board.x, layout.board.y, &board::draw(app, &layout, now));
    let bottom = match layout.panel {
        Panel::Beside(area) => {
            panel::beside(&mut canvas, app, &layout, area);
            area.y + area.height
        }
        Panel::Around { above, below } => {
            panel::around(&mut canvas, app, &layout, above, below);
            below.y + below.height
        }
    };
    message(&mut canvas, app, bottom);
    help::key_line(&mut canvas, app, &layout);
    canvas
}

fn too_small(canvas: &mut Canvas, theme: Theme) {
    let (columns, rows) = SMALLEST_WINDOW;
    let lines =
        wrap(&format!("The window is too small: the game needs {columns}x{rows}. q quits."), canvas.width);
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

fn line_width(line: &Line) -> i32 {
    line.iter().map(|(text, _)| width(text)).sum()
}

fn centered(canvas: &mut Canvas, y: i32, line: &Line) {
    let start = (canvas.width - line_width(line)).max(0) / 2;
    line.iter().fold(start, |x, (text, style)| canvas.text(x, y, text, *style));
}

/// Puts items side by side, on as many lines as they need.
fn flow(items: Vec<Line>, columns: i32, between: Style) -> Vec<Line> {
    const GAP: &str = "  ";
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line_width(line) + width(GAP) + line_width(&item) <= columns => {
                line.push((GAP.to_owned(), between));
                line.extend(item);
            }
            _ => lines.push(item),
        }
    }
    lines
}
