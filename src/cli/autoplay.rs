//! `autoplay`: a bot plays for the highest score, at full speed.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressState};
use slide2048::arena::{BotReport, Until};
use slide2048::formats::FileKind;
use slide2048::lab::{Findings, Run};
use slide2048::text::{grouped, printable};
use slide2048::{BotSpec, Game, Grid, Setup, Size, Tile};

use super::options::{duration, positive};
use super::results::progress::Live;
use super::results::{self, ReportOptions, RunOptions, conclude, print_tables};
use super::{Failure, output, signals};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bot, as NAME or NAME:key=value,...; `slide2048 bots` lists them
    #[arg(long, value_name = "SPEC", default_value_t)]
    bot: BotSpec,
    /// The number of games. One thinks on all threads; several run side by side [default: 1]
    #[arg(long, value_name = "N", value_parser = positive, allow_negative_numbers = true)]
    games: Option<u64>,
    /// Play games until this time is up, such as 1m. Those still under way are left out
    #[arg(long = "for", value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,
    #[command(flatten)]
    run: RunOptions,
    /// Write the replay of the game, or of the best of several
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let specs = std::slice::from_ref(&args.bot);
    let mut gate = args.run.gate(specs, &args.report)?;
    args.record.iter().try_for_each(|path| gate.admit(path, FileKind::Replay))?;
    let games = args.games.unwrap_or(if args.time.is_some() { u64::MAX } else { 1 });
    let prepare = |setup: Setup, alone| Ok(vec![args.bot.prepare(&setup.parallel(alone))?]);
    let mut run = args.run.start(specs, games, |_| Until::End, args.report.lists_games(), prepare)?;
    let (alone, schedule) = (run.schedule().games_each() == 1, run.schedule().clone());
    args.record.iter().for_each(|path| run.record_best(path));
    let play = |run: &mut Run| {
        if alone && run.games_left() > 0 {
            return play_alone(run);
        }
        let Some(time) = args.time else { return results::play(run) };
        let status =
            move |state: &ProgressState| format!("{:#}", HumanDuration(time.saturating_sub(state.elapsed())));
        results::play_with(output::ticking(0, "{human_pos} games, {status} left", status), run)
    };
    let played = match args.time {
        Some(time) => within(time, &mut run, play),
        None => play(&mut run),
    };
    run.replay_notice().iter().for_each(output::notice);
    let (has_best, findings) = (run.has_recorded_best(), run.finish());
    let print = || match (findings.report.bots.first(), args.report.json) {
        (None, _) if args.time.is_some() && played.is_ok() => {
            output::notice("no game has finished in that time; --time-limit ends a game, and counts it");
            Ok(())
        }
        (Some(bot), false) if !alone => {
            let file = args.record.as_deref().filter(|_| has_best);
            print_tables(&findings.report)?;
            output::line(best_game(bot, &schedule.game_of_index(bot.summary.best_index), file))
        }
        _ => print(&findings, alone, args.report.json),
    };
    let delivered = args.report.deliver(&findings, &gate, print);
    conclude(played, delivered)
}

/// Stops the run when the time is up, which is no interruption.
fn within(
    time: Duration,
    run: &mut Run,
    play: impl FnOnce(&mut Run) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (stop, (done, waiting)) = (run.schedule().stop.clone(), mpsc::channel::<()>());
    let timer = std::thread::Builder::new().spawn(move || {
        let is_up =
            waiting.recv_timeout(time) == Err(mpsc::RecvTimeoutError::Timeout) && !stop.is_requested();
        is_up.then(|| stop.request()).is_some()
    })?;
    let played = play(run);
    drop(done);
    match (played, timer.join()) {
        (Err(Failure::Interrupted), Ok(true)) => Ok(()),
        (played, _) => played,
    }
}

/// Names the best game, which starts as `game` does, and gives the command that shows it.
fn best_game(bot: &BotReport, game: &Game, file: Option<&Path>) -> String {
    let (seed, conditions) = (game.seed(), &bot.conditions);
    let has_start =
        game.grid() != Game::from_position_with(Grid::empty(conditions.size), seed, game.fours()).grid();
    let options = [
        ("--bot", Some(bot.bot.clone())),
        ("--size", (conditions.size != Size::CLASSIC).then(|| conditions.size.to_string())),
        ("--fours", (!game.fours().is_classic()).then(|| game.fours().to_string())),
        ("--from", has_start.then(|| game.grid().to_string())),
        ("--max", (game.goal() != Tile::CLASSIC_GOAL).then(|| game.goal().to_string())),
        ("--until", (conditions.until == Until::Goal).then(|| "goal".to_owned())),
        ("--move-limit", conditions.move_limit.map(|limit| limit.to_string())),
        ("--seed", Some(seed.run().to_string())),
        ("--index", Some(seed.index().to_string())),
    ];
    let options = options.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
    let words: Vec<String> = match file.filter(|file| file.is_file()) {
        // A name that starts with a dash would be taken for an option.
        Some(file) if file.to_string_lossy().starts_with('-') => {
            vec!["replay".into(), format!("./{}", file.display())]
        }
        Some(file) => vec!["replay".into(), file.display().to_string()],
        None => std::iter::once("watch".to_owned()).chain(options).collect(),
    };
    let command = printable(&shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default());
    let score = grouped(bot.summary.best_score);
    format!(
        "\nThe best game has index {}, and {score} points. To watch it:\n  slide2048 {command}",
        seed.index()
    )
}

fn play_alone(run: &mut Run) -> Result<(), Failure> {
    let take = signals::unguarded(|| run.begin_replay())?;
    let live = Live::new(&run.schedule().game(0));
    let stored = run.play_alone(take, |game| live.update(game));
    drop(live);
    stored?;
    if run.is_cut_short() { Err(Failure::Interrupted) } else { Ok(()) }
}

fn print(findings: &Findings, alone: bool, json: bool) -> Result<(), Failure> {
    match findings.report.bots.first() {
        None if json => {
            output::notice("no game has finished");
            Ok(())
        }
        Some(_) if json => output::json(&findings.bot(0)),
        Some(_) if alone => output::line(findings.only_game(output::columns())?),
        _ => print_tables(&findings.report),
    }
}
