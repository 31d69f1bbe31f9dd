//! The learning curve, as CSV and as a picture.

use std::path::Path;

use plotters::prelude::*;

use super::plot;
use crate::formats::store::{self, StoreError, Survives};
use crate::lab::arena::table::figure;
use crate::lab::train::History;

impl History {
    /// Writes the curve as CSV.
    pub fn write_sheet(&self, path: &Path) -> Result<(), StoreError> {
        store::write(path, Survives::Kill, |out| {
            writeln!(out, "games,moves,mean_score")?;
            self.curve()
                .iter()
                .try_for_each(|at| writeln!(out, "{},{},{:.1}", at.games, at.moves, at.mean_score))
        })
    }

    /// Draws the curve as SVG.
    pub fn draw(&self, path: &Path, title: &str) -> Result<(), StoreError> {
        let points: Vec<_> = self.curve().iter().map(|at| (at.games as f64, at.mean_score)).collect();
        let axis = |of: fn(&(f64, f64)) -> f64| {
            let most = plot::span(points.iter().map(of)).end;
            0.0..if most > 0.0 { 1.03 * most } else { 1.0 }
        };
        let tick = |value: &f64| if *value < 100.0 { (*value as f32).to_string() } else { figure(*value) };
        plot::figure(path, (760, 420), title, &["while training"], |area| {
            let mut chart = plot::panel(area).build_cartesian_2d(axis(|at| at.0), axis(|at| at.1))?;
            chart
                .configure_mesh()
                .max_light_lines(1)
                .light_line_style(TRANSPARENT)
                .label_style(plot::FONT)
                .x_labels(8)
                .x_label_formatter(&tick)
                .y_label_formatter(&tick)
                .x_desc("games")
                .y_desc("mean score")
                .draw()?;
            let line = LineSeries::new(points.iter().copied(), plot::colour(0).filled().stroke_width(2));
            chart.draw_series(line.point_size(if points.len() < 30 { 3 } else { 0 })).map(drop)
        })
    }
}
