//! `assist`: advice for a game that is played elsewhere.

use std::ops::ControlFlow;

use slide2048::coach::{Assist, Coach};
use slide2048::session::{Keeper, Opening, Options, Session, narration, report};
use slide2048::{BotSpec, Direction, Game, Grid, Seed, Size, Tile};

use super::analyst::Analyst;
use super::options::{self, FoursOption, SizeOptions, ThreadOptions};
use super::{Failure, output};
use crate::tui::console::input;
use crate::tui::{self, LookOptions};

#[derive(clap::Args, Debug)]
#[command(
    after_help = "Without a terminal, it reads lines of [MOVE] CELL [TILE], such as `b3` or `left b3 4`; a1 is \
                        the top left. `undo` takes a line back, and a whole position replaces the board."
)]
pub struct Args {
    /// The board, in any accepted form [default: enter it on the screen, or as the first line]
    #[arg(allow_hyphen_values = true)]
    position: Option<Grid>,
    #[command(flatten)]
    size: SizeOptions,
    /// The tile that the odds are for, until it is made [default: 2048]
    #[arg(long = "max", value_name = "TILE", value_parser = options::goal, allow_negative_numbers = true)]
    goal: Option<Tile>,
    /// The bot that advises; see `slide2048 bots`
    #[arg(long, value_name = "SPEC", default_value_t)]
    bot: BotSpec,
    /// Read lines, and answer each position with a line of JSON, as `analyze` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: LookOptions,
    #[command(flatten)]
    fours: FoursOption,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (mut boards, held) = (Assist::default(), args.position.as_ref().map(Grid::size));
    let (size, goal) =
        (args.size.or(held.unwrap_or(Size::CLASSIC))?, args.goal.unwrap_or(Tile::CLASSIC_GOAL));
    if let Some(held) = held.filter(|&held| held != size) {
        return Err(Failure::input(format!("the position is {held}, but the size is {size}")));
    }
    // An empty board is a request for the editor, at that size.
    args.position
        .iter()
        .filter(|grid| grid.max_tile().is_some())
        .try_for_each(|grid| boards.set(grid.clone()))?;
    args.threads.start_pool()?;
    if args.json || !args.look.has_screen() {
        return converse(boards, goal, &args);
    }
    let session = Session::following(
        Game::from_position_with(Grid::empty(size), Seed::new(0), args.fours.get()).with_goal(goal),
    );
    let options = Options { opening: Opening::Assist(boards), ..Options::new(Some(args.bot)) };
    tui::run(session, Keeper::default(), args.look, options)
}

fn converse(mut boards: Assist, goal: Tile, args: &Args) -> Result<(), Failure> {
    let mut analyst = Analyst::new(&args.bot, args.fours.get(), 0);
    let mut answer = |boards: &Assist| -> Result<Option<Direction>, Failure> {
        let Some(grid) = boards.position() else { return Ok(None) };
        let advice = analyst.coach(grid)?.advise(grid, Coach::target(grid, goal))?;
        match (args.json, args.look.plain) {
            (true, _) => output::json(&advice)?,
            (_, true) => output::line(format!("{}\n{}\n", narration::board(grid), report::hint(&advice)))?,
            _ => analyst.print(&advice)?,
        }
        Ok(advice.best())
    };
    if args.look.plain && !args.json {
        output::line(
            "Type a position, and then each new tile's cell, such as b3, or left b3 4. Cell a1 is the top left.",
        )?;
    }
    let mut advised = answer(&boards)?;
    input::each_line(|number, line| {
        if ["q", "quit", "exit"].iter().any(|word| line.trim().eq_ignore_ascii_case(word)) {
            return Ok(ControlFlow::Break(()));
        }
        let answered = boards.enter(line, advised).map_err(Failure::from).and_then(|()| {
            // The bot may not play a board of the new size.
            answer(&boards).inspect_err(|_| {
                if boards.undo().is_err() {
                    boards = Assist::default();
                }
            })
        });
        match answered {
            Ok(best) => advised = best,
            Err(Failure::Input(cause)) => output::fault(format!("line {number}: {cause}")),
            Err(failure) => return Err(failure),
        }
        Ok(ControlFlow::Continue(()))
    })
}
