//! The board and its tiles.

use std::time::Instant;

use slide2048::Tile;
use slide2048::session::Place;

use crate::tui::app::App;
use crate::tui::look::canvas::{self, Area, Canvas, Style};
use crate::tui::look::layout::{Layout, Scale};
use crate::tui::look::theme::Theme;
use crate::tui::motion::{Motion, Phase};
use slide2048::session::Editor;
use slide2048::session::Tone;

pub fn draw(app: &App, layout: &Layout, now: Instant) -> Canvas {
    let canvas = Canvas::new(layout.board.width, layout.board.height, app.theme.text());
    let mut board = Board { canvas, layout, scale: layout.scale, theme: app.theme };
    board.background(app.ctrl.message.as_ref().is_some_and(|message| message.tone == Tone::Win));
    let motion = app.motion(now);
    if let Some(&Motion { ref paths, phase: Phase::Sliding(progress), .. }) = motion.as_ref() {
        for path in paths {
            let (from, to) = (board.area(path.from), board.area(path.to));
            let between = |from: i32, to: i32| from + ((to - from) as f32 * progress).round() as i32;
            board.tile(Area { x: between(from.x, to.x), y: between(from.y, to.y), ..from }, path.tile, 0);
        }
        return board.canvas;
    }
    let can_pop = !app.theme.is_ruled() && layout.scale.height > 4;
    let new_in_line = app.ctrl.line.as_ref().and_then(|line| line.frames[line.at].cell);
    let new_in_line = new_in_line.map(|cell| (cell.row.into(), cell.column.into()));
    for place in board.places() {
        let Some(tile) = app.ctrl.grid().tile(place.0, place.1) else { continue };
        let swell = match motion.as_ref().filter(|_| can_pop) {
            Some(motion) if motion.spawned == place => -1,
            Some(motion) => motion.merged.contains(&place).into(),
            // A line keeps its new tile small, as it is for a moment in a game.
            None if can_pop && new_in_line == Some(place) => -1,
            None => 0,
        };
        board.tile(board.area(place), tile, swell);
    }
    if let Some(editor) = app.ctrl.editor().filter(|editor| !editor.is_line()) {
        board.cursor(editor);
    }
    board.canvas
}

struct Board<'a> {
    canvas: Canvas,
    layout: &'a Layout,
    scale: Scale,
    theme: Theme,
}

impl Board<'_> {
    fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let Layout { first, visible, .. } = *self.layout;
        let columns = first.1..first.1 + visible.1;
        (first.0..first.0 + visible.0).flat_map(move |row| columns.clone().map(move |column| (row, column)))
    }

    /// A cell's pixels.
    fn area(&self, (row, column): Place) -> Area {
        let (scale, first) = (self.scale, self.layout.first);
        Area {
            x: scale.gap_x + (column as i32 - first.1 as i32) * scale.pitch_x(),
            y: scale.top() + scale.gap_y + (row as i32 - first.0 as i32) * scale.pitch_y(),
            width: scale.width,
            height: scale.height,
        }
    }

    fn background(&mut self, golden: bool) {
        let (scale, theme) = (self.scale, self.theme);
        if theme.is_ruled() {
            self.rule();
        } else {
            let height = self.layout.visible.0 as i32 * scale.pitch_y() + scale.gap_y;
            let whole = Area { x: 0, y: scale.top(), width: self.canvas.width, height };
            self.canvas.paint(whole, if golden { theme.win().paper } else { theme.board() });
            self.canvas.paint(whole.grown(-1), theme.board());
        }
        for place in self.places() {
            let area = self.area(place);
            let mut dot = theme.faint();
            if !theme.is_ruled() {
                self.canvas.paint(area, theme.hollow());
                dot = dot.on(theme.hollow());
            }
            // With no gap between the rows, only dots tell the empty cells apart. Where they are not
            // needed they are invisible, and still keep the cells' places in a copy of the screen.
            if !theme.dots_hollows() && scale.gap_y > 0 {
                dot.ink = dot.paper;
            }
            self.label(area, "·", dot);
        }
    }

    fn rule(&mut self) {
        const JOINTS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
        let (width, height) = (self.canvas.width, self.canvas.height);
        let side = |at: i32, length: i32| usize::from(at > 0) + usize::from(at == length - 1);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let across = self.scale.gap_y > 0 && 2 * y % self.scale.pitch_y() == 0;
            let letter = match (across, x % self.scale.pitch_x() == 0) {
                (true, true) => JOINTS[side(y, height)][side(x, width)],
                (true, false) => '─',
                (false, true) => '│',
                (false, false) => continue,
            };
            self.canvas.put(x, y, letter, self.theme.faint());
        }
    }

    fn tile(&mut self, area: Area, tile: Tile, swell: i32) {
        let style = self.theme.tile(tile);
        // Half a row off, a low tile would have no whole row for its number.
        let whole_rows = self.theme.is_ruled() || area.height < 4;
        let area =
            Area { y: area.y - i32::from(whole_rows) * (area.y + self.scale.inset()).rem_euclid(2), ..area };
        if self.theme.is_ruled() {
            self.canvas.fill(Area { y: area.y.div_euclid(2), height: area.height / 2, ..area }, style);
        } else {
            self.canvas.paint(area.grown(swell), style.paper);
        }
        self.label(area, &name(tile, area.width), style);
    }

    /// Brackets round the cell's tile, or round what is being typed for it.
    fn cursor(&mut self, editor: &Editor) {
        let (place, style) = (editor.place(), self.theme.win());
        let area = self.area(place);
        let held = editor.grid.tile(place.0, place.1).map(|tile| name(tile, area.width - 2));
        let text = held.filter(|_| editor.typed.is_empty()).unwrap_or_else(|| format!("{}_", editor.typed));
        let inside = (area.width - 2).max(canvas::width(&text).min(area.width));
        self.label(area, &format!("[{:^1$}]", canvas::clip(&text, inside), inside as usize), style);
    }

    fn label(&mut self, area: Area, text: &str, style: Style) {
        let x = area.x + (area.width - canvas::width(text) + 1) / 2;
        self.canvas.text(x, (area.y + self.scale.inset()).div_euclid(2), text, style);
    }
}

/// The tile's number, or where that does not fit, at most four letters: 16K, 512K, 1M, 32G.
pub fn name(tile: Tile, columns: i32) -> String {
    let number = tile.to_string();
    if canvas::width(&number) <= columns {
        return number;
    }
    format!("{}{}", 1 << (tile.rank() % 10), ["", "K", "M", "G"][usize::from(tile.rank() / 10)])
}
