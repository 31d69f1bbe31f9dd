//! The manual's calibration plot.

use std::path::Path;

use plotters::prelude::*;

use crate::Fallible;
use crate::check::{Point, TRIES};
use crate::positions::STYLES;

const FONT: (&str, u32) = ("sans-serif", 16);
const COLOURS: [RGBColor; STYLES.len()] = [
    RGBColor(0xc8, 0x50, 0x14),
    RGBColor(0x1f, 0x6f, 0xb4),
    RGBColor(0x1b, 0x80, 0x4b),
    RGBColor(0x7a, 0x45, 0xa5),
    RGBColor(0x55, 0x55, 0x55),
];

pub fn draw(points: &[Point], path: &Path) -> Fallible<()> {
    let page = SVGBackend::new(path, (560, 540)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut frame = ChartBuilder::on(&page);
    frame.margin(20).x_label_area_size(45).y_label_area_size(60);
    let mut chart = frame.build_cartesian_2d(0.0..100.0, 0.0..100.0)?;
    let percent = |share: &f64| format!("{share:.0}%");
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(FONT)
        .x_label_formatter(&percent)
        .y_label_formatter(&percent)
        .x_desc("the coach's odds")
        .y_desc(format!("made the target, of {TRIES} games"))
        .draw()?;
    chart.draw_series(LineSeries::new([(0.0, 0.0), (100.0, 100.0)], BLACK.mix(0.5)))?;
    for (style, ((name, _), colour)) in STYLES.iter().zip(COLOURS).enumerate() {
        let ink = colour.mix(0.75).filled();
        let mark = |point: &Point| Circle::new((100.0 * point.odds, 100.0 * point.played), 4, ink);
        let marks = points.iter().filter(|point| point.style == style).map(mark);
        chart.draw_series(marks)?.label(*name).legend(move |(x, y)| Circle::new((x + 8, y), 4, ink));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).label_font(FONT).background_style(WHITE).draw()?;
    Ok(page.present()?)
}
