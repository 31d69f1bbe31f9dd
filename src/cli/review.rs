//! `slide2048 review`: the worst moves of a recorded game.

use std::collections::BTreeSet;
use std::path::PathBuf;

use indicatif::ProgressBar;
use slide2048::BotSpec;
use slide2048::internal::arena::{Review, review};
use slide2048::internal::replay::{History, Replay};
use slide2048::internal::text::{grouped, printable};

use super::options::{self, ThreadOptions};
use super::replay::cut_short_notice;
use super::{Failure, output, signals};
use crate::tui::words::{amount, count, percent};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A replay written by --record, or one from 2048verse
    file: PathBuf,
    /// The bot that judges the moves [default: strong]
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    /// How many moves to list
    #[arg(long, value_name = "N", default_value = "10", value_parser = options::positive, allow_negative_numbers = true)]
    top: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut replay = Replay::open(&args.file)?;
    let history = History::read(&mut replay)?;
    cut_short_notice(&replay, &args.file).iter().for_each(output::notice);
    args.threads.start_pool()?;
    let stop = signals::stop_on_interrupt()?;
    let setup = super::news::setup(history.game().grid().size()).stopped_by(stop.clone());
    let factory = signals::unguarded(|| args.bot.unwrap_or_default().prepare(&setup));
    if stop.is_requested() {
        return Err(Failure::Interrupted);
    }
    let (factory, most) = (factory?, usize::try_from(args.top).unwrap_or(usize::MAX));
    let style = output::bar_style("reviewing {wide_bar} {human_pos}/{human_len} moves, {eta} left");
    let progress = ProgressBar::new(history.len() as u64).with_style(style);
    progress.tick();
    let review = review(&history, &factory, most, &stop, || progress.inc(1));
    progress.finish_and_clear();
    let (review, bot, moves) = (review?, factory.name(), history.len());
    if args.json {
        output::json(&review.json(bot, moves))?;
    } else {
        print(&review, &printable(bot), &history)?;
    }
    if stop.is_requested() { Err(Failure::Interrupted) } else { Ok(()) }
}

fn print(review: &Review, bot: &str, history: &History) -> Result<(), Failure> {
    let game = history.game();
    let (moves, score) = (count(history.len() as u64, "move"), count(game.score(), "point"));
    output::line(format!("{}, {moves}, {score}, largest tile {}", game.grid().size(), game.max_tile()))?;
    if review.moves < history.len() as u64 {
        output::line(format!("Interrupted after {}.", count(review.moves, "move")))?;
    }
    if review.moves > 0 {
        let share = 100.0 * review.best_moves as f64 / review.moves as f64;
        let (best, all) = (grouped(review.best_moves), count(review.moves, "move"));
        output::line(format!("{bot} finds nothing better for {best} of {all} ({share:.1}%)."))?;
    }
    let Some(worst) = review.worst.first() else { return Ok(()) };
    let row = |[number, played, best, cost, value, position]: [&str; 6]| {
        output::line(format!("{number:>9}  {played:<6}  {best:<6}  {cost:>12}  {value:>12}  {position}"))
    };
    output::line("")?;
    row(["move", "played", "better", "cost", "best value", "position before"])?;
    for mistake in &review.worst {
        let (number, position) = (mistake.number.to_string(), mistake.position.to_string());
        let (played, best) = (mistake.played.to_string(), mistake.best.to_string());
        let value = mistake.chances[1]
            .map_or_else(|| amount(mistake.best_value), |chance| format!("exact {}", percent(chance)));
        row([&number, &played, &best, &amount(mistake.cost()), &value, &position])?;
    }
    let notes: BTreeSet<_> = review.worst.iter().flat_map(|mistake| &mistake.chance_note).collect();
    notes.into_iter().try_for_each(output::line)?;
    let (number, before) = (worst.number, worst.number - 1);
    output::line(format!(
        "\nCosts are in the bot's own unit. `replay --at {before}` opens the game at move {number}."
    ))
}
