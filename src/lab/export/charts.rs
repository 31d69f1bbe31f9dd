//! A report as a picture: how far each bot gets, and what its score costs.

use std::ops::Range;
use std::path::Path;

use plotters::prelude::*;

use super::plot::{self, Area, Drawn};
use crate::Tile;
use crate::formats::store::StoreError;
use crate::lab::arena::BotReport;
use crate::lab::arena::findings::Findings;
use crate::lab::arena::table::figure;

const PANEL_HEIGHT: u32 = 420;

impl Findings {
    /// Draws the reach rates, and score against time, as SVG.
    pub fn draw(&self, path: &Path) -> Result<(), StoreError> {
        let bots = self.report.ranked();
        let title = bots.first().map(|bot| bot.conditions.to_string()).unwrap_or_default();
        let names: Vec<&str> = bots.iter().map(|bot| bot.bot.as_str()).collect();
        plot::figure(path, (1100, PANEL_HEIGHT), &title, &names, |area| {
            let (left, right) = area.split_horizontally(550);
            reach_rates(&left, &bots)?;
            score_against_time(&right, &bots)
        })
    }
}

fn reach_rates(area: &Area, bots: &[&BotReport]) -> Drawn {
    let ranks = bots.iter().flat_map(|bot| &bot.summary.tiles).map(|share| i32::from(share.tile.rank()));
    let (first, last) = (ranks.clone().min().unwrap_or(1), ranks.max().unwrap_or(1) + 1);
    let mut chart = plot::panel(area).build_cartesian_2d(first..last, 0.0..102.0)?;
    chart
        .configure_mesh()
        .max_light_lines(1)
        .light_line_style(TRANSPARENT)
        .label_style(plot::FONT)
        .x_labels(if last > 20 { 6 } else { 13 })
        .x_label_formatter(&|&rank| (1u64 << rank).to_string())
        .y_label_formatter(&|share| format!("{share:.0}%"))
        .x_desc("tile")
        .y_desc("games that reach it")
        .draw()?;
    for (place, bot) in bots.iter().enumerate() {
        let reached = |rank: i32| Tile::from_rank(rank as u8).and_then(|tile| bot.summary.reached.get(&tile));
        let points = (first..=last).map(|rank| (rank, 100.0 * reached(rank).unwrap_or(&0.0)));
        let colour = plot::colour(place);
        chart.draw_series(LineSeries::new(points, colour.filled().stroke_width(2)).point_size(3))?;
    }
    Ok(())
}

fn score_against_time(area: &Area, bots: &[&BotReport]) -> Drawn {
    // A logarithmic axis has no place for a bot that never moved or scored.
    let shown = bots.iter().map(|bot| &bot.summary).enumerate();
    let shown: Vec<_> = shown.filter(|(_, bot)| bot.moves_per_second > 0.0 && bot.mean_score > 0.0).collect();
    let times = decades(shown.iter().map(|(_, bot)| 1.0 / bot.moves_per_second));
    let scores = decades(shown.iter().flat_map(|(_, bot)| [bot.mean_score, bot.ci95[1]]));
    let floor = scores.start;
    let mut chart = plot::panel(area).build_cartesian_2d(times.log_scale(), scores.log_scale())?;
    chart
        .configure_mesh()
        .light_line_style(BLACK.mix(0.04))
        .label_style(plot::FONT)
        .x_label_formatter(&|&seconds| time(seconds))
        .y_label_formatter(&|&score| figure(score.round()))
        .x_desc("time per move")
        .y_desc("mean score, with its 95% interval")
        .draw()?;
    for (place, bot) in shown {
        let (seconds, [low, high]) = (1.0 / bot.moves_per_second, bot.ci95);
        let style = plot::colour(place).filled().stroke_width(2);
        chart.draw_series([ErrorBar::new_vertical(
            seconds,
            low.max(floor),
            bot.mean_score,
            high,
            style,
            8,
        )])?;
        let number = Text::new((place + 1).to_string(), (8, -5), plot::FONT);
        chart.draw_series([EmptyElement::at((seconds, bot.mean_score)) + number])?;
    }
    Ok(())
}

/// The whole powers of ten around the values.
fn decades(values: impl Iterator<Item = f64>) -> Range<f64> {
    let exponents = plot::span(values.map(f64::log10));
    10f64.powf((exponents.start - 0.02).floor())..10f64.powf((exponents.end + 0.02).ceil())
}

fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= 0.999 * size).unwrap_or((1e-9, "ns"));
    format!("{:.0} {unit}", seconds / size)
}
