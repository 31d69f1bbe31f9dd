//! `solve`: what exact best play achieves on a small board.

use serde_json::json;
use slide2048::internal::solve::{Solution, Watch, solve};
use slide2048::internal::text::grouped;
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
    if let Some(cause) = args.goal.and_then(|goal| options::out_of_reach(goal, size)) {
        return Err(Failure::input(cause));
    }
    args.threads.start_pool()?;
    let watch = Watch { stop: &signals::stop_on_interrupt()?, progress: &news::progress_bar() };
    let Solution { states, mean_score, win_probability } = solve(size, args.goal, watch)?;
    if args.json {
        return output::json(
            &json!({"size": size, "states": states, "mean_score": mean_score, "win_probability": win_probability}),
        );
    }
    output::line(format!("board            {size}"))?;
    output::line(format!("positions        {}, counting mirror images once", grouped(states)))?;
    output::line(format!("best mean score  {mean_score:.5}"))?;
    match args.goal.zip(win_probability) {
        Some((goal, chance)) => output::line(format!("best chance      {chance:.8}, of making {goal}")),
        None => Ok(()),
    }
}
