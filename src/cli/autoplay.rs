//! `autoplay`: a bot plays for the highest score, at full speed.

use std::path::{Path, PathBuf};

use slide2048::arena::{BotReport, Ending, GameResult, Report, Until};
use slide2048::internal::arena::figure;
use slide2048::internal::replay::Recorder;
use slide2048::internal::text::{grouped, printable};
use slide2048::{BotSpec, Game, Tile};

use super::options::positive;
use super::results::progress::Live;
use super::results::{ReportOptions, Run, RunOptions, conclude, print_tables};
use super::{Failure, output};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The bot, as NAME or NAME:key=value,...; `slide2048 bots` lists them
    #[arg(long, value_name = "SPEC", default_value_t)]
    bot: BotSpec,
    /// The number of games. One thinks on all threads; several run side by side
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive, allow_negative_numbers = true)]
    games: u64,
    #[command(flatten)]
    run: RunOptions,
    /// Write the game's replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    report: ReportOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.report.check(&[], args.run.out.iter().chain(&args.record))?;
    let mut run = args.run.start(args.games, Until::End, |setup, alone| {
        if args.record.is_some() && !alone {
            let cause = "--record takes one game; --games N --shard K/N plays just the Kth of a run";
            return Err(Failure::input(cause));
        }
        Ok(vec![args.bot.prepare(&setup.parallel(alone))?])
    })?;
    let alone = run.schedule.games_each() == 1;
    let played = if alone && (run.games_left() > 0 || args.record.is_some()) {
        play_alone(&mut run, args.record.as_deref())
    } else {
        run.play()
    };
    let report = run.into_report();
    conclude(played, args.report.deliver(&report, || print(&report, alone, args.report.json)))
}

fn play_alone(run: &mut Run, record: Option<&Path>) -> Result<(), Failure> {
    let game = run.schedule.game(0);
    let mut recorder =
        record.map(|path| Recorder::create(path, &game, Some(run.bots[0].name()))).transpose()?;
    let mut recorded = Ok(());
    let mut bot = run.bots[0].make();
    let live = Live::new();
    live.update(&game);
    let on_turn = |game: &Game, turn| {
        live.update(game);
        if let Some(Err(error)) = recorder.as_mut().map(|recorder| recorder.record(turn)) {
            recorded = Err(error);
            run.stop.request();
        }
    };
    // From inside the pool, a search shares out its work without a change of thread at every move.
    let result = rayon::scope(|_| run.schedule.play(game, bot.as_mut(), on_turn));
    drop(live);
    let added = run.add(result);
    recorded.and_then(|()| recorder.map_or(Ok(()), Recorder::finish))?;
    added
}

fn print(report: &Report, alone: bool, json: bool) -> Result<(), Failure> {
    match report.bots.first() {
        None if json => {
            output::notice("no game has finished");
            Ok(())
        }
        Some(bot) if json => output::json(bot),
        Some(bot) if alone => bot.games.iter().try_for_each(|game| print_game(bot, game)),
        _ => print_tables(report),
    }
}

fn print_game(bot: &BotReport, game: &GameResult) -> Result<(), Failure> {
    let goal = bot.conditions.goal;
    let ending = match &game.ending {
        Ending::Over if game.max_tile == Tile::MAX => "made 2^35, the largest tile there is".to_owned(),
        Ending::Over => "no move is left".to_owned(),
        Ending::Goal => "stopped at the goal".to_owned(),
        Ending::MoveLimit => "stopped at the move limit".to_owned(),
        Ending::TimeLimit => "stopped at the time limit".to_owned(),
        Ending::Forfeit(reason) => format!("forfeit: {reason}"),
        _ => "interrupted".to_owned(),
    };
    let reached = if game.max_tile >= goal { "reached" } else { "not reached" };
    let index = if game.index > 0 { format!(", game index {}", game.index) } else { String::new() };
    let speed = figure(bot.summary.moves_per_second);
    output::line(format_args!("{:#}", game.position))?;
    [
        ("score", grouped(game.score)),
        ("largest tile", format!("{} (goal {goal} {reached})", game.max_tile)),
        ("moves", format!("{} in {} s, {speed} moves/s", grouped(game.moves), figure(game.seconds))),
        ("ending", ending),
        ("bot", printable(&bot.bot)),
        ("seed", format!("{}{index}", game.seed)),
    ]
    .iter()
    .try_for_each(|(name, value)| output::line(format_args!("{name:<14}{value}")))
}
