//! Writing the panel from the top down.

use crate::tui::look::canvas::{Area, Canvas, Style, clip, width, wrap};
use crate::tui::look::theme::Theme;

/// A label and its value.
pub type Fact = (&'static str, String);

/// What falls below its area is dropped.
pub struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    pub theme: Theme,
    pub area: Area,
    pub y: i32,
}

impl Pen<'_> {
    pub fn room(&self) -> i32 {
        self.area.width - 2
    }

    pub fn rows_left(&self) -> i32 {
        self.area.y + self.area.height - self.y
    }

    /// One line, with `left` at the left and `right` at the right.
    pub fn row(&mut self, left: (&str, Style), right: (&str, Style)) {
        if self.rows_left() > 0 {
            let end = self.canvas.text(self.area.x + 1, self.y, &clip(left.0, self.room()), left.1);
            let edge = self.area.x + 1 + self.room();
            if !right.0.is_empty() {
                let value = clip(right.0, edge - end - 1);
                self.canvas.text(edge - width(&value), self.y, &value, right.1);
            }
        }
        self.y += 1;
    }

    pub fn facts(&mut self, facts: &[Fact]) {
        let theme = self.theme;
        facts.iter().for_each(|(label, value)| self.row((label, theme.faint()), (value, theme.text())));
    }

    /// The facts on a card, with the points of the last move beside the first.
    pub fn card(&mut self, facts: &[Fact; 4], gain: &str) {
        let (theme, card) = (self.theme, self.theme.card());
        if theme.is_ruled() {
            self.canvas.fill(Area { y: self.y + 1, height: 4, ..self.area }, theme.text().on(card));
        } else {
            self.canvas.paint(Area { y: 2 * self.y + 1, height: 10, ..self.area }, card);
        }
        self.y += 1;
        let x = self.area.x + self.room() - width(&facts[0].1) - width(gain);
        if x > self.area.x + 1 + width(facts[0].0) {
            self.canvas.text(x, self.y, gain, theme.accent().on(card));
        }
        for (label, value) in facts {
            self.row((label, theme.faint().on(card)), (value, theme.strong().on(card)));
        }
        self.y += 1;
    }

    pub fn paragraph(&mut self, text: &str, style: Style) {
        wrap(text, self.room()).iter().for_each(|line| self.row((line, style), ("", style)));
    }

    /// A paragraph that is left out unless all of it fits.
    pub fn aside(&mut self, text: &str, style: Style) {
        if wrap(text, self.room()).len() as i32 <= self.rows_left() {
            self.paragraph(text, style);
        }
    }

    pub fn progress(&mut self, done: usize, all: usize) {
        let length = (self.room() as u64 * done as u64).div_ceil(all.max(1) as u64) as usize;
        let x = self.canvas.text(self.area.x + 1, self.y, &"━".repeat(length), self.theme.accent());
        self.canvas.text(x, self.y, &"─".repeat(self.room() as usize - length), self.theme.faint());
        self.y += 1;
    }
}
