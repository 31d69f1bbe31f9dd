//! `slide2048 review`: a grade for each move of a game.

use std::path::PathBuf;

use indicatif::ProgressBar;
use slide2048::BotSpec;
use slide2048::coach::Coach;
use slide2048::session::{
    History, Keeper, Marks, NotebookFile, Opening, Options, Replay, Saved, Session, report,
};
use slide2048::text::printable;

use super::options::{self, ThreadOptions};
use super::replay::cut_short_notice;
use super::{Failure, output, signals};
use crate::tui::{self, LookOptions};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A replay written by --record, or one from 2048verse [default: the last game played]
    file: Option<PathBuf>,
    /// The bot that judges the moves [default: strong]
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    /// Print the review, with this many of the worst moves [default: 10]
    #[arg(long, value_name = "N", value_parser = options::positive, allow_negative_numbers = true)]
    top: Option<u64>,
    /// Step through the file's review on the screen, as `review` alone does
    #[arg(long, conflicts_with_all = ["top", "json"])]
    screen: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (history, marks) = match &args.file {
        Some(file) => {
            let mut replay = Replay::open(file)?;
            let history = History::read(&mut replay)?;
            cut_short_notice(&replay, file).iter().for_each(output::notice);
            (history, replay.marks())
        }
        None => last_game()?,
    };
    args.threads.start_pool()?;
    let wants_screen = args.screen || (args.file.is_none() && args.top.is_none() && !args.json);
    if !wants_screen || !args.look.has_screen() {
        return print(&history, marks, args);
    }
    let (opening, replay_of) = (Opening::Review, Some(String::new()));
    let options = Options { opening, replay_of, ..Options::new(args.bot) };
    let mut session = Session::viewing(history, marks, None);
    let keeper = Keeper::open(&mut session, None)?;
    tui::run(session, keeper, args.look, options)
}

pub fn last_game() -> Result<(History, Marks), Failure> {
    let Saved { history, marks, is_cut_short } = Saved::last_played()?
        .ok_or_else(|| Failure::input("no game has been played yet; play one, or name a replay"))?;
    if is_cut_short {
        output::notice("the last game's file is cut short, and is read as far as it goes");
    }
    Ok((history, marks))
}

pub fn progress_bar(moves: usize) -> ProgressBar {
    let style = output::bar_style("reviewing {wide_bar} {human_pos}/{human_len} moves, {eta} left");
    let progress = ProgressBar::new(moves as u64).with_style(style);
    progress.tick();
    progress
}

#[derive(serde::Serialize)]
struct Printed<'a, T> {
    #[serde(flatten)]
    review: T,
    standing: &'a [String],
}

fn print(history: &History, marks: Marks, args: Args) -> Result<(), Failure> {
    let stop = signals::stop_on_interrupt()?;
    let setup = super::news::setup(history.game().grid().size())
        .fours(history.game().fours())
        .stopped_by(stop.clone());
    let spec = args.bot.unwrap_or_default();
    let coach = signals::unguarded(|| Coach::new(&spec, &setup));
    if stop.is_requested() {
        return Err(Failure::Interrupted);
    }
    let (coach, most) = (coach?, usize::try_from(args.top.unwrap_or(10)).unwrap_or(usize::MAX));
    let progress = progress_bar(history.len());
    let review =
        coach.review(history.start(), (0..).map_while(|place| history.turn(place)), || progress.inc(1));
    progress.finish_and_clear();
    let (review, mut notes) = (review?, NotebookFile::default());
    let standing =
        if marks.bot { Vec::new() } else { notes.note(&review, &coach, history.game().grid().size()) };
    notes.warnings.iter().for_each(output::notice);
    if args.json {
        output::json(&Printed { review: review.summary(most), standing: &standing })?;
    } else {
        let (bot, game) = (printable(&spec.to_string()), (history.game(), history.len()));
        output::line(report::review((&review, &standing), &bot, game, most, !args.look.plain))?;
        if let Some(number) = review.worst(1).first().map(|worst| worst.number) {
            let (before, commands) = (
                number - 1,
                if args.file.is_some() { "`replay FILE` or `practice FILE`" } else { "`practice`" },
            );
            output::line(format!("{commands} with `--at {before}` starts at move {number}."))?;
        }
    }
    if stop.is_requested() { Err(Failure::Interrupted) } else { Ok(()) }
}
