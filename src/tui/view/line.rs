//! Lines of text in more than one style.

use crate::tui::look::canvas::{Canvas, Style, width};

/// Pieces of text side by side.
pub type Line = Vec<(String, Style)>;

fn line_width(line: &Line) -> i32 {
    line.iter().map(|(text, _)| width(text)).sum()
}

pub fn centered(canvas: &mut Canvas, y: i32, line: &Line) {
    let start = (canvas.width - line_width(line)).max(0) / 2;
    line.iter().fold(start, |x, (text, style)| canvas.text(x, y, text, *style));
}

/// Puts items side by side, on as many lines as they need.
pub fn flow(items: Vec<Line>, columns: i32, between: Style) -> Vec<Line> {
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
