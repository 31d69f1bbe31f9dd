//! The line of keys, and the whole list of them.

use super::line::{Line, centered, flow};
use crate::tui::app::App;
use crate::tui::keys::legend::FRAME_ROWS;
use crate::tui::look::canvas::{Area, Canvas, clip, width};
use crate::tui::look::layout::Layout;
use slide2048::session::Control;
use slide2048::session::Mode;

const KEY_COLUMNS: i32 = 12;
const COLUMNS: i32 = 62;

/// The keys that matter most just now, as many as fit.
pub fn key_line(canvas: &mut Canvas, app: &App, layout: &Layout) {
    let mut keys = match (app.ctrl.mode(), app.ctrl.pilot.control()) {
        (Mode::Editor, _) => {
            vec![("Enter", "done"), ("space", "next cell"), ("←↑↓→", "move"), ("Backspace", "empty")]
        }
        (Mode::Assist, _) => vec![("←↑↓→", "I made another move"), ("Backspace", "undo"), ("Tab", "edit")],
        (Mode::Review, _) => {
            vec![("n", "mistake"), ("y", "why"), ("f", "what if"), ("Enter", "practice"), ("←→", "step")]
        }
        (Mode::Trial, _) => vec![("←↑↓→", "try a move"), ("u", "undo"), ("y", "why"), ("i", "hint")],
        (Mode::Line, _) => vec![("→", "on"), ("←", "back"), ("Esc", "close")],
        (Mode::Puzzle, _) if app.ctrl.questioned().is_some() => vec![("Enter", "next puzzle"), ("y", "why")],
        (Mode::Puzzle, _) => vec![("←↑↓→", "answer")],
        (Mode::Replay, _) => {
            vec![
                ("←→", "step"),
                ("Enter", "take over"),
                ("space", "play"),
                ("i", "hint"),
                ("v", "review"),
                ("g", "go to"),
            ]
        }
        (Mode::Practice, Control::Player) => {
            vec![("←↑↓→", "move"), ("n", "next try"), ("i", "hint"), ("v", "review"), ("b", "bot")]
        }
        (_, Control::Player) => {
            vec![
                ("←↑↓→", "move"),
                ("u", "undo"),
                ("r", "redo"),
                ("i", "hint"),
                ("b", "bot"),
                ("n", "new"),
                ("v", "review"),
            ]
        }
        (_, control) => {
            let pause = ("space", if control == Control::Paused { "go on" } else { "pause" });
            vec![pause, ("b", "take over"), ("+-", "speed"), (".", "step"), ("c", "change bot")]
        }
    };
    if app.ctrl.can_go_back() && app.ctrl.line.is_none() {
        keys.insert(2, ("Esc", "back"));
    }
    if layout.scrolls() {
        keys.insert(1, ("Shift ←↑↓→", "scroll"));
    }
    let (theme, always) = (app.theme, [("?", "help"), (app.keyboard.quit(), "quit")]);
    let item =
        |&(key, job): &(&str, &str)| vec![(format!("{key} "), theme.strong()), (job.into(), theme.faint())];
    let lines = |count: usize| -> Vec<Line> {
        let items = keys[..count].iter().chain(&always).map(item);
        flow(items.collect(), canvas.width, theme.text())
    };
    if let Some(line) = (0..=keys.len()).rev().map(lines).find(|lines| lines.len() == 1) {
        centered(canvas, canvas.height - 1, &line[0]);
    }
}

pub fn draw(canvas: &mut Canvas, app: &App, page: usize) {
    let (theme, card, pages) = (app.theme, app.theme.card(), app.help_pages());
    // A larger window has fewer pages.
    let keys = &pages[page.min(pages.len() - 1)];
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
    let last = if page + 1 < pages.len() { "? shows more" } else { "? or Esc closes this" };
    canvas.text(x, area.y + height - 1, last, theme.faint().on(card));
}
