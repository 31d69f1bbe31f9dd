//! `autoplay`: a bot plays for the highest score, at full speed.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use slide2048::BotSpec;
use slide2048::arena::Until;
use slide2048::internal::arena::{Findings, Run};
use slide2048::internal::replay::Recorder;
use slide2048::internal::store::FileKind;

use super::options::positive;
use super::results::progress::Live;
use super::results::{self, ReportOptions, RunOptions, conclude, print_tables};
use super::{Failure, output, signals};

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
    let specs = std::slice::from_ref(&args.bot);
    let mut gate = args.run.gate(specs, &args.report)?;
    args.record.iter().try_for_each(|path| gate.admit(path, FileKind::Replay))?;
    let mut run = args.run.start(
        specs,
        args.games,
        |_| Until::End,
        args.report.lists_games(),
        |setup, alone| {
            if args.record.is_some() && !alone {
                let cause = "--record takes one game; --games N --shard K/N plays just the Kth of a run";
                return Err(Failure::input(cause));
            }
            Ok(vec![args.bot.prepare(&setup.parallel(alone))?])
        },
    )?;
    let alone = run.schedule().games_each() == 1;
    let played = if alone && (run.games_left() > 0 || args.record.is_some()) {
        play_alone(&mut run, &args.bot, args.record.as_deref())
    } else {
        results::play(&mut run)
    };
    let findings = run.finish();
    conclude(played, args.report.deliver(&findings, &gate, || print(&findings, alone, args.report.json)))
}

fn play_alone(run: &mut Run, bot: &BotSpec, record: Option<&Path>) -> Result<(), Failure> {
    let game = run.schedule().game(0);
    let create = |path| signals::unguarded(|| Recorder::create(path, &game, Some(&bot.to_string())));
    let mut recorder = record.map(create).transpose()?;
    let mut recorded = Ok(());
    let live = Live::new();
    live.update(&game);
    let stored = run.play_alone(|game, turn| {
        live.update(game);
        recorded = recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(turn));
        if recorded.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    drop(live);
    recorded.and_then(|()| recorder.map_or(Ok(()), Recorder::finish)).and(stored)?;
    if run.is_cut_short() { Err(Failure::Interrupted) } else { Ok(()) }
}

fn print(findings: &Findings, alone: bool, json: bool) -> Result<(), Failure> {
    match findings.report.bots.first() {
        None if json => {
            output::notice("no game has finished");
            Ok(())
        }
        Some(_) if json => output::json(&findings.bot(0)),
        Some(_) if alone => output::line(findings.only_game()?),
        _ => print_tables(&findings.report),
    }
}
