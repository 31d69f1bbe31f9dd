//! `solve`: what exact best play achieves on a small board.

use slide2048::internal::job::solve_board;
use slide2048::{Size, Tile};

use super::options::{self, SizeOptions, ThreadOptions};
use super::{Failure, news, output, signals};

#[derive(clap::Args, Debug)]
#[command(mut_arg("size", |size| size.help("The board, as rows x columns: 2x2, 2x3, 2x4 or 3x3")))]
pub struct Args {
    #[command(flatten)]
    size: SizeOptions,
    /// Also find the best chance of making this tile; also -max
    #[arg(long = "max", value_name = "TILE", value_parser = options::goal, allow_negative_numbers = true)]
    goal: Option<Tile>,
    #[command(flatten)]
    threads: ThreadOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let size = args.size.or(Size::CLASSIC)?;
    args.threads.start_pool()?;
    let solved = solve_board(size, args.goal, &signals::stop_on_interrupt()?, &news::progress_bar())?;
    if args.json { output::json(&solved) } else { output::line(solved) }
}
