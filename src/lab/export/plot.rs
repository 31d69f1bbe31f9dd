//! Plots as SVG files.

use std::io;
use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::formats::store::{self, StoreError, Survives};
use crate::text::printable;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<io::Error>>;

pub const FONT: (&str, u32) = ("sans-serif", 15);
const TITLE_HEIGHT: u32 = 36;
const LEGEND_COLUMN_WIDTH: u32 = 340;
const LEGEND_ROW_HEIGHT: u32 = 20;

/// Writes a picture: a title, what `draw` puts in an area of the given size, and a numbered legend.
pub fn figure(
    path: &Path,
    (width, height): (u32, u32),
    title: &str,
    names: &[&str],
    draw: impl FnOnce(&Area) -> Drawn,
) -> Result<(), StoreError> {
    let legend_rows = (names.len() as u32).div_ceil((width / LEGEND_COLUMN_WIDTH).max(1));
    let size = (width, TITLE_HEIGHT + height + (legend_rows + 1) * LEGEND_ROW_HEIGHT);
    let mut svg = String::new();
    let fill = |page: Area| {
        page.fill(&WHITE)?;
        page.draw(&Text::new(label(title, width as usize / 10), (20, 12), (FONT.0, 20)))?;
        let (plot, legend) = page.margin(TITLE_HEIGHT, 0, 0, 0).split_vertically(height);
        draw(&plot)?;
        for (place, name) in names.iter().enumerate() {
            let (column, row) = (place as u32 / legend_rows, place as u32 % legend_rows);
            let corner = ((40 + column * LEGEND_COLUMN_WIDTH) as i32, (row * LEGEND_ROW_HEIGHT) as i32 + 4);
            let swatch = Rectangle::new([(0, 1), (18, 9)], colour(place).filled());
            let name = Text::new(format!("{} {}", place + 1, label(name, 42)), (26, 0), FONT);
            legend.draw(&(EmptyElement::at(corner) + swatch + name))?;
        }
        page.present()
    };
    fill(SVGBackend::with_string(&mut svg, size).into_drawing_area())
        .map_err(|error| StoreError::writing(path)(io::Error::other(error)))?;
    store::write(path, Survives::Kill, |file| file.write_all(svg.as_bytes()))
}

/// A chart with room for its axes' labels.
pub fn panel<'a, 'b>(area: &'a Area<'b>) -> ChartBuilder<'a, 'static, SVGBackend<'b>> {
    let mut builder = ChartBuilder::on(area);
    builder.margin(10).margin_right(30).x_label_area_size(45).y_label_area_size(80);
    builder
}

/// Hues a golden angle apart, in three shades, so that neighbours in a legend never look alike.
pub fn colour(place: usize) -> HSLColor {
    HSLColor((0.58 + 0.381_966 * place as f64).fract(), 0.75, [0.42, 0.55, 0.30][place % 3])
}

/// From the least value to the greatest, or 0 to 0 of none.
pub fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let spans = values.map(|value| value..value);
    spans.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end)).unwrap_or(0.0..0.0)
}

/// Text that XML can hold, cut in the middle since specs differ at their ends. The backend escapes markup.
fn label(text: &str, longest: usize) -> String {
    let mut letters: Vec<char> = printable(text).replace(['\u{fffe}', '\u{ffff}'], "?").chars().collect();
    if letters.len() > longest {
        letters.splice(longest / 2..letters.len() - longest / 2, ['…']);
    }
    letters.into_iter().collect()
}
