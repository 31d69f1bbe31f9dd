//! `analyze`: the odds and the value of each move in a position.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::json;
use slide2048::MAX_POSITION_BYTES;
use slide2048::coach::Coach;
use slide2048::formats::StoreError;
use slide2048::text::{decode, printable};
use slide2048::{BotSpec, Grid, ParseError, Tile};

use super::analyst::{Analyst, verdict};
use super::options::{self, FoursOption, ThreadOptions};
use super::{Failure, output};
use crate::tui::console::input;
use slide2048::session::words;

#[derive(clap::Args, Debug)]
#[command(group = clap::ArgGroup::new("source").required(true))]
pub struct Args {
    /// Such as 1100/0000/0020/000b, or tile values such as "2 2 0 0 / 0 0 4 0"
    #[arg(group = "source")]
    position: Option<String>,
    /// Read one position, in any accepted form, from a file; - is standard input
    #[arg(long, group = "source", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Read one position a line from standard input
    #[arg(long, group = "source")]
    batch: bool,
    /// With --batch, answer a bad line with its error and go on; the status is still 2
    #[arg(long, conflicts_with_all = ["position", "file"])]
    keep_going: bool,
    /// The numbers in a grid are exponents, so that 11 is 2048
    #[arg(long)]
    exponents: bool,
    /// The tile that the odds are for; also -max [default: 2048, or twice the largest tile]
    #[arg(long = "max", value_name = "TILE", value_parser = options::goal, allow_negative_numbers = true)]
    target: Option<Tile>,
    /// How far the 95% intervals may reach each way, in percentage points [default: 1.5, or what two seconds give]
    #[arg(long, value_name = "POINTS", value_parser = precision, allow_negative_numbers = true)]
    precision: Option<f64>,
    /// The bot that judges the moves; see `slide2048 bots`
    #[arg(long, value_name = "SPEC", default_value_t)]
    bot: BotSpec,
    /// For bots that draw random numbers
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    fours: FoursOption,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one line of JSON for each position
    #[arg(long)]
    json: bool,
}

fn precision(text: &str) -> Result<f64, &'static str> {
    Coach::margin_of(text.trim().trim_end_matches('%').parse().unwrap_or(f64::NAN))
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.threads.start_pool()?;
    let mut analyst = Analyst::new(&args.bot, args.fours.get(), args.seed).with_precision(args.precision);
    match (&args.position, &args.file) {
        (Some(position), _) => args.show(&mut analyst, &args.read(position)?),
        (_, Some(file)) => args.show(&mut analyst, &args.read_file(file)?),
        _ => args.show_each_line(&mut analyst),
    }
}

impl Args {
    fn read(&self, text: &str) -> Result<Grid, ParseError> {
        if self.exponents { Grid::from_exponents(text) } else { text.parse() }
    }

    fn read_file(&self, path: &Path) -> Result<Grid, Failure> {
        // The start of a longer file is enough to refuse it. Two bytes of UTF-16 may be one of the text.
        let (mut bytes, limit) = (Vec::new(), 2 * MAX_POSITION_BYTES as u64 + 4);
        if path == Path::new("-") {
            io::stdin().take(limit).read_to_end(&mut bytes)?;
            return Ok(self.read(&decode(&bytes))?);
        }
        let read = File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
        read.map_err(StoreError::reading(path))?;
        Ok(self.read(&decode(&bytes)).map_err(|error| StoreError::content(path, error))?)
    }

    fn show_each_line(&self, analyst: &mut Analyst) -> Result<(), Failure> {
        let mut bad_lines = 0;
        input::each_line(|number, line| {
            let shown = self.read(line).map_err(Failure::from).and_then(|grid| self.show(analyst, &grid));
            let Err(Failure::Input(cause)) = shown else { return shown.map(ControlFlow::Continue) };
            let cause = format!("line {number}: {cause}");
            bad_lines += 1;
            match (self.keep_going, self.json) {
                (false, _) => Err(Failure::Input(cause)),
                (true, true) => output::json(&json!({"error": cause})),
                (true, false) => output::line(format!("error: {}", printable(&cause))),
            }
            .map(ControlFlow::Continue)
        })?;
        match bad_lines {
            0 => Ok(()),
            _ => Err(Failure::input(format!("{} got an error", words::count(bad_lines, "line")))),
        }
    }

    fn show(&self, analyst: &mut Analyst, grid: &Grid) -> Result<(), Failure> {
        let coach = analyst.coach(grid)?;
        if self.batch && !self.json {
            return output::line(format!("{grid} {}", verdict(coach.bot().analyze(grid)?.best())));
        }
        let advice = coach.advise(grid, self.target.unwrap_or(Coach::target(grid, Tile::CLASSIC_GOAL)))?;
        if self.json { output::json(&advice) } else { analyst.print(&advice) }
    }
}
