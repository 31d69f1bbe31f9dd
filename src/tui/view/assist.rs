//! What `assist` adds to the screen: the names of the cells, and what to type next.

use slide2048::coach::Cell;
use slide2048::{Direction, Grid};

use super::board::name;
use super::pen::Pen;
use crate::tui::app::App;
use crate::tui::look::canvas::{Canvas, width};
use crate::tui::look::layout::Layout;
use slide2048::session::Entry;
use slide2048::session::Hint;
use slide2048::session::words;

/// The width of a cell in the small board.
const CELL_COLUMNS: usize = 5;

/// The move that the next cell will be taken to follow, and the board after it.
fn slid(app: &App, entry: &Entry) -> Option<(Direction, Grid)> {
    let advised = if let Some(Hint::Given(advice)) = app.ctrl.pilot.hint() { advice.best() } else { None };
    let direction = entry.made.or(advised)?;
    Some((direction, app.ctrl.grid().slide(direction)?.after))
}

fn cell(row: usize, column: usize) -> Cell {
    Cell { row: row as u8, column: column as u8 }
}

/// Letters above the columns, and numbers beside the rows.
pub fn label_board(canvas: &mut Canvas, app: &App, layout: &Layout) {
    let (scale, board) = (layout.scale, layout.board);
    let on_frame =
        app.theme.faint().on(if app.theme.is_ruled() { app.theme.text().paper } else { app.theme.board() });
    let (y, style) =
        if scale.gap_y > 1 { (board.y + scale.top(), on_frame) } else { (board.y - 1, app.theme.faint()) };
    for shown in 0..layout.visible.1 {
        let letters = cell(0, layout.first.1 + shown).to_string().replace('1', "");
        canvas.text(
            board.x + scale.gap_x + shown as i32 * scale.pitch_x() + scale.width / 2,
            y,
            &letters,
            style,
        );
    }
    let (right, style) = if scale.gap_x > 1 { (board.x + 1, on_frame) } else { (board.x, app.theme.faint()) };
    for shown in 0..layout.visible.0 {
        let number = (layout.first.0 + shown + 1).to_string();
        let y = (scale.top() + scale.gap_y + shown as i32 * scale.pitch_y() + scale.inset()) / 2;
        canvas.text(right - width(&number), board.y + y, &number, style);
    }
}

pub fn panel(pen: &mut Pen, app: &App, entry: &Entry) {
    let (theme, size) = (pen.theme, app.ctrl.grid().size());
    pen.y += 1;
    if entry.editor.is_some() {
        pen.row(("Enter your board", theme.accent()), ("", theme.text()));
        for text in [
            "Type a tile's number, and a space for the next cell. 0 is an empty cell.",
            "The arrows move around, and Enter ends.",
            "Or paste a board, in any form.",
        ] {
            pen.y += 1;
            pen.aside(text, theme.text());
        }
    } else if (size.columns() * CELL_COLUMNS) as i32 <= pen.room() && size.rows() <= 6 {
        // The rows stay where they are while the bot thinks.
        let end = pen.y + size.rows() as i32 + 2;
        if let Some((direction, after)) = slid(app, entry) {
            pen.row(
                (&format!("After {} {direction}", words::arrow(direction)), theme.accent()),
                ("", theme.text()),
            );
            for (row, column) in (0..size.cells()).map(|at| (at / size.columns(), at % size.columns())) {
                let (text, style) = match after.tile(row, column) {
                    Some(tile) => (name(tile, CELL_COLUMNS as i32 - 1), theme.faint()),
                    None => (cell(row, column).to_string(), theme.accent()),
                };
                let x = pen.area.x + ((column + 1) * CELL_COLUMNS) as i32 - width(&text);
                pen.canvas.text(x, pen.y + row as i32, &text, style);
            }
        }
        pen.y = end;
    }
}

/// What to do next.
pub fn prompt(app: &App, entry: &Entry, columns: i32) -> Option<String> {
    if let Some(editor) = &entry.editor {
        let hidden = (width(&editor.typed) - columns + 16).max(0) as usize;
        let end: String = editor.typed.chars().skip(hidden).collect();
        return editor.is_line().then(|| format!("Position: {end}_"));
    }
    if app.ctrl.session.game().is_over() {
        return Some("No move is left. Backspace goes back, and Tab edits the board.".to_owned());
    }
    let (direction, after) = slid(app, entry)?;
    let (arrow, typed) = (words::arrow(direction), &entry.typed);
    Some(match (entry.made, entry.last) {
        (Some(_), _) => format!("You played {arrow} {direction}. The new tile's cell: {typed}_"),
        (_, Some((_, cell, tile))) if typed.is_empty() => {
            let other = 6 - tile.value();
            format!(
                "New {tile} in {cell} (if a {other}, press {other}). Play {arrow} {direction}. The new tile's cell: _"
            )
        }
        _ => {
            let free = after.ranks().iter().position(|&rank| rank == 0)?;
            let example = cell(free / after.size().columns(), free % after.size().columns());
            format!("Play {arrow} {direction}. Then type the new tile's cell, such as {example}: {typed}_")
        }
    })
}
