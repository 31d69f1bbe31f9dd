//! Draws the manual's plot of mean score against time per move, beside other engines.
//!
//! ```sh
//! slide2048 report results/*.jsonl --csv docs/strength.csv
//! cargo run --example plot_strength -- docs/strength.csv docs/strength-peers.csv > docs/strength.svg
//! ```

use std::error::Error;
use std::io::{self, Write};

use plotters::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

const FONT: (&str, u32) = ("sans-serif", 16);
const OURS: RGBColor = RGBColor(0xc8, 0x50, 0x14);
const PEERS: [RGBColor; 4] = [
    RGBColor(0x1f, 0x6f, 0xb4),
    RGBColor(0x1b, 0x80, 0x4b),
    RGBColor(0x7a, 0x45, 0xa5),
    RGBColor(0x55, 0x55, 0x55),
];

/// A row of `--csv`.
#[derive(Deserialize)]
struct Bot {
    bot: String,
    size: String,
    mean_score: f64,
    ci95_low: Option<f64>,
    ci95_high: Option<f64>,
    moves_per_second: f64,
}

/// The rows of one engine follow each other.
#[derive(Deserialize)]
struct Peer {
    engine: String,
    label: String,
    mean_score: f64,
    moves_per_second: f64,
    measured_here: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let [bots, peers] = &paths[..] else { return Err("usage: plot_strength BOTS.csv PEERS.csv".into()) };
    let mut svg = String::new();
    draw(SVGBackend::with_string(&mut svg, (860, 500)), &read(bots)?, &read(peers)?)?;
    Ok(io::stdout().write_all(svg.as_bytes())?)
}

fn read<T: DeserializeOwned>(path: &str) -> Result<Vec<T>, String> {
    let rows = csv::Reader::from_path(path).and_then(|sheet| sheet.into_deserialize().collect());
    rows.map_err(|error| format!("{path}: {error}"))
}

fn draw(backend: SVGBackend, bots: &[Bot], peers: &[Peer]) -> Result<(), Box<dyn Error>> {
    let size = &bots.first().ok_or("there is no bot to draw")?.size;
    let place = |speed: f64, score: f64| (-speed.log10(), score / 1000.0);
    let ours = bots.iter().map(|bot| place(bot.moves_per_second, bot.ci95_high.unwrap_or(bot.mean_score)));
    let all: Vec<_> =
        ours.chain(peers.iter().map(|peer| place(peer.moves_per_second, peer.mean_score))).collect();
    if !all.iter().all(|(time, score)| time.is_finite() && score.is_finite()) {
        return Err("every speed must be over 0, and every score a number".into());
    }
    let most = |of: fn(&(f64, f64)) -> f64| all.iter().map(of).fold(f64::MIN, f64::max);
    let (quickest, slowest) = (-most(|at| -at.0) - 0.3, most(|at| at.0) + 0.4);
    let times = (10f64.powf(quickest)..10f64.powf(slowest)).log_scale();
    let point = |speed: f64, score: f64| (1.0 / speed, score / 1000.0);

    let page = backend.into_drawing_area();
    page.fill(&WHITE)?;
    let mut frame = ChartBuilder::on(&page);
    frame.margin(15).x_label_area_size(45).y_label_area_size(60);
    let mut chart = frame.build_cartesian_2d(times, 0.0..most(|at| at.1) * 1.08)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .bold_line_style(BLACK.mix(0.1))
        .label_style(FONT)
        .x_label_formatter(&|&seconds| time(seconds))
        .y_label_formatter(&|score| format!("{score:.0}"))
        .x_desc("time per move, on one core")
        .y_desc(format!("mean score on {size}, in thousands"))
        .draw()?;

    let label = |text: &str, at, colour: RGBColor| {
        EmptyElement::at(at) + Text::new(text.to_owned(), (9, 3), FONT.into_font().color(&colour))
    };
    let bar = |bot: &Bot| {
        let (time, mean) = point(bot.moves_per_second, bot.mean_score);
        let [low, high] = [bot.ci95_low, bot.ci95_high].map(|end| end.map_or(mean, |score| score / 1000.0));
        ErrorBar::new_vertical(time, low, mean, high, OURS.filled(), 9)
    };
    let key = |colour: RGBColor| {
        move |(x, y): (i32, i32)| Rectangle::new([(x, y - 3), (x + 16, y + 3)], colour.filled())
    };
    chart.draw_series(bots.iter().map(bar))?.label("slide2048, with 95% intervals").legend(key(OURS));
    chart.draw_series(
        bots.iter().map(|bot| label(&bot.bot, point(bot.moves_per_second, bot.mean_score), OURS)),
    )?;

    for (rows, &colour) in peers.chunk_by(|a, b| a.engine == b.engine).zip(PEERS.iter().cycle()) {
        let at = |peer: &Peer| point(peer.moves_per_second, peer.mean_score);
        let published = || rows.iter().filter(|peer| !peer.measured_here);
        let mark = |peer: &Peer| {
            Circle::new(at(peer), 4, ShapeStyle { filled: peer.measured_here, ..colour.into() })
        };
        chart.draw_series(LineSeries::new(published().map(at), colour.mix(0.35)))?;
        chart.draw_series(rows.iter().map(mark))?.label(&rows[0].engine).legend(key(colour));
        // A point that was measured here lies beside the published one, and shares its label.
        let is_labelled =
            |peer: &&Peer| !peer.measured_here || published().all(|other| other.label != peer.label);
        chart
            .draw_series(rows.iter().filter(is_labelled).map(|peer| label(&peer.label, at(peer), colour)))?;
    }
    let hollow = |(x, y): (i32, i32)| Circle::new((x + 8, y), 4, BLACK);
    chart
        .draw_series([(); 0].map(|()| Pixel::new((1.0, 0.0), BLACK)))?
        .label("by its author's figures and machine")
        .legend(hollow);
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).label_font(FONT).background_style(WHITE).draw()?;
    Ok(page.present()?)
}

fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= 0.999 * size).unwrap_or((1e-9, "ns"));
    format!("{:.0} {unit}", seconds / size)
}
