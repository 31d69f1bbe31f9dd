//! `practice`: one position, again and again.

use std::path::Path;

use slide2048::coach::{Drill, Practice};
use slide2048::internal::store::shown;
use slide2048::session::{Keeper, Opening, Options, Replay, Session};
use slide2048::{BotSpec, Grid, Seed, Tile};

use super::options::{self, ThreadOptions};
use super::replay::check_move;
use super::{Failure, output, review};
use crate::tui::{self, LookOptions};

#[derive(clap::Args, Debug)]
pub struct Args {
    /// A position in any accepted form, a drill's name, or with --at a replay [default: the drills]
    #[arg(value_name = "POSITION|DRILL|FILE", allow_hyphen_values = true)]
    source: Option<String>,
    /// Take the board after this many moves of the replay, or of the last game played
    #[arg(long, value_name = "MOVES", allow_negative_numbers = true)]
    at: Option<u64>,
    /// The tile to make [default: the first one above the sum of the tiles]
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
    threads: ThreadOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let named = |name: &str| Drill::ALL.iter().find(|drill| drill.name.eq_ignore_ascii_case(name.trim()));
    let (position, drill) = match (args.source.as_deref(), args.at) {
        (file, Some(at)) => (position_at(file.map(Path::new), at)?, None),
        (None, None) if !args.look.has_screen() => return list_drills(),
        (text, None) => match text.map_or(Drill::ALL.first(), named) {
            Some(drill) => (drill.position.parse()?, Some(*drill)),
            None => (position(text.unwrap_or_default())?, None),
        },
    };
    let practice = Practice::new(position, args.goal, args.seed.map_or_else(Seed::random, Seed::new))?;
    args.threads.start_pool()?;
    let opening = drill.filter(|_| args.goal.is_none()).map_or(Opening::Nothing, Opening::Drill);
    tui::run(
        Session::practicing(practice),
        Keeper::default(),
        args.look,
        Options { opening, ..Options::new(args.bot) },
    )
}

fn list_drills() -> Result<(), Failure> {
    let list = |drill: &Drill| output::line(format!("{:<10} {}  {}", drill.name, drill.position, drill.task));
    Drill::ALL.iter().try_for_each(list)?;
    output::line("\n`slide2048 practice NAME` starts one.")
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

fn position_at(file: Option<&Path>, at: u64) -> Result<Grid, Failure> {
    let Some(file) = file else {
        let (history, _) = review::last_game()?;
        check_move(Some(at), history.start().moves(), history.game().moves())?;
        return Ok(history.game_at((at - history.start().moves()) as usize).grid().clone());
    };
    let mut replay = Replay::open(file)?;
    let first = replay.game().moves();
    while replay.game().moves() != at && replay.next_turn()?.is_some() {}
    check_move(Some(at), first, replay.game().moves())?;
    Ok(replay.game().grid().clone())
}
