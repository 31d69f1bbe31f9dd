//! The line of keys, and the whole list of them.

use super::canvas::{Area, Canvas, clip, width};
use super::layout::Layout;
use super::{Line, centered, flow};
use crate::tui::app::App;
use crate::tui::bot::Control;

type Keys = &'static [(&'static str, &'static str)];

const IN_GAME: Keys = &[
    ("←↑↓→", "move; also w a s d and h j k l"),
    ("u", "undo; also Backspace"),
    ("r", "redo"),
    ("n", "new game; this one is kept as a replay"),
    ("i", "hint: rank the four moves"),
    ("b", "hand the game to the bot, or take it back"),
    ("space", "pause the bot, or let it go on"),
    (".", "one move of the bot"),
    ("+ -", "faster, slower"),
];

const IN_REPLAY: Keys = &[
    ("← →", "one move back, or on; also a d and h l"),
    ("↑ ↓", "10 moves; also w s and k j"),
    ("PgUp PgDn", "100 moves"),
    ("Home End", "the start, the end"),
    ("g", "go to a move: type its number, then Enter"),
    ("space", "play, or pause"),
    ("+ -", "faster, slower"),
    ("i", "hint: rank the four moves"),
    ("Enter", "take over from here"),
    ("b", "let the bot take over from here"),
];

const EVERYWHERE: Keys = &[
    ("c", "change the bot"),
    ("t", "theme: dark, light, mono"),
    ("m", "animation on or off"),
    ("Shift ←↑↓→", "scroll a board that does not fit"),
    ("q", "quit"),
];

/// The title, the last line, and a margin for each.
const FRAME_ROWS: usize = 4;
const KEY_COLUMNS: i32 = 12;
const COLUMNS: i32 = 58;

/// The keys that matter most just now, as many as fit.
pub fn key_line(canvas: &mut Canvas, app: &App, layout: &Layout) {
    let mut keys = match app.pilot.control() {
        _ if app.viewer.is_some() => {
            vec![("←→", "step"), ("Enter", "take over"), ("space", "play"), ("g", "go to"), ("i", "hint")]
        }
        Control::Player => {
            vec![("←↑↓→", "move"), ("u", "undo"), ("r", "redo"), ("i", "hint"), ("b", "bot"), ("n", "new")]
        }
        control => {
            let pause = ("space", if control == Control::Paused { "go on" } else { "pause" });
            vec![pause, ("b", "take over"), ("+-", "speed"), (".", "step"), ("c", "change bot")]
        }
    };
    if layout.scrolls() {
        keys.insert(1, ("Shift ←↑↓→", "scroll"));
    }
    let theme = app.theme;
    let item =
        |&(key, job): &(&str, &str)| vec![(format!("{key} "), theme.strong()), (job.into(), theme.faint())];
    let lines = |count: usize| -> Vec<Line> {
        let items = keys[..count].iter().chain(&[("?", "help"), ("q", "quit")]).map(item);
        flow(items.collect(), canvas.width, theme.text())
    };
    if let Some(line) = (0..=keys.len()).rev().map(lines).find(|lines| lines.len() == 1) {
        centered(canvas, canvas.height - 1, &line[0]);
    }
}

fn all_keys(app: &App) -> Vec<(&'static str, &'static str)> {
    [if app.viewer.is_some() { IN_REPLAY } else { IN_GAME }, EVERYWHERE].concat()
}

fn keys_per_page(app: &App) -> usize {
    usize::from(app.window.1).saturating_sub(FRAME_ROWS).max(1)
}

pub fn pages(app: &App) -> usize {
    all_keys(app).len().div_ceil(keys_per_page(app))
}

pub fn draw(canvas: &mut Canvas, app: &App, page: usize) {
    let (theme, card, all) = (app.theme, app.theme.card(), all_keys(app));
    let keys = all.chunks(keys_per_page(app)).take(page + 1).next_back().unwrap_or_default();
    let (columns, height) = (COLUMNS.min(canvas.width), (keys.len() + FRAME_ROWS) as i32);
    let area =
        Area { x: (canvas.width - columns) / 2, y: (canvas.height - height) / 2, width: columns, height };
    canvas.fill(area.grown(1), theme.text().on(card));
    let (x, right) = (area.x + 1, area.x + area.width);
    canvas.text(x, area.y, "Keys", theme.accent().on(card));
    for (y, (key, job)) in (area.y + 2..).zip(keys) {
        canvas.text(x, y, key, theme.strong().on(card));
        let start = x + if columns < COLUMNS { width(key) + 1 } else { KEY_COLUMNS };
        canvas.text(start, y, &clip(job, right - start), theme.text().on(card));
    }
    let last = if page + 1 < pages(app) { "? shows more" } else { "? or Esc closes this" };
    canvas.text(x, area.y + height - 1, last, theme.faint().on(card));
}
