//! `practice`: one position, again and again.

use std::path::Path;

use slide2048::coach::{Coach, Drill, Practice};
use slide2048::formats::shown;
use slide2048::session::{History, Keeper, Opening, Options, Quiz, Replay, Session};
use slide2048::{BotSpec, Game, Grid, Seed, Tile};

use super::options::{self, FoursOption, ThreadOptions};
use super::replay::check_move;
use super::{Failure, news, output, review};
use crate::tui::{self, LookOptions};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A position in any accepted form, a drill's name, or with --at a replay [default: the drills]
    #[arg(value_name = "POSITION|DRILL|FILE", allow_hyphen_values = true)]
    source: Option<String>,
    /// Take the board after this many moves of the replay, or of the last game played
    #[arg(long, value_name = "MOVES", allow_negative_numbers = true)]
    at: Option<u64>,
    /// One-move puzzles from the mistakes in your own games
    #[arg(long, conflicts_with_all = ["source", "at", "goal", "seed", "typed"])]
    mistakes: bool,
    /// The tile to make [default: the first one above the sum of the tiles; with --at, getting out of danger]
    #[arg(long = "max", value_name = "TILE", value_parser = options::goal, allow_negative_numbers = true)]
    goal: Option<Tile>,
    /// Decides the new tiles of all the tries
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// The bot whose rate is shown, and that gives hints [default: strong]
    #[arg(long, value_name = "SPEC")]
    bot: Option<BotSpec>,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    fours: FoursOption,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    if args.mistakes {
        return puzzles(args);
    }
    let seed = args.seed.map_or_else(Seed::random, Seed::new);
    let mut fours = args.fours.typed;
    let practice = match (args.source.as_deref(), args.at) {
        (file, Some(at)) => {
            let game = game_at(file.map(Path::new), at)?;
            fours.get_or_insert(game.fours());
            Practice::escape(game.grid().clone(), seed)?
        }
        (None, None) if !args.look.has_screen() => return list_drills(),
        (text, None) => {
            let text = text.unwrap_or(Drill::ALL[0].name);
            match Practice::drill(text, seed) {
                Some(drill) => drill,
                None => Practice::new(position(text)?, args.goal, seed)?,
            }
        }
    };
    let practice = match args.goal {
        Some(goal) => Practice::new(practice.position().clone(), Some(goal), seed)?,
        None => practice,
    };
    args.threads.start_pool()?;
    let mut options = Options::new(args.bot);
    let session = Session::practicing(options.notes.resume(practice.with_fours(fours.unwrap_or_default())));
    tui::run(session, Keeper::default(), args.look, options)
}

/// Reviews the last games that have given no puzzles yet, and asks those that are waiting.
fn puzzles(args: Args) -> Result<(), Failure> {
    args.threads.start_pool()?;
    let mut options = Options { opening: Opening::Puzzles, ..Options::new(args.bot) };
    let games = options.notes.unreviewed(true);
    let progress = review::progress_bar(games.iter().map(History::len).sum());
    // Each coach is kept until the next is made, which then finds the weights loaded.
    let mut last = None;
    for game in &games {
        let coach = last.insert(Coach::new(&options.bot, &news::setup(game.start().grid().size()))?);
        options.notes.make_puzzles(game, coach, || progress.inc(1))?;
    }
    drop(last);
    progress.finish_and_clear();
    match Quiz::default().advance(&mut options.notes) {
        Ok(puzzle) => {
            let session = Session::following(Game::from_position(puzzle.position.clone(), Seed::new(0)));
            tui::run(session, Keeper::default(), args.look, options)
        }
        Err(none) => {
            options.notes.warnings.iter().for_each(output::notice);
            output::line(none)
        }
    }
}

fn list_drills() -> Result<(), Failure> {
    let list = |drill: &Drill| output::line(format!("{:<10} {}  {}", drill.name, drill.position, drill.task));
    Drill::ALL.iter().try_for_each(list)?;
    output::line(
        "\n`slide2048 practice NAME` starts one. A formation takes other tiles too, as in L3-256.\n`slide2048 practice --mistakes` asks puzzles from your own games.",
    )
}

fn position(text: &str) -> Result<Grid, Failure> {
    text.parse::<Grid>().map_err(|error| {
        let (path, names) = (Path::new(text), Drill::ALL.iter().map(|drill| drill.name).collect::<Vec<_>>());
        Failure::input(match path.is_file() {
            true => format!("{} is a file; --at says after how many of its moves to start", shown(path)),
            false if text.contains('/') => error.to_string(),
            false => format!("{error}; the drills are {}", names.join(", ")),
        })
    })
}

fn game_at(file: Option<&Path>, at: u64) -> Result<Game, Failure> {
    let Some(file) = file else {
        let (history, _) = review::last_game()?;
        check_move(Some(at), history.start().moves(), history.game().moves())?;
        return Ok(history.game_at((at - history.start().moves()) as usize));
    };
    let mut replay = Replay::open(file)?;
    let first = replay.game().moves();
    while replay.game().moves() != at && replay.next_turn()?.is_some() {}
    check_move(Some(at), first, replay.game().moves())?;
    Ok(replay.game().clone())
}
