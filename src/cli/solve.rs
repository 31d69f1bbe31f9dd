//! `solve`: the chances in a position of the user's own, or what exact best play achieves on a small board.

use std::path::PathBuf;
use std::time::Duration;

use slide2048::lab::job::{PositionJob, solve_board};
use slide2048::{Grid, Size, Tile};

use super::options::{self, FoursOption, SizeOptions, ThreadOptions};
use super::{Failure, news, output, signals};

const USUAL_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args, Debug)]
#[command(mut_arg("size", |size| size.help("With no position, solve this whole board: 2x2, 2x3, 2x4 or 3x3")))]
pub struct Args {
    /// A position of 4x4, or of up to 9 cells, such as edc1/ba92/3210/1100
    #[arg(conflicts_with = "SizeOptions")]
    position: Option<String>,
    #[command(flatten)]
    size: SizeOptions,
    /// The tile to make; also -max [default: the first above the position's tile sum]
    #[arg(long = "max", value_name = "TILE", value_parser = options::goal, allow_negative_numbers = true)]
    goal: Option<Tile>,
    /// Solve a position for about this long [default: 30s, unless --width ends the solve]
    #[arg(long, value_name = "TIME", value_parser = options::duration, requires = "position")]
    time: Option<Duration>,
    /// End with a pass that keeps this many boards for each tile sum; the result then repeats
    #[arg(long, value_name = "N", value_parser = options::positive, requires = "position", allow_negative_numbers = true)]
    width: Option<u64>,
    /// Keep the result as a tablebase; play from it with --bot strong:book=FILE
    #[arg(long, value_name = "FILE", requires = "position")]
    out: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    fours: FoursOption,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(
    Args { position, size, goal, time, width, out, force, fours, threads, json }: Args,
) -> Result<(), Failure> {
    threads.start_pool()?;
    let stop = signals::stop_on_interrupt()?;
    let Some(position) = position else {
        let solved = solve_board(size.or(Size::CLASSIC)?, fours.get(), goal, &stop, &news::progress_bar())?;
        return if json { output::json(&solved) } else { output::line(solved) };
    };
    let (time, width) = (time.or(width.is_none().then_some(USUAL_TIME)), width.map(|width| width as usize));
    let job = PositionJob {
        position: position.parse::<Grid>()?,
        target: goal,
        fours: fours.get(),
        time,
        width,
        out,
        force,
    };
    let chances = job.run(&stop, &|pass| output::progress(pass.line()))?;
    if json { output::json(&chances) } else { output::line(chances) }?;
    if stop.is_requested() { Err(Failure::Interrupted) } else { Ok(()) }
}
