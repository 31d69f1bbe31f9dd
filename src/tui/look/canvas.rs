//! A frame as a grid of styled letters, and the bytes that turn one frame into the next.

use std::fmt::Write;

use slide2048::text::wrapped;
use unicode_width::UnicodeWidthChar;

/// The letter that splits a cell into two pixels: its background above, and its ink below.
const LOWER_HALF: char = '▄';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Color {
    /// The terminal's own.
    #[default]
    Plain,
    /// One of the 16.
    Named(u8),
    /// One of the 256.
    Indexed(u8),
    Rgb([u8; 3]),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub ink: Color,
    pub paper: Color,
    pub bold: bool,
    pub reverse: bool,
}

impl Style {
    pub fn on(self, paper: Color) -> Self {
        Self { paper, ..self }
    }

    /// Written by hand: crossterm names even the 16 colours in the form for 256, and under `NO_COLOR`
    /// its colour commands reset bold and reverse.
    fn write(self, output: &mut String) {
        output.push_str("\x1b[0");
        output.push_str(if self.bold { ";1" } else { "" });
        output.push_str(if self.reverse { ";7" } else { "" });
        for (base, color) in [(30, self.ink), (40, self.paper)] {
            let _ = match color {
                Color::Plain => Ok(()),
                Color::Named(dark @ ..8) => write!(output, ";{}", base + dark),
                Color::Named(bright) => write!(output, ";{}", base + 52 + bright),
                Color::Indexed(index) => write!(output, ";{};5;{index}", base + 8),
                Color::Rgb([red, green, blue]) => write!(output, ";{};2;{red};{green};{blue}", base + 8),
            };
        }
        output.push('m');
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn grown(self, by: i32) -> Self {
        Self { x: self.x - by, y: self.y - by, width: self.width + 2 * by, height: self.height + 2 * by }
    }

    fn points(self) -> impl Iterator<Item = (i32, i32)> {
        (self.y..self.y + self.height).flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }
}

/// What is drawn outside it is dropped.
#[derive(Debug)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    cells: Vec<(char, Style)>,
}

impl Canvas {
    pub fn new(width: i32, height: i32, style: Style) -> Self {
        Self { width, height, cells: vec![(' ', style); (width * height) as usize] }
    }

    fn cell(&mut self, x: i32, y: i32) -> Option<&mut (char, Style)> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| &mut self.cells[(y * self.width + x) as usize])
    }

    pub fn put(&mut self, x: i32, y: i32, letter: char, style: Style) {
        if let Some(cell) = self.cell(x, y) {
            *cell = (in_one_cell(letter), style);
        }
    }

    /// Returns the column after the text.
    pub fn text(&mut self, x: i32, y: i32, text: &str, style: Style) -> i32 {
        (x..).zip(text.chars()).for_each(|(x, letter)| self.put(x, y, letter, style));
        x + width(text)
    }

    pub fn fill(&mut self, area: Area, style: Style) {
        area.points().for_each(|(x, y)| self.put(x, y, ' ', style));
    }

    /// Paints an area whose `y` and `height` count half rows, which makes its pixels about square.
    pub fn paint(&mut self, pixels: Area, color: Color) {
        for (x, y) in pixels.points() {
            let Some((letter, style)) = self.cell(x, y.div_euclid(2)) else { continue };
            let mut halves = [style.paper, if *letter == LOWER_HALF { style.ink } else { style.paper }];
            halves[y.rem_euclid(2) as usize] = color;
            *letter = if halves[0] == halves[1] { ' ' } else { LOWER_HALF };
            *style = Style { paper: halves[0], ink: halves[1], ..Style::default() };
        }
    }

    pub fn paste(&mut self, left: i32, top: i32, other: &Self) {
        let area = Area { x: left, y: top, width: other.width, height: other.height };
        area.points().zip(&other.cells).for_each(|((x, y), &(letter, style))| self.put(x, y, letter, style));
    }

    /// Replaces every letter beyond ASCII with the nearest one in it.
    pub fn make_ascii(&mut self) {
        for (letter, _) in &mut self.cells {
            *letter = match *letter {
                ' '..='~' => continue,
                '←' => '<',
                '↑' => '^',
                '↓' => 'v',
                '→' => '>',
                '─' => '-',
                '━' => '=',
                '│' => '|',
                '┌'..='┼' => '+',
                '■' | '▅'..='█' => '#',
                '▁'..='▄' => '_',
                '·' | '…' => '.',
                _ => '?',
            };
        }
    }

    /// What to send to a terminal that shows `old`, or who knows what.
    pub fn changes_since(&self, old: Option<&Self>) -> String {
        let old = old.filter(|old| (old.width, old.height) == (self.width, self.height));
        let (mut output, mut pen) = (String::new(), None);
        for (y, row) in self.cells.chunks(self.width.max(1) as usize).enumerate() {
            let differs = |&x: &usize| old.is_none_or(|old| old.cells[y * row.len() + x] != row[x]);
            let Some(first) = (0..row.len()).find(differs) else { continue };
            let last = (0..row.len()).rfind(differs).unwrap_or(first);
            let _ = write!(output, "\x1b[{};{}H", y + 1, first + 1);
            for &(letter, style) in &row[first..=last] {
                if pen.replace(style) != Some(style) {
                    style.write(&mut output);
                }
                output.push(letter);
            }
        }
        // Terminals that know these marks show the frame all at once, and the others ignore them.
        if output.is_empty() { output } else { format!("\x1b[?2026h{output}\x1b[0m\x1b[?2026l") }
    }
}

/// The columns that text takes on a canvas, where every letter has one cell.
pub fn width(text: &str) -> i32 {
    text.chars().count() as i32
}

/// A file's or a bot's name may hold control, combining or wide letters, which would upset the grid.
fn in_one_cell(letter: char) -> char {
    if letter.width() == Some(1) { letter } else { '?' }
}

/// Breaks text into lines at spaces, and inside any word that is longer than a line.
pub fn wrap(text: &str, columns: i32) -> Vec<String> {
    let words: String = Vec::from_iter(text.split_whitespace()).join(" ").chars().map(in_one_cell).collect();
    if words.is_empty() { Vec::new() } else { wrapped(&words, columns.max(1) as usize, "") }
}

/// The text, or as much of it as fits before a mark.
pub fn clip(text: &str, columns: i32) -> String {
    match width(text) <= columns {
        true => text.to_owned(),
        false => text.chars().take((columns - 1).max(0) as usize).chain(['…']).collect(),
    }
}
