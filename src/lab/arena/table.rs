//! Laying out text in 80 columns.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::text::{grouped, printable, wrapped};

const WIDTH: usize = 80;
const GAP: usize = 2;

/// A number for people, in at most ten characters: `0.0123`, `45.6`, `1,234,567`, `98.7M`.
pub fn figure(value: f64) -> String {
    let size = value.abs();
    let digits = match size {
        0.0 => return "0".to_owned(),
        ..1e-6 | 1e15.. => format!("{size:.1e}"),
        ..99.95 if size.fract() != 0.0 => {
            format!("{size:.*}", (2 - size.log10().floor() as i32).max(1) as usize)
        }
        ..9_999_999.5 => grouped(size.round() as u64),
        ..1e9 => format!("{:.1}M", size / 1e6),
        ..1e12 => format!("{:.2}G", size / 1e9),
        _ => format!("{:.2}T", size / 1e12),
    };
    if value < 0.0 { format!("-{digits}") } else { digits }
}

pub fn percent(rate: f64) -> String {
    format!("{:.1}%", 100.0 * rate)
}

pub fn percent_range([low, high]: [f64; 2]) -> String {
    format!("{:.1}-{}", 100.0 * low, percent(high))
}

/// Writes text from anywhere as lines that fit, broken at spaces where it has them.
pub fn paragraph(out: &mut impl Write, text: &str) -> fmt::Result {
    wrapped(&printable(text), WIDTH, "    ").iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// Rows of a label and figures. A label that leaves no room for its figures gets lines of its own.
#[derive(Default)]
pub struct Table {
    rows: Vec<(String, Vec<String>)>,
}

impl Table {
    pub fn row<Cell: Into<String>>(&mut self, label: &str, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push((printable(label), cells.into_iter().map(Into::into).collect()));
    }

    /// A row without figures.
    pub fn heading(&mut self, label: &str) {
        self.row::<String>(label, []);
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let columns = self.rows.iter().map(|(_, cells)| cells.len()).max().unwrap_or(0);
        let widest =
            |column| self.rows.iter().filter_map(|(_, cells)| cells.get(column)).map(String::len).max();
        let widths: Vec<usize> = (0..columns).map(|column| widest(column).unwrap_or(0) + GAP).collect();
        let room = WIDTH.saturating_sub(widths.iter().sum());
        let labels = self.rows.iter().filter(|(_, cells)| !cells.is_empty()).map(|(label, _)| label.width());
        let label_width = labels.filter(|&width| width <= room).max().unwrap_or(0);
        for (label, cells) in &self.rows {
            let mut line = label.clone();
            if cells.is_empty() || label.width() > label_width {
                paragraph(f, &std::mem::take(&mut line))?;
            }
            if !cells.is_empty() {
                line += &" ".repeat(label_width - line.width());
                cells.iter().zip(&widths).try_for_each(|(cell, &width)| write!(line, "{cell:>width$}"))?;
                writeln!(f, "{}", line.trim_end())?;
            }
        }
        Ok(())
    }
}
