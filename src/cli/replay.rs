//! `slide2048 replay`: step through a recorded game, or print how it ends.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use slide2048::formats::shown;
use slide2048::session::{History, Keeper, Options, Replay, Session, narration, words};
use slide2048::text::grouped;
use slide2048::{BotSpec, Direction, Fours, Grid, Size, Tile};

use super::options::ThreadOptions;
use super::{Failure, output};
use crate::tui::{self, LookOptions};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A replay written by --record, or one from 2048verse
    file: PathBuf,
    /// Show the board after this many moves [default: the start on the screen, the end in print]
    #[arg(long, value_name = "MOVES", allow_negative_numbers = true)]
    at: Option<u64>,
    /// Check the game and print its result as JSON
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each move, up to --at; with --json, an object on each line
    #[arg(long)]
    moves: bool,
    /// The bot that gives hints, and takes over when you press b [default: strong]
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    threads: ThreadOptions,
}

#[derive(Serialize)]
struct Summary<'a> {
    size: Size,
    #[serde(skip_serializing_if = "Fours::is_classic")]
    fours: Fours,
    moves: u64,
    score: u64,
    position: &'a Grid,
    max_tile: Tile,
    over: bool,
    cut_short: bool,
    bot: Option<&'a str>,
}

/// A line of `--moves --json`.
#[derive(Serialize)]
struct Move<'a> {
    #[serde(rename = "move")]
    number: u64,
    position: &'a Grid,
    direction: Direction,
    gain: u64,
    spawn: NewTile,
}

#[derive(Serialize)]
struct NewTile {
    row: u8,
    column: u8,
    tile: Tile,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let replay = Replay::open(&args.file)?;
    if args.moves {
        return export(replay, &args);
    }
    if args.json || !args.look.has_screen() { print(replay, &args) } else { show(replay, args) }
}

/// Holds one position at a time, so a game of any length will do.
fn print(mut replay: Replay, args: &Args) -> Result<(), Failure> {
    let first = replay.game().moves();
    let mut before = (args.look.plain && !args.json).then(|| replay.game().grid().clone());
    before.iter().try_for_each(|start| output::line(narration::board(start)))?;
    while args.at != Some(replay.game().moves())
        && let Some(turn) = replay.next_turn()?
    {
        if let Some(before) = &mut before {
            output::line(format!("{}. {}", replay.game().moves(), narration::turn(before, turn)))?;
            before.clone_from(replay.game().grid());
        }
    }
    let game = replay.game();
    check_move(args.at, first, game.moves())?;
    cut_short_notice(&replay, &args.file).iter().for_each(output::notice);
    let (size, moves, score) = (game.grid().size(), game.moves(), game.score());
    if args.json {
        let (position, max_tile, over) = (game.grid(), game.max_tile(), game.is_over());
        let (cut_short, bot) = (replay.is_cut_short(), replay.bot());
        return output::json(&Summary {
            size,
            fours: game.fours(),
            moves,
            score,
            position,
            max_tile,
            over,
            cut_short,
            bot,
        });
    }
    let player = replay.bot().map(|bot| format!(", played by {bot}")).unwrap_or_default();
    let (moves, score) = (words::count(moves, "move"), words::count(score, "point"));
    let board = if args.look.plain { narration::board(game.grid()) } else { format!("{:#}", game.grid()) };
    let fours = game.fours().label().map(|label| format!(", {label}")).unwrap_or_default();
    output::line(format!("{size}{fours}, {moves}, {score}{player}\n{board}"))
}

/// Takes constant memory too. The rows before a damaged move are printed.
fn export(mut replay: Replay, args: &Args) -> Result<(), Failure> {
    let (mut out, first) = (BufWriter::new(io::stdout().lock()), replay.game().moves());
    if !args.json {
        writeln!(out, "move,position,direction,gain,spawn_row,spawn_column,spawn_tile")?;
    }
    let mut position = replay.game().grid().clone();
    while args.at.is_none_or(|at| at > replay.game().moves())
        && let Some(turn) = replay.next_turn()?
    {
        let (number, direction, gain) = (replay.game().moves(), turn.direction, turn.gain);
        let (row, column, tile) = (turn.spawn.row, turn.spawn.column, turn.spawn.tile);
        if args.json {
            let line =
                Move { number, position: &position, direction, gain, spawn: NewTile { row, column, tile } };
            serde_json::to_writer(&mut out, &line).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            writeln!(out, "{number},{position},{direction},{gain},{row},{column},{tile}")?;
        }
        position.clone_from(replay.game().grid());
    }
    out.flush()?;
    cut_short_notice(&replay, &args.file).iter().for_each(output::notice);
    check_move(args.at, first, replay.game().moves())
}

fn show(mut replay: Replay, args: Args) -> Result<(), Failure> {
    let mut history = History::read(&mut replay)?;
    let first = history.start().moves();
    check_move(args.at, first, history.game().moves())?;
    history.jump(args.at.map_or(0, |at| (at - first) as usize));
    args.threads.start_pool()?;
    let mut session = Session::viewing(history, replay.marks(), replay.bot());
    let mut keeper = Keeper::open(&mut session, None)?;
    keeper.warnings.extend(cut_short_notice(&replay, &args.file));
    let replay_of = Some(replay.bot().unwrap_or("-").to_owned());
    tui::run(session, keeper, args.look, Options { replay_of, ..Options::new(args.bot) })
}

pub fn check_move(at: Option<u64>, first: u64, last: u64) -> Result<(), Failure> {
    match at.filter(|at| !(first..=last).contains(at)) {
        Some(at) => Err(Failure::input(format!("--at {at} is outside the game, which is {first} to {last}"))),
        None => Ok(()),
    }
}

/// Says that a replay that has been read to its end was never finished, if so.
pub fn cut_short_notice(replay: &Replay, path: &Path) -> Option<String> {
    let (file, moves) = (shown(path), grouped(replay.game().moves()));
    replay.is_cut_short().then(|| format!("{file} is cut short, and is read as far as it goes: move {moves}"))
}
